"""R7: a bin can hold another munition than its design's."""

from campaign.designs.catalogue.munitions import munitions_for
from campaign.designs.condition import Condition
from campaign.designs.machine import Machine, State
from campaign.designs.mech.mech_sheet import mech_sheet
from campaign.designs.mul import Deployed, condition_of, munitions_in, read_mul, write_mul
from campaign.designs.sheet import Slot
from tests.support.files.mtf import carrying, mtf, read
from tests.support.files.mul import entity, location, slot, unit_list

DESIGN = read(mtf())
SHEET = mech_sheet(DESIGN)
BIN, PRECISION = SHEET.by_slot[Slot("RT", 1)], "is-precision-ac-10-ammo"


def test_a_bin_takes_the_munitions_of_its_own_weapon():
    assert {item.munition for item in munitions_for(BIN)} == {
        *("standard", "armor-piercing", "caseless", "flak", "flechette", "precision", "tracer")
    }
    assert {item.calibre for item in munitions_for(BIN)} == {("ac", 10)}


def test_what_is_no_bin_or_is_unknown_takes_none_and_a_half_ton_bin_only_half_tons():
    sheet = mech_sheet(carrying("Medium Laser", "Confetti Ammo", "IS Machine Gun Ammo - Half"))

    assert [[item.key for item in munitions_for(c)] for c in sheet.components_in("LT")] == [
        [],
        [],
        ["is-machine-gun-ammo-half-ton"],
    ]


def test_a_bin_is_full_with_that_munitions_own_load_and_can_go_back():
    loaded = Condition(shots_fired={BIN.slot: 3}).with_munition(BIN, PRECISION)
    machine = Machine(SHEET, loaded)

    assert (machine.as_loaded(BIN).name, machine.shots_left(BIN)) == ("Precision AC/10 Ammo", 5)
    assert machine.state is State.READY
    assert Condition.from_data(loaded.to_data()) == loaded
    assert loaded.with_munition(BIN, BIN.part.key) == Condition()
    assert loaded.without([BIN]).munitions == {}


def test_it_travels_in_a_mul_both_ways():
    loaded = Condition().with_munition(BIN, PRECISION).with_shots_fired(BIN.slot, 2)
    [result] = read_mul(write_mul([Deployed(DESIGN, Machine(SHEET, loaded))])).entities

    assert condition_of(result, SHEET, munitions_in(result, SHEET)) == loaded


def test_a_munition_for_another_weapon_is_not_taken_up():
    [result] = read_mul(unit_list(entity(location("RT", slot(1, "IS Ammo LRM-20", shots=3))))).entities

    assert munitions_in(result, SHEET) == {}
