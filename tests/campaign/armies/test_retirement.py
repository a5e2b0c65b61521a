"""Deleting or retiring an army, a site, a faction or a pilot, and bringing one back."""

import io

import pytest

from campaign.armies.selectors.retirement import obstacles_to_removal
from campaign.armies.services import armies, retirement, sites
from campaign.battles.services import reopening, reports
from campaign.core.audit import check_books
from campaign.designs.condition import Condition
from campaign.designs.sheet import Category, Part
from campaign.gm.services import corrections
from campaign.history.selectors.digests import digest
from campaign.library.services import factions
from campaign.models import Armament, Army, Faction, Membership, Pilot, Site, Unit
from campaign.people.services import people
from campaign.rules.refusal import Refusal
from campaign.transfer.services import campaign_file
from tests.support.campaigns import economy, factory
from tests.support.campaigns.auction import ROMMEL, Room
from tests.support.campaigns.contents import contents
from tests.support.campaigns.game import fresh
from tests.support.files.spreadsheets import preview
from tests.support.pages.routes import addresses
from tests.support.pages.visitor import words

LASER = Part("laser", "Laser", Category.ENERGY, 1, 40_000, False)


def retire(game, *rows):
    for row in rows:
        game.by_gm(retirement.retire, row=row)


def bring_back(game, *rows):
    for row in rows:
        game.by_gm(retirement.bring_back, row=row)


def hire(game, site=None, army=None):
    return Pilot.objects.create(
        campaign_id=game.pk, army=army or game.ravens, site=site or game.outreach, name="Mab"
    )


def veterans(game):
    """A unit of the Ravens and one of the Wolves, after a battle at Kettle Ridge."""
    units = [game.unit(army, site=game.ridge) for army in (game.ravens, game.wolves)]
    battle = game.fight(dict.fromkeys(units, Condition()))
    return battle, *units


@pytest.mark.parametrize(
    ("kind", "enter"),
    [
        ("army", lambda game: game.army("Typo")),
        ("site", lambda game: game.by_gm(sites.add, name="Typo", travel_weeks=1)),
        ("faction", lambda game: game.by_gm(factions.save, faction=None, name="Typo")),
        ("pilot", lambda game: game.unit().pilot),
    ],
)
def test_what_has_no_history_is_deleted_and_its_name_is_free(game, kind, enter):
    row, gm = enter(game), game.visitor(game.gm)
    game.advance()
    log = game.log()
    assert f"Delete the {kind}" in gm.read(f"campaign:remove_{kind}", row)
    gm.post(f"campaign:remove_{kind}", row, delete="")
    assert not type(row).all_objects.filter(pk=row.pk)
    assert (game.log()[:-1], game.log()[-1].endswith("was deleted.")) == (log, True)
    assert enter(game).pk


def test_deleting_a_hidden_army_gives_nothing_away(game):
    game.by_gm(retirement.delete, row=game.army("Invaders", is_opposition=True))
    assert "Invaders" not in game.visitor(game.alice).read("campaign:log")


def test_a_page_that_offered_to_delete_refuses_once_there_is_a_history(game):
    game.by_gm(armies.spend, army=game.ravens, amount=5, reason="Tea")
    page = words(game.visitor(game.gm).post("campaign:remove_army", game.ravens, delete=""))
    assert ("cannot be deleted" in page, "Retire the army" in page, game.funds()) == (True, True, 19_999_995)


def test_a_retired_army_leaves_the_lists_and_the_week_but_not_the_records(game):
    battle, unit, _ = veterans(game)
    game.by_gm(armies.edit, army=game.ravens, weekly_grant=7)
    Pilot.objects.filter(pk=unit.pilot_id).update(wounds=2)
    gm = game.visitor(game.gm)
    gm.post("campaign:remove_army", game.ravens)
    game.advance()
    gm.get("campaign:home")
    for route in (
        "campaign:armies",
        "campaign:plan_battle",
        "campaign:charts",
        "auctions:open",
        "workshop:index",
    ):
        assert "Ravens" not in gm.read(route), route
    assert [account.army for account in digest(game.campaign, 2, with_hidden=True).accounts] == ["Wolves"]
    with pytest.raises(Refusal, match="no longer in this campaign"):
        game.by(game.alice, armies.spend, army=game.ravens, amount=1, reason="Tea")

    bob = game.visitor(game.bob)
    assert "Ravens" in bob.read("campaign:battle", battle)
    assert "Retired in week 1" in bob.read("campaign:army", game.ravens)
    assert "Starting funds" in bob.read("campaign:ledger", game.ravens)
    assert "was retired with its army" in bob.read("campaign:unit", unit)
    assert check_books(game.campaign).treasuries == 2

    gm.post("campaign:bring_back_army", game.ravens)
    assert (game.funds(), fresh(unit).pilot.wounds, fresh(game.ravens).player) == (20_000_000, 2, game.alice)


def test_a_unit_that_was_sold_does_not_come_back_with_its_army(game):
    kept, sold = game.unit(), economy.buy(game)
    economy.sell(game, sold)
    retire(game, game.ravens)
    bring_back(game, game.ravens)
    assert list(Unit.objects.all()) == [kept]


def test_a_retired_army_keeps_its_name_but_not_its_place(game, monkeypatch):
    for module in ("armies.services.armies", "armies.selectors.retirement"):
        monkeypatch.setattr(f"campaign.{module}.MAX_ARMIES", 2)
    retire(game, game.ravens)
    with pytest.raises(Refusal, match="Ravens belongs to a retired army"):
        game.army("RAVENS")
    game.by(game.alice, armies.found, name="Rooks", player=game.alice)
    with pytest.raises(Refusal, match="at most 2 armies"):
        bring_back(game, game.ravens)


def test_an_army_whose_player_has_left_comes_back_to_the_gm(game):
    retire(game, game.ravens)
    game.by_gm(people.remove, member=Membership.objects.get(user=game.alice))
    bring_back(game, game.ravens)
    assert fresh(game.ravens).player is None


@pytest.mark.parametrize(
    ("row", "begin", "advice"),
    [
        ("ravens", lambda game: game.battle(game.unit(), start=False), "Play it or call it off"),
        ("ravens", lambda game: game.battle(game.unit()), "File its reports"),
        ("ravens", lambda game: game.fight({game.unit(): economy.WRECKED}), "Close the battle"),
        ("ravens", lambda game: game.ship(game.unit(), to=game.ridge), "Wait until week 2"),
        ("ravens", lambda game: economy.contract(game, game.ravens), "Give it up"),
        ("ravens", lambda game: factory.fabricate(game, game.design()), "Finish it or cancel it"),
        ("wolves", lambda game: economy.propose(game, [5]), "Finish it or withdraw it"),
        ("ridge", lambda game: game.unit(site=game.ridge, piloted=False), "Ship them elsewhere"),
        ("ridge", lambda game: hire(game, game.ridge), "Ship them elsewhere"),
        ("ridge", lambda game: game.stock(LASER, site=game.ridge), "Ship them elsewhere"),
        ("ridge", lambda game: game.ship(game.unit(), to=game.ridge), "Wait until week 2"),
        ("ridge", lambda game: game.battle(start=False), "Play it or call it off"),
        ("ridge", economy.contract, "is open there"),
        ("outreach", lambda game: None, "Every campaign needs Outreach"),
    ],
)
def test_what_is_unfinished_must_be_settled_first(game, row, begin, advice):
    begin(game)
    with pytest.raises(Refusal, match=advice):
        retire(game, getattr(game, row))


def test_an_open_auction_holds_its_armies_and_its_site(marines, loaded_dice):
    auction = Room.open(marines, loaded_dice, ROMMEL, ROMMEL).auction
    for row in (marines.wolves, auction.site):
        assert obstacles_to_removal(row)[0].url == auction.get_absolute_url()
    page = words(marines.visitor(marines.gm).post("campaign:remove_army", marines.wolves))
    assert ("Wolves was not removed" in page, "Finish it or cancel it" in page) == (True, True)


def test_a_faction_is_held_by_its_armies_and_its_designs(marines):
    with pytest.raises(Refusal, match=r"Ravens belongs to Norx.* Norx has \d+ designs?"):
        retire(marines, marines.ravens.faction)


def test_a_pilot_who_is_fighting_or_travelling_stays(game):
    fighting, travelling = game.unit(), game.unit()
    game.ship(travelling, to=game.ridge)
    game.battle(fighting)
    for unit, advice in ((fighting, "File its reports"), (travelling, "Wait until they arrive")):
        with pytest.raises(Refusal, match=advice):
            retire(game, unit.pilot)


def test_a_player_retires_and_brings_back_their_own_pilots_and_nothing_else(game):
    _, unit, rivals = veterans(game)
    pilot, alice = unit.pilot, game.visitor(game.alice)
    assert "Retire the pilot" in alice.read("campaign:remove_pilot", pilot)
    alice.post("campaign:remove_pilot", pilot)
    assert (fresh(unit).pilot, list(game.ravens.pilots.all())) == (None, [])
    assert f"{pilot} Pilot of Ravens, retired in week 1 Bring back" in alice.read("campaign:retired")
    assert game.visitor(game.bob).post("campaign:bring_back_pilot", pilot).status_code == 403
    alice.post("campaign:bring_back_pilot", pilot)
    assert list(game.ravens.pilots.all()) == [pilot]
    for row in (rivals.pilot, game.ravens, game.ridge):
        assert alice.post(f"campaign:remove_{row._meta.model_name}", row).status_code == 403
        with pytest.raises(Refusal, match="Only"):
            game.by(game.alice, retirement.retire, row=row)


def test_players_do_not_see_a_hidden_army_or_its_pilots_among_the_retired(game):
    invaders, raiders = (game.army(name, is_opposition=True) for name in ("Invaders", "Raiders"))
    retire(game, invaders, hire(game, army=raiders))
    assert "Nothing has been retired" in game.visitor(game.alice).read("campaign:retired")
    assert "Invaders" in game.visitor(game.gm).read("campaign:retired")


def test_an_army_comes_back_only_after_its_faction_and_the_site_of_its_units(game):
    clan = game.by_gm(factions.save, faction=None, name="Clan")
    game.by_gm(armies.edit, army=game.ravens, faction=clan)
    unit = game.unit(site=game.ridge)
    retire(game, game.ravens, game.ridge, clan)
    for needed, advice in ((clan, "Bring that faction back"), (game.ridge, "Bring that site back")):
        with pytest.raises(Refusal, match=advice):
            bring_back(game, game.ravens)
        bring_back(game, needed)
    bring_back(game, game.ravens)
    assert fresh(unit).site == game.ridge


def test_a_pilot_never_comes_back_to_a_retired_site(game):
    pilot = hire(game, game.ridge)
    retire(game, pilot, game.ridge)
    bring_back(game, pilot)
    assert fresh(pilot).site == game.outreach


def test_the_past_of_what_is_retired_cannot_be_reopened(game):
    battle, unit, _ = veterans(game)
    retire(game, game.wolves)
    with pytest.raises(Refusal, match="Wolves has been retired"):
        game.by_gm(reopening.reopen, combatant=battle.combatants.get(army=unit.army), reason="Late")
    with pytest.raises(Refusal, match="Wolves is retired"):
        game.by_gm(corrections.reverse_entry, entry=game.wolves.ledger.first(), reason="Late")


def test_a_campaign_file_carries_what_is_retired_and_every_page_of_it_opens(game):
    _, unit, _ = veterans(game)
    economy.trade(game, [5])
    game.by_gm(corrections.set_place, unit=unit, site=game.outreach, reason="Home")
    clan = game.by_gm(factions.save, faction=None, name="Clan")
    retire(game, unit.pilot, game.wolves, game.ridge, clan)
    loaded = campaign_file.load(io.BytesIO(game.download()), founder=game.gm, key="moved")
    before, after = contents(game.pk), contents(loaded.pk)
    for model in (Army, Faction, Pilot, Site, Unit):
        assert before[model._meta.label_lower] == after[model._meta.label_lower]
    assert Site.all_objects.get(campaign=loaded, name="Kettle Ridge").is_retired
    gm = game.visitor(game.gm)

    def newest(rows):
        return rows.model._base_manager.filter(campaign=loaded).order_by("pk").last()

    for url in addresses(loaded.pk, missing=1, choose=newest).values():
        assert gm.get(url).status_code in (200, 403, 404, 405), url


def test_a_report_is_not_reopened_for_a_pilot_who_was_killed_and_retired(game):
    unit = game.unit(site=game.ridge)
    combatant = game.battle(unit).combatants.get(army=game.ravens)
    game.by_gm(reports.mark_damage, fielding=combatant.fieldings.get(), marked=Condition(), pilot_wounds=6)
    game.by_gm(reports.file, combatant=combatant)
    retire(game, unit.pilot)
    with pytest.raises(Refusal, match=f"{unit.pilot} has been retired"):
        game.by_gm(reopening.reopen, combatant=combatant, reason="Only wounded")


def test_reversing_an_entry_of_a_retired_army_is_explained_and_not_offered(game):
    entry = game.ravens.ledger.first()
    retire(game, game.ravens)
    page = game.visitor(game.gm).read("campaign:reverse_entry", entry)
    assert "Ravens is retired, and its ledger is closed" in page
    assert "Reverse the entry" not in page


def test_a_spreadsheet_that_names_a_retired_army_says_so_in_its_preview(game):
    retire(game, game.ravens)
    shown = preview(game.visitor(game.gm), "Army,Treasury\nRavens,9m\n", "campaign:bring_in")
    assert "Ravens is retired. Bring it back first" in words(shown)


def test_the_armoury_of_a_retired_faction_is_not_exported(game):
    faction, gm = (
        game.by_gm(factions.save, faction=None, name="Norx"),
        game.visitor(game.gm),
    )
    Armament.objects.create(campaign_id=game.pk, faction=faction, name="Ripper", category="energy", price=3)
    assert b"Ripper" in gm.get("campaign:export_armoury", format="csv").content
    retire(game, faction)
    assert b"Ripper" not in gm.get("campaign:export_armoury", format="csv").content
