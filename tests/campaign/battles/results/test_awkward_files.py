"""Result files that do not simply name each fielded unit and its damage."""

import io
from zipfile import ZipFile

import pytest

from campaign.battles.services import reports
from campaign.designs.condition import Condition, SectionCondition
from campaign.designs.mech.mtf import read_mtf
from campaign.designs.mul import read_mul
from campaign.designs.sheet import Slot
from campaign.library.services import library
from campaign.models import Casualty
from tests.support.campaigns.game import fresh
from tests.support.files.mtf import carrying
from tests.support.files.mul import (
    answer,
    armor,
    destroyed,
    entity,
    hit,
    location,
    record,
    send,
    slot,
    tag,
    unit_list,
    upload,
)
from tests.support.pages.visitor import words

DENTED = location("CT", armor(20))


def file_reports(duel):
    """Returns the salvage list."""
    for side in (duel.ravens, duel.wolves):
        duel.game.by_gm(reports.file, combatant=side)
    return {each.fielding.unit: each.misfortune for each in Casualty.objects.all()}


def preview(visitor, side):
    return visitor.get("campaign:report", side).context["previews"][0]


def test_a_unit_that_cannot_be_read_is_asked_about_and_the_others_are_marked(duel):
    data = unit_list(entity(DENTED, id=duel.id), entity('<location index="9"/>', id=duel.their_id))
    page = send(duel.bob, duel.wolves, data)
    assert "Needs an answer" in page
    assert "Tollkeeper TLK-5A cannot be read. It has no section at location 9" in page
    assert duel.own.fieldings.get().marked_condition == Condition({"CT": SectionCondition(armor_lost=4)})


def test_a_readable_account_outweighs_one_that_is_not(duel):
    garbled = unit_list(entity(id=duel.id, hits=9), entity(id=duel.their_id))
    assert "No new damage From file1.mul" in send(
        duel.alice, duel.ravens, unit_list(entity(id=duel.id)), garbled
    )


@pytest.mark.parametrize("code", ["CT", "HD"])
def test_a_breached_centre_torso_or_head_disables(duel, code):
    data = unit_list(entity(location(code, "<breached/>"), id=duel.id), entity(id=duel.their_id))
    assert "was breached" in send(duel.alice, duel.ravens, data)
    assert (file_reports(duel), fresh(duel.own).state) == ({duel.own: "disabled"}, "disabled")


def test_a_records_salvage_counts_for_its_own_side_and_not_for_enemies_still_standing(game):
    stuck, survivor, enemy = game.unit(), game.unit(), game.unit(game.wolves)
    battle = game.battle(stuck, survivor, enemy)
    ids = {unit: entity(id=tag(battle, unit)) for unit in (stuck, survivor, enemy)}
    data = record(survivors=ids[survivor], salvage=ids[stuck] + ids[enemy])
    send(game.visitor(game.bob), battle.combatants.last(), data)
    for side in battle.combatants.all():
        game.by_gm(reports.file, combatant=side)
    assert [(each.fielding.unit, each.misfortune) for each in Casualty.objects.all()] == [(stuck, "disabled")]


def test_an_enemy_among_a_records_kills_is_salvage(duel):
    kills = '<kill killed="Tollkeeper TLK-5A #2 (Bob)" killer="None"/>'
    data = record(survivors=entity(id=duel.id), salvage=entity(id=duel.their_id), kills=kills)
    send(duel.alice, duel.ravens, data)
    assert file_reports(duel) == {duel.theirs: "disabled"}


def test_a_unit_in_megameks_salvage_file_is_salvage(duel):
    files = [
        upload(unit_list(entity(id=duel.id)), "Salvage run.mul"),
        upload(unit_list(entity(id=duel.their_id)), "salvage (2).mul"),
    ]
    assert "list it as salvage" in words(duel.bob.post("campaign:results", duel.wolves, uploads=files))
    assert file_reports(duel) == {duel.theirs: "disabled"}


def test_reporting_first_does_not_keep_a_unit_of_the_salvage_file_off_the_list(duel):
    duel.game.by_gm(reports.file, combatant=duel.ravens)
    files = [
        upload(unit_list(entity(id=duel.their_id)), "Wolves.mul"),
        upload(unit_list(entity(id=duel.id)), "salvage.mul"),
    ]
    duel.bob.post("campaign:results", duel.wolves, uploads=files)
    duel.game.by_gm(reports.file, combatant=duel.wolves)
    assert [(each.fielding.unit, each.misfortune) for each in Casualty.objects.all()] == [
        (duel.own, "disabled")
    ]


def test_what_cannot_be_used_is_listed_in_the_report(duel):
    data = unit_list(entity(location("LA", slot(5, armorHit="true")), id=duel.id))
    assert 'in the file: armorHit="true" in slot 5 of the left arm' in send(duel.alice, duel.ravens, data)


def test_shots_left_in_a_bin_with_no_price_are_kept_until_its_size_is_known(game):
    design, alice = game.design(mech=carrying("Moonbeam Ammo")), game.visitor(game.alice)
    unit = game.unit(design=design)
    side = game.battle(unit).combatants.first()
    saved = entity(location("LT", slot(1, "Moonbeam Ammo", shots=7)), name=design.name)
    assert "Moonbeam Ammo has 7 shots left" in send(alice, side, unit_list(saved))
    game.by_gm(reports.file, combatant=side)
    assert "Moonbeam Ammo 7 left" in alice.read("campaign:unit", unit)
    [sent] = read_mul(
        alice.get("campaign:download_force", game.battle(unit).combatants.first()).content
    ).entities
    assert sent.location("LT").slots[0].shots == 7
    figures = {"price": 1000, "per_ton": 12}
    game.by_gm(library.price_item, key="unlisted:moonbeamammo", name="Moonbeam Ammo", **figures)
    assert fresh(unit).condition == Condition(shots_fired={Slot("LT", 1): 5})


def test_a_unit_under_another_name_is_matched_by_hand(game):
    unit = game.unit()
    alice, side = game.visitor(game.alice), game.battle(unit).combatants.first()
    page = send(alice, side, record(survivors=entity(DENTED, name="Tollkeeper Mk 5")))
    assert "It is in the files under another name" in page
    page = answer(alice, unit, preview(alice, side).other_options[0].key)
    assert ("where it is called Tollkeeper Mk 5" in page, "Other units in the files" in page) == (True, False)
    game.by_gm(reports.file, combatant=side)
    assert fresh(unit).condition == Condition({"CT": SectionCondition(armor_lost=4)})


def test_another_version_of_the_design_is_asked_about_and_gives_what_fits(duel):
    data = unit_list(entity(location("LA", hit(5), hit(9)), id=duel.id))
    assert "played with another version of the design" in send(duel.alice, duel.ravens, data)
    assert duel.own.fieldings.get().marked is None
    page = answer(duel.alice, duel.own, preview(duel.alice, duel.ravens).options[0].key)
    assert "slot 9 of the left arm, where the design has nothing. That slot was ignored." in page
    assert duel.own.fieldings.get().marked_condition.hits == {Slot("LA", 5)}


def test_a_unit_with_a_rivals_id_cannot_be_chosen(duel):
    send(duel.alice, duel.ravens, unit_list(entity(id=duel.their_id)))
    theirs = preview(duel.bob, duel.wolves).account.key
    assert "files have changed" in answer(duel.alice, duel.own, theirs)


def test_a_units_id_in_a_later_file_outweighs_an_earlier_answer(duel):
    send(duel.alice, duel.ravens, unit_list(entity(name="Tollkeeper TLK-5P")))
    answer(duel.alice, duel.own, preview(duel.alice, duel.ravens).other_options[0].key)
    assert "armor 24 → 20" in send(duel.alice, duel.ravens, unit_list(entity(DENTED, id=duel.id)))


def test_unfielded_allies_are_neither_enemies_nor_salvage(game):
    unit = game.unit()
    battle = game.battle(unit)
    game.design("Sexton SXT-7"), game.design("Gleaner GLN-4")
    wrecks = entity(destroyed("CT"), name="Sexton SXT-7") + entity(destroyed("CT"), name="Gleaner GLN-4")
    data = record(
        survivors=entity(id=tag(battle, unit)),
        allies=entity(name="Oxgang OXG-9"),
        salvage=wrecks,
        kills='<kill killed="Gleaner GLN-4 (Bob)" killer="None"/>',
    )
    page = send(game.visitor(game.alice), battle.combatants.first(), data)
    for name in ("Oxgang OXG-9", "Sexton SXT-7"):
        assert f"{name} Skipped: the file has it as an ally on side 1" in page
    assert "Gleaner GLN-4 An enemy, wrecked" in page


def test_r2_a_mech_of_which_nothing_is_left_takes_a_pilot_who_did_not_eject_with_it(duel):
    send(duel.alice, duel.ravens, unit_list(entity(id=duel.their_id)))
    assert "was killed in the cockpit" in answer(duel.alice, duel.own, "destroyed")
    file_reports(duel)
    assert fresh(duel.own.pilot).is_dead


def test_every_design_of_a_force_is_in_one_zip_for_anyone_in_the_game(game):
    units = [game.unit(), game.unit(), game.unit(design="Sexton SXT-7")]
    battle, bob = game.battle(*units), game.visitor(game.bob)
    side = battle.combatants.first()
    assert bob.url("campaign:download_force_designs", side) in bob.get("campaign:battle", battle).text
    assert "from an older version" in game.visitor(game.alice).read("campaign:battle", battle)
    with ZipFile(io.BytesIO(bob.get("campaign:download_force_designs", side).content)) as archive:
        names = [(file, read_mtf(archive.read(file)).name) for file in archive.namelist()]
    assert names == [("Tollkeeper TLK-5A.mtf", "Tollkeeper TLK-5A"), ("Sexton SXT-7.mtf", "Sexton SXT-7")]
