from dataclasses import replace
from itertools import permutations

import pytest

from campaign.battles.services import battles, reports
from campaign.designs.condition import Condition, SectionCondition
from campaign.designs.mul import MAX_MUL_BYTES, read_mul
from campaign.designs.mul.embedding import pack
from campaign.designs.sheet import Slot
from campaign.library.services import library
from campaign.models import Design, Pilot, ResultFile
from campaign.rules.battles.salvage import SalvageRights
from tests.support.campaigns import economy
from tests.support.campaigns.factory import kinked
from tests.support.campaigns.game import fresh
from tests.support.files.designs import TANK
from tests.support.files.mul import (
    EJECTED_COCKPIT,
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
)
from tests.support.pages.visitor import hidden_value, words

ARM = location("LA", armor(4), hit(5))
SHOT_ARM = Condition(
    {"LA": SectionCondition(armor_lost=12)}, frozenset({Slot("LA", 5)}), frozenset({Slot("LA", 5)})
)


def test_a_file_is_previewed_and_counts_only_when_filed_and_repairs_come_next(duel):
    ammo = location("RT", slot(1, shots=3))
    page = send(duel.alice, duel.ravens, unit_list(entity(ARM, ammo, id=duel.id, hits=2)))
    for fact in ("Left arm armor 16 → 4; 1 hit on Medium Laser", "in slot 1: 10 → 3 shots", "took 2 wounds"):
        assert fact in page
    assert fresh(duel.own).condition == Condition()
    assert "Repairs for Ravens" in words(duel.alice.post("campaign:report", duel.ravens))
    assert fresh(duel.own).condition == SHOT_ARM.with_shots_fired(Slot("RT", 1), 7)
    assert fresh(duel.own).pilot.wounds == 2


def test_files_give_the_same_sheets_in_any_order_and_from_either_army(duel):
    own, wreck = entity(ARM, id=duel.id), entity(destroyed("CT"), id=duel.their_id)
    midway = entity(location("LA", armor(9)), id=duel.id)
    outcomes = []
    for first, *rest in permutations([unit_list(own), unit_list(wreck), record(survivors=midway)]):
        send(duel.bob, duel.wolves, first)
        send(duel.alice, duel.ravens, *rest)
        outcomes.append([unit.fieldings.get().marked_condition for unit in (duel.own, duel.theirs)])
        for file in ResultFile.objects.all():
            duel.gm.post("campaign:take_back_file", file)
        assert duel.own.fieldings.get().marked is None
    assert outcomes == [[replace(SHOT_ARM, new_hits=frozenset()), economy.WRECKED]] * 6


def test_the_upload_form_gives_the_size_limit(duel):
    assert f"{MAX_MUL_BYTES // 2**20} MB" in duel.alice.read("campaign:report", duel.ravens)


def test_the_same_file_twice_changes_nothing(duel, game):
    data = unit_list(entity(ARM, id=duel.id, hits=1))
    send(duel.alice, duel.ravens, data)
    for _ in range(2):
        version = game.campaign.version
        again = send(duel.alice, duel.ravens, data.replace(b"\n", b"\r\n"), data)
        assert "file1.mul and file2.mul had already been uploaded" in again
        assert (game.campaign.version, ResultFile.objects.count()) == (version, 1)
        duel.alice.post("campaign:report", duel.ravens)
    assert (fresh(duel.own).condition, fresh(duel.own).pilot.wounds) == (SHOT_ARM, 1)


def test_an_ejection_is_no_cockpit_hit_and_no_unit_but_leaves_the_mech_on_the_field(duel):
    mech = entity(EJECTED_COCKPIT, id=duel.id, pilot="Rook", hits=1, ejected="true")
    on_foot = entity(name="Pilot Rook", type="Leg", pilot="Rook", hits=3, ejected="true")
    page = send(duel.alice, duel.ravens, unit_list(on_foot), unit_list(mech))
    assert ("took 3 wounds and ejected" in page, "Other units in the files" in page) == (True, False)
    duel.alice.post("campaign:report", duel.ravens)
    assert (fresh(duel.own).state, duel.own.fieldings.get().casualty.misfortune) == ("ready", "abandoned")


def test_a_fielded_unit_in_none_of_the_files_is_asked_about(duel):
    on_foot = entity(name="Pilot Rook", type="Leg", hits=4, ejected="true", externalId=f"{duel.id}-pilot")
    assert "not in the files" in send(duel.alice, duel.ravens, unit_list(on_foot))
    assert "do not show what happened to" in words(duel.alice.post("campaign:report", duel.ravens))
    assert not fresh(duel.ravens).has_reported
    answer(duel.alice, duel.own, "destroyed")
    duel.alice.post("campaign:report", duel.ravens)
    assert (fresh(duel.own).state, fresh(duel.own).pilot.wounds) == ("wreck", 4)
    assert not any(map(fresh(duel.own).machine.is_attached, duel.own.design.sheet.sections))


def test_a_unit_said_to_be_missing_is_found_by_a_later_file(duel):
    send(duel.alice, duel.ravens, unit_list(entity(id=duel.their_id)))
    answer(duel.alice, duel.own, "destroyed")
    assert "matched by name" in send(duel.alice, duel.ravens, unit_list(entity(ARM)))
    assert duel.own.fieldings.get().marked_condition.hits == SHOT_ARM.hits


@pytest.mark.parametrize("is_our_pilot", [True, False])
def test_a_unit_matched_by_name_is_questioned_if_the_file_gives_it_another_pilot(duel, is_our_pilot):
    ours = duel.own.pilot.name
    file = unit_list(entity(ARM, pilot=ours if is_our_pilot else "Red Two"), entity(id=duel.their_id))
    page = send(duel.alice, duel.ravens, file)
    assert "matched by name" in page
    assert ("check that it is the right unit" in page) != is_our_pilot
    assert (f"gives its pilot as Red Two, not {ours}" in page) != is_our_pilot


def test_namesakes_are_asked_about_and_the_answer_settles_the_other_army_too(duel):
    page = send(duel.alice, duel.ravens, unit_list(entity(ARM, pilot="Ada"), entity(pilot="Bea")))
    assert "whose pilot is Ada file1.mul · hit in LA The one whose pilot is Bea file1.mul · not hit" in page
    ada = duel.alice.get("campaign:report", duel.ravens).context["previews"][0].options[0].key
    answer(duel.alice, duel.own, ada)
    assert "files have changed" in answer(duel.bob, duel.theirs, ada)
    duel.alice.post("campaign:report", duel.ravens)
    duel.bob.post("campaign:report", duel.wolves)
    assert (fresh(duel.own).condition, fresh(duel.theirs).condition) == (SHOT_ARM, Condition())
    assert fresh(duel.battle).is_closed


def test_marks_made_by_hand_stand_until_the_player_goes_by_the_file(duel, game):
    game.by(game.alice, reports.mark_damage, fielding=duel.own.fieldings.get(), marked=Condition())
    send(duel.bob, duel.wolves, unit_list(entity(ARM, id=duel.id)))
    page = duel.alice.get("campaign:report", duel.ravens)
    assert "differs from file1.mul" in words(page)
    assert "armor 16 → 4" in answer(duel.alice, duel.own, hidden_value(page, "answer"))


def test_a_report_is_not_filed_if_a_rivals_file_changed_it_after_the_page_was_drawn(duel):
    seen = hidden_value(duel.alice.get("campaign:report", duel.ravens), "seen")
    send(duel.bob, duel.wolves, unit_list(entity(destroyed("CT"), id=duel.id)))
    assert "has changed" in words(duel.alice.post("campaign:report", duel.ravens, seen=seen))
    assert duel.alice.post("campaign:take_back_file", ResultFile.objects.get()).status_code == 403
    assert fresh(duel.own).state == "ready"


BAD_FILES = {
    "malformed or incomplete": lambda duel: unit_list(entity())[:-9],
    "declares a document type": lambda duel: b'<!DOCTYPE unit [<!ENTITY a "ha">]><unit>&a;</unit>',
    "over the limit of 5 MB": lambda duel: unit_list(entity()) + b" " * 5 * 2**20,
    "The file is empty": lambda duel: b"",
    "It lists no units": lambda duel: unit_list(),
    "no section at location 8": lambda duel: unit_list(entity('<location index="8"/>', id=duel.id)),
    "another battle: Tollkeeper TLK-5A": lambda duel: unit_list(entity(id="stormcrow-0")),
    "another battle: none of its units": lambda duel: record(survivors=entity(name="Sexton SXT-7")),
    "downloaded before the game": lambda duel: duel.alice.get("campaign:download_force", duel.ravens).content,
}


@pytest.mark.once
def test_a_bad_file_names_its_cause_and_nothing_sent_with_it_is_kept(duel, game):
    version, good = game.campaign.version, unit_list(entity(ARM, id=duel.id))
    for cause, make in BAD_FILES.items():
        assert cause in send(duel.alice, duel.ravens, good, make(duel)).partition("file2.mul: ")[2]
    assert "at most 20 files" in send(duel.alice, duel.ravens, *[good] * 21)
    assert (game.campaign.version, ResultFile.objects.count()) == (version, 0)
    assert duel.own.fieldings.get().marked is None


def test_a_file_with_no_ids_that_served_for_another_battle_is_refused(game):
    unit, alice, data = game.unit(site=game.ridge), game.visitor(game.alice), unit_list(entity(ARM))
    side = game.battle(unit).combatants.first()
    send(alice, side, data)
    alice.post("campaign:report", side)
    assert "It was uploaded for Skirmish" in send(alice, game.battle(unit).combatants.first(), data)


def test_k3_the_download_has_damage_pilot_kinks_and_design_and_the_kinks_come_out_again(game, loaded_dice):
    unit, alice = kinked(game), game.visitor(game.alice)
    tank = game.unit(design=game.by_gm(library.add_plain, plain=TANK), piloted=False)
    loaded_dice((1, 1))
    game.fight({unit: Condition({"CT": SectionCondition(armor_lost=4)})})
    Pilot.objects.update(wounds=1)
    battle = game.battle(unit, tank, start=False)
    side = battle.combatants.first()
    assert "after the battle starts" in alice.read("campaign:download_force", side)
    loaded_dice((4, 4), (1, 2), (3,))
    game.by_gm(battles.start, battle=battle)
    assert game.visitor(game.bob).get("campaign:download_force", side).status_code == 403

    data = alice.get("campaign:download_force", side).content
    [sent] = read_mul(data).entities
    assert (sent.external_id, sent.crew.name, sent.crew.hits) == (tag(battle, unit), unit.pilot.name, 1)
    assert (sent.design.name, sent.location("CT").armor) == (unit.design.name, 20)
    assert [(each.number, each.is_hit) for each in sent.location("RA").slots] == [(3, True)]

    assert "cannot read this type of unit" in send(alice, side, data.replace(b"generator", b"version"))
    answer(alice, tank, "unhurt")
    alice.post("campaign:report", side)
    assert fresh(unit).condition == Condition({"CT": SectionCondition(armor_lost=4)})
    assert (fresh(side).has_reported, fresh(unit).pilot.wounds) == (True, 1)


def test_enemies_that_only_a_late_file_shows_are_salvage_in_their_real_condition(game):
    unit, barons = game.unit(site=game.ridge), game.army("Barons", is_opposition=True)
    economy.contract(game, game.ravens, salvage_rights=SalvageRights.FULL)
    battle = economy.fight(game, {game.ravens: 1, barons: 2}, {unit: Condition()})
    assert battle.is_closed
    custom = f"<construction_data>{pack(replace(unit.design.blueprint, model='TLK-X'))}</construction_data>"
    game.design("Sexton SXT-7")
    enemies = [
        entity(id=tag(battle, unit)),
        entity(destroyed("HD"), location("CT", armor(3)), name="Sexton SXT-7", id=1),
        entity(ARM, custom, name="Tollkeeper TLK-X", id=2, ejected="true"),
        entity(name="Sexton SXT-7", id=3),
        entity(destroyed("CT"), name="Nonesuch NS-1", id=4),
        entity(name="Mudlark", type="Aerodyne"),
    ]
    page = send(game.visitor(game.gm), battle.combatants.first(), unit_list(*enemies))
    for fact in ("An enemy, disabled", "that survived", "not in the library", "Mudlark Skipped"):
        assert fact in page

    gm = game.visitor(game.gm)
    form = gm.get("campaign:close_battle", battle).context["form"]
    assert len(form.enemy_rows()) == 3
    gm.post("campaign:close_battle", battle, **{field.name: field.initial for _, field in form.enemy_rows()})
    won = {each.name: each for each in game.ravens.units.filter(origin="salvaged")}
    sexton = won["Sexton SXT-7"].machine
    assert (sexton.why_disabled, sexton.armor_left(sexton.sheet.section("CT"))) == ("its head is gone", 3)
    assert (won["Tollkeeper TLK-X"].condition, won["Tollkeeper TLK-X"].site) == (SHOT_ARM, game.ridge)
    assert (len(won), Design.objects.exclude(built_for=None).count(), barons.units.count()) == (2, 1, 0)

    send(gm, battle.combatants.first(), record(salvage="".join(enemies[:-1])))
    assert (ResultFile.objects.count(), fresh(battle).is_closed) == (2, True)
