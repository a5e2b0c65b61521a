"""R7: munitions that were changed in MegaMek's lobby."""

from dataclasses import replace

import pytest

from campaign.armies.services import armies
from campaign.battles.selectors.results import BattleResults
from campaign.battles.selectors.unlisted_enemies import all_in
from campaign.battles.services import battles, reopening, reports, results
from campaign.designs.catalogue.equipment import catalogue
from campaign.designs.condition import Condition
from campaign.designs.sheet import Slot
from campaign.gm.services import corrections
from campaign.models import ItemPrice, ResultFile, Unit
from campaign.rules.refusal import Refusal
from tests.support.campaigns.game import fresh
from tests.support.files.mul import entity, hit, location, send, slot, tag, unit_list
from tests.support.pages.visitor import words
from tests.workshop.repairs.repairing import INFERNO, PRECISION, STANDARD, bins, damaged, load, report


def lobby(id, *, precision_left=5):
    """The first AC/10 bin has precision rounds, and the SRM bin infernos."""
    cannon = slot(1, "IS Precision Ammo AC/10", shots=precision_left), slot(2, "IS Ammo AC/10", shots=10)
    return entity(location("RT", *cannon), location("LT", slot(2, "IS Ammo SRM-4 Inferno", shots=25)), id=id)


def one_bin(id, name, shots):
    return entity(location("RT", slot(1, name, shots=shots), slot(2, "IS Ammo AC/10", shots=10)), id=id)


def books(game):
    piles = {(pile.site_id, pile.key): (pile.count, pile.paid) for pile in game.ravens.stock.all()}
    return game.funds(), piles, [(unit.fitted, unit.damage) for unit in Unit.objects.all()]


def file(duel):
    duel.game.by(duel.game.alice, reports.file, combatant=duel.ravens)


def reopen(duel):
    duel.game.by_gm(reopening.reopen, combatant=duel.ravens, reason="A hit was missed")


def take_the_file_back(duel):
    duel.game.by_gm(results.take_back, file=ResultFile.objects.get())


def test_r7_the_report_shows_each_ton_and_filing_charges_list_price_where_there_is_no_store(duel):
    game, funds = duel.game, duel.game.funds()
    page = send(duel.alice, duel.ravens, unit_list(lobby(duel.id)))

    assert "No new damage" in page
    assert "1 t of Precision AC/10 Ammo in the right torso, at list price, in place of AC/10 Ammo" in page
    assert ("49,500" in page, "lacks damage" in page, game.funds()) == (True, False, funds)
    file(duel)
    assert (funds - game.funds(), fresh(duel.own).state) == (49_500, "ready")
    assert game.stores(site=game.ridge) == {"AC/10 Ammo": 1, "SRM 4 Ammo": 1}
    assert fresh(duel.own).condition.munitions == {Slot("RT", 1): PRECISION, Slot("LT", 2): INFERNO}


def test_r7_shots_count_against_the_munitions_own_load(duel):
    assert "Precision AC/10 Ammo: 5 → 4 shots" in " ".join(
        send(duel.alice, duel.ravens, unit_list(lobby(duel.id, precision_left=4))).split()
    )
    file(duel)
    assert (bins(duel.own)["RT-1"], fresh(duel.own).state) == (("Precision AC/10 Ammo", 4), "damaged")


def test_r7_the_ton_comes_from_the_stores_at_the_battles_site(duel):
    game, funds = duel.game, duel.game.funds()
    game.stock(catalogue()[PRECISION].part, site=game.ridge)
    game.stock(catalogue()[INFERNO].part, site=game.outreach)

    assert "right torso, from the stores" in send(duel.alice, duel.ravens, unit_list(lobby(duel.id)))
    file(duel)
    assert (funds - game.funds(), game.stores()) == (13_500, {"SRM 4 Inferno Ammo": 1})
    assert "Precision AC/10 Ammo" not in game.stores(site=game.ridge)


def test_r7_it_is_charged_even_into_debt(duel):
    game = duel.game
    game.by_gm(armies.deduct, army=game.ravens, amount=game.funds() - 500, reason="Taxes")

    assert "That leaves Ravens 49,000" in send(duel.alice, duel.ravens, unit_list(lobby(duel.id)))
    file(duel)
    assert game.funds() == -49_000


def test_a_report_is_not_filed_at_another_price_than_its_page_showed(duel):
    game = duel.game
    game.stock(catalogue()[PRECISION].part, site=game.ridge)
    send(duel.alice, duel.ravens, unit_list(lobby(duel.id)))
    seen = duel.alice.get("campaign:report", duel.ravens).context["seal"]
    game.by_gm(
        corrections.remove_parts, army=game.ravens, site=game.ridge, part=PRECISION, count=1, reason="X"
    )

    assert "cost of munitions" in words(duel.alice.post("campaign:report", duel.ravens, seen=seen))
    assert not fresh(duel.ravens).has_reported


def test_a_report_that_waits_for_the_gm_is_charged_once_it_is_confirmed(duel):
    game, funds = duel.game, duel.game.funds()
    game.house_rules(gm_confirms_reports=True)
    send(duel.alice, duel.ravens, unit_list(lobby(duel.id)))
    file(duel)

    assert (game.funds(), "Munitions to pay for" in duel.gm.read("campaign:report", duel.ravens)) == (
        funds,
        True,
    )
    game.by_gm(reports.file, combatant=duel.ravens)
    assert funds - game.funds() == 49_500


def test_r7_a_munition_that_the_unit_went_in_with_is_no_change_and_its_designs_own_is_one(game):
    units = [load(game, game.unit(), {"RT-1": PRECISION}) for _ in "ab"]
    battle, funds = game.battle(*units), game.funds()
    kept, changed = (tag(battle, unit) for unit in units)
    data = unit_list(one_bin(kept, "IS Precision Ammo AC/10", 2), one_bin(changed, "IS Ammo AC/10", 8))
    send(game.visitor(game.alice), battle.combatants.first(), data)
    game.by_gm(reports.file, combatant=battle.combatants.first())

    assert [bins(unit)["RT-1"] for unit in units] == [("Precision AC/10 Ammo", 2), ("AC/10 Ammo", 8)]
    assert (game.funds(), game.stores()) == (funds, {"AC/10 Ammo": 1, "Precision AC/10 Ammo": 1})


def test_r7_a_ton_that_moved_to_another_unit_is_free_and_a_part_used_bin_is_not_stored(game):
    taker = damaged(game, report(fired={"RT-1": 1}))
    giver = load(game, game.unit(), {"RT-1": PRECISION})
    battle, funds = game.battle(taker, giver), game.funds()
    side, before = battle.combatants.first(), books(game)
    taken = one_bin(tag(battle, taker), "IS Precision Ammo AC/10", 5)
    send(game.visitor(game.alice), side, unit_list(taken, one_bin(tag(battle, giver), "IS Ammo AC/10", 10)))
    game.by_gm(reports.file, combatant=side)

    assert (game.funds(), game.stores(), fresh(taker).state) == (funds, {}, "ready")
    game.by_gm(reopening.reopen, combatant=side, reason="A hit was missed")
    assert books(game) == before


def test_a_bin_that_went_in_hit_is_not_changed_or_mended_by_a_file(game):
    unit = damaged(game, report("RT-1"))
    battle = game.battle(unit)
    saved = entity(location("RT", hit(1, type="IS Precision Ammo AC/10", shots=10)), id=tag(battle, unit))
    page = send(game.visitor(game.alice), battle.combatants.first(), unit_list(saved))

    assert ("out of use" in page, "Munitions to pay for" in page) == (True, False)
    assert unit.fieldings.last().marked_condition.munitions == {}


def test_changing_the_sheet_by_hand_keeps_the_files_munitions_and_adds_none(duel):
    send(duel.alice, duel.ravens, unit_list(one_bin(duel.id, "IS Precision Ammo AC/10", 5)))
    fielding, marked = duel.own.fieldings.get(), Condition(munitions={Slot("LT", 2): INFERNO})
    with pytest.raises(Refusal, match="record sheet"):
        duel.game.by_gm(reports.mark_damage, fielding=fielding, marked=report(fired={"RT-1": 6}))
    duel.game.by_gm(
        reports.mark_damage, fielding=fielding, marked=replace(marked, shots_fired={Slot("RT", 1): 2})
    )
    file(duel)

    assert (bins(duel.own)["RT-1"], bins(duel.own)["LT-2"]) == (
        ("Precision AC/10 Ammo", 3),
        ("SRM 4 Ammo", 25),
    )


@pytest.mark.parametrize("is_stocked", [False, True])
def test_r7_reopening_gives_everything_back_so_filing_again_charges_once(duel, is_stocked):
    game = duel.game
    Unit.objects.update(paid=duel.own.design.cost)
    if is_stocked:
        game.stock(catalogue()[PRECISION].part, site=game.ridge)
    send(duel.alice, duel.ravens, unit_list(lobby(duel.id, precision_left=1)))
    before = books(game)
    file(duel)
    filed = books(game)

    for _ in range(2):
        reopen(duel)
        assert books(game) == before
        file(duel)
        assert books(game) == filed != before
    reopen(duel)
    take_the_file_back(duel)
    file(duel)
    assert books(game) == before


def test_a_ton_that_reopening_gives_back_still_has_the_gms_price(duel):
    game = duel.game
    ItemPrice.objects.create(campaign=game.campaign, key=PRECISION, price=1_000)
    game.stock(replace(catalogue()[PRECISION].part, price=1_000), site=game.ridge)
    send(duel.alice, duel.ravens, unit_list(lobby(duel.id)))
    file(duel)
    reopen(duel)

    assert list(game.ravens.stock.values_list("key", "price")) == [(PRECISION, 1_000)]


def test_a_payment_that_the_gm_has_reversed_is_not_refunded_as_well(duel):
    game, funds = duel.game, duel.game.funds()
    send(duel.alice, duel.ravens, unit_list(lobby(duel.id)))
    file(duel)
    game.by_gm(corrections.reverse_entry, entry=fresh(duel.ravens).munitions_payment, reason="On the house")
    reopen(duel)

    assert game.funds() == funds


def test_a_report_is_final_once_the_ton_that_it_unloaded_is_gone(duel):
    game = duel.game
    send(duel.alice, duel.ravens, unit_list(lobby(duel.id)))
    file(duel)
    game.by_gm(
        corrections.remove_parts, army=game.ravens, site=game.ridge, part=STANDARD, count=1, reason="X"
    )

    with pytest.raises(Refusal, match="the AC/10 Ammo that it unloaded is no longer in the stores"):
        reopen(duel)


def test_the_opposition_pays_nothing_and_its_salvage_keeps_the_munition(game, barons):
    own, theirs = game.unit(site=game.ridge), game.unit(barons, site=game.ridge)
    battle = game.by_gm(battles.plan, name="Raid", site=game.ridge, sides={game.ravens: 1, barons: 2})
    for side, unit in zip(battle.combatants.all(), (own, theirs), strict=True):
        game.by_gm(battles.pick, combatant=side, chosen=[unit])
    game.by_gm(battles.start, battle=battle)
    funds, side = game.funds(barons), battle.combatants.last()
    data = unit_list(entity(id=tag(battle, own)), lobby(tag(battle, theirs)), lobby(None, precision_left=2))

    assert "The opposition pays nothing for that" in send(game.visitor(game.gm), side, data)
    game.by_gm(reports.file, combatant=side)
    assert (game.funds(barons), game.stores(barons, game.ridge)) == (funds, {})
    assert bins(theirs)["RT-1"] == ("Precision AC/10 Ammo", 5)
    [unlisted] = all_in(BattleResults(fresh(battle)))
    assert unlisted.worth == theirs.design.cost + 30_000 - 13_500
