"""Battles that MegaMek played, taken through the pages and compared with the game's true final state."""

import csv

import pytest

from campaign.armies.services import units
from campaign.designs.machine import Machine
from campaign.designs.mul import condition_of, read_mul
from campaign.models import Pilot, ResultFile
from campaign.rules.battles.damage import after_battle
from tests.campaign.designs.test_real_muls import BATTLES, QUAD_LEGS, designs
from tests.support.campaigns.game import fresh
from tests.support.files.mul import send
from tests.support.pages.visitor import words

pytestmark = pytest.mark.samples


def field_force(game, samples, army, path):
    """The army's 'Mechs as they went in, by the ids they have in the files. Those ids are not ours."""
    fielded = {}
    for entity in (each for each in read_mul(path.read_bytes()).entities if each.is_supported):
        unit = game.unit(army, game.design(mech=designs(samples).find(entity)), site=game.ridge)
        sheet = unit.design.sheet
        units.set_condition(unit, after_battle(Machine(sheet), condition_of(entity, sheet)))
        Pilot.objects.filter(unit=unit).update(wounds=entity.crew.hits)
        fielded[entity.external_id] = unit
    return fielded


def true_rows(folder, external_id):
    rows = csv.DictReader((folder / "state.tsv").read_text().splitlines(), delimiter="\t")
    return [row for row in rows if row["externalId"] == external_id]


def assert_as_the_game_left_it(unit, rows):
    machine = fresh(unit).machine
    assert len(rows) == len(machine.sheet.sections)
    for row in rows:
        section = machine.sheet.section(QUAD_LEGS.get(row["loc"], row["loc"]))
        assert machine.is_attached(section) == (row["internal"] != "0" and row["blownOff"] == "false"), row
        if not machine.is_attached(section):
            continue
        points = machine.armor_left(section), machine.rear_left(section), machine.structure_left(section)
        assert points == (int(row["armor"]), int(row["rear"] or 0), int(row["internal"])), row
        hits = sorted(slot.number for slot in machine.condition.hits if slot.section == section.code)
        gone = {slot.number for slot in machine.condition.absent if slot.section == section.code}
        assert hits == [number for number in map(int, row["hitSlots"].split()) if number not in gone], row
        bins = [
            f"{c.slot.number}={machine.shots_left(c)}"
            for c in machine.sheet.components_in(section.code)
            if c.shots
        ]
        assert sorted(bins) == sorted(row["ammo"].split()), row


@pytest.mark.parametrize(
    "files", [["*-after.mul", "salvage.mul"], ["red-record.mul"]], ids=["lists", "record"]
)
@pytest.mark.parametrize("name", BATTLES)
def test_both_armies_end_as_the_game_left_them(game, samples, name, files):
    folder = samples / "mul" / name
    fielded = field_force(game, samples, game.ravens, folder / "blue-before.mul")
    fielded |= field_force(game, samples, game.wolves, folder / "red-before.mul")
    battle, gm = game.battle(*fielded.values()), game.visitor(game.gm)
    uploads = [path.read_bytes() for pattern in files for path in folder.glob(pattern)]
    page = send(gm, battle.combatants.first(), *uploads)
    assert "Triskelion TRK-4V Skipped" not in page
    assert "does not show the damage" not in page

    # MegaMek puts a 'Mech of which nothing is left in the record alone.
    unlisted = {key: unit for key, unit in fielded.items() if unit.fieldings.get().marked is None}
    for key, unit in unlisted.items():
        assert (len(files), true_rows(folder, key)[1]["internal"]) == (2, "0")
        gm.post("campaign:identify", unit.fieldings.get(), answer="destroyed")
    for side in battle.combatants.all():
        assert "Repairs for" in words(gm.post("campaign:report", side))
    for key, unit in fielded.items():
        rows = true_rows(folder, key)
        if key in unlisted:
            assert fresh(unit).state == "wreck"
        else:
            assert_as_the_game_left_it(unit, rows)
            assert fresh(unit.pilot).wounds == int(rows[0]["pilotHits"])
        assert hasattr(unit.fieldings.get(), "casualty") == (rows[0]["destroyed"] == "true"), rows[0]


def test_enemies_that_were_never_entered_are_awarded_as_the_game_left_them(game, samples):
    folder, gm = samples / "mul" / "battle-01", game.visitor(game.gm)
    battle = game.battle(*field_force(game, samples, game.ravens, folder / "blue-before.mul").values())
    enemies = {each.name: each for each in read_mul((folder / "red-before.mul").read_bytes()).entities}
    for enemy in enemies.values():
        game.design(mech=designs(samples).find(enemy))
    side, other = battle.combatants.first(), samples / "mul" / "battle-02" / "blue-record.mul"
    assert "from another battle" in send(gm, side, other.read_bytes())
    assert not ResultFile.objects.exists()

    send(gm, side, (folder / "blue-record.mul").read_bytes())
    gm.post("campaign:report", side)
    form = gm.get("campaign:close_battle", battle).context["form"]
    gm.post(
        "campaign:close_battle",
        battle,
        **{f: game.ravens if "enemy" in f else "kept" for f in form.fields if f != "winner"},
    )
    won = game.ravens.units.filter(origin="salvaged")
    assert {unit.name for unit in won} == set(enemies)
    for unit in won:
        assert_as_the_game_left_it(unit, true_rows(folder, enemies[unit.name].external_id))


@pytest.mark.parametrize("record", ["blue-record.mul", "red-record.mul"])
def test_an_unfielded_ally_is_no_enemy(game, samples, record):
    folder = samples / "mul" / "battle-02"
    fielded = field_force(game, samples, game.ravens, folder / "blue-before.mul").values()
    side = game.battle(*(unit for unit in fielded if "Mad Cat" not in unit.name)).combatants.first()
    page = send(game.visitor(game.alice), side, (folder / record).read_bytes())
    # Red's record has it among the salvage, which says nothing of whose it is.
    assert ("Prime Skipped: the file has it as an ally on side 1" in page) == (record == "blue-record.mul")
    assert page.count("as an ally") <= 1
