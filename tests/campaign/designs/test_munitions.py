"""R7: a bin can hold another munition than its design's."""

import random

import pytest

from campaign.designs.catalogue.equipment import catalogue
from campaign.designs.catalogue.munitions import munitions_for, other_munitions
from campaign.designs.condition import Condition
from campaign.designs.machine import Machine, State
from campaign.designs.mech.mech_sheet import mech_sheet
from campaign.designs.mul import Deployed, condition_of, read_mul, write_mul
from campaign.designs.mul.remarks import remarks
from campaign.designs.sheet import Slot
from tests.support.files.mtf import carrying, mtf, read
from tests.support.files.mul import entity, location, slot, unit_list

DESIGN = read(mtf())
SHEET = mech_sheet(DESIGN)
BIN, PRECISION = SHEET.by_slot[Slot("RT", 1)], "is-precision-ac-10-ammo"
AMMUNITION = [item for item in catalogue().values() if item.munition and item.price and item.ammo_for]


def saved(code, *slots):
    return read_mul(unit_list(entity(location(code, *slots)))).entities[0]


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


def test_only_bins_of_one_ton_have_a_choice():
    """A change of munition draws and stores whole tons, and would need more rules for any other size."""
    odd = [item.spellings[0] for item in AMMUNITION if item.tons != 1]
    bins = [mech_sheet(carrying(name)).by_slot[Slot("LT", 1)] for name in odd]

    assert (len(bins), [each.name for each in bins if other_munitions(each)]) == (11, [])


def test_a_bin_is_full_with_that_munitions_own_load_and_can_go_back():
    loaded = Condition(shots_fired={BIN.slot: 3}).with_munition(BIN, PRECISION)
    machine = Machine(SHEET, loaded)
    held = machine.sheet.by_slot[BIN.slot]

    assert (held.name, held.shots, machine.shots_left(BIN)) == ("Precision AC/10 Ammo", 5, 5)
    assert machine.state is State.READY
    assert Condition.from_data(loaded.to_data()) == loaded
    assert loaded.with_munition(held, BIN.part.key) == Condition()
    assert loaded.without([BIN]).munitions == {}
    assert Machine(machine.sheet).sheet == SHEET


@pytest.mark.parametrize("key", ["moonbeams", "is-medium-laser"])
def test_a_stored_condition_names_only_real_munitions(key):
    with pytest.raises(ValueError, match="is not a munition"):
        Condition.from_data({"munitions": {"RT-1": key}})


def test_any_munition_survives_the_mul_both_ways():
    """From any bin that takes it, whether the unit went in with it or was given it in the lobby."""
    dice, seen = random.Random(7), set()
    for own in AMMUNITION:
        design = carrying(*[own.spellings[0]] * 2)
        sheet = mech_sheet(design)
        first, second = sheet.components_in("LT")
        options = munitions_for(first)
        for item in options if own.munition == "standard" else [dice.choice(options), own]:
            loaded = Condition().with_munition(first, item.key)
            loaded = loaded.with_shots_fired(first.slot, dice.randint(0, item.shots))
            machine = Machine(sheet, loaded.with_munition(second, dice.choice(options).key))
            [result] = read_mul(write_mul([Deployed(design, machine)])).entities
            listed = result.location("LT").slots[0]

            assert (listed.name, listed.shots) == (item.spellings[0], machine.shots_left(first))
            assert condition_of(result, machine.sheet) == machine.condition
            assert contents(Machine(sheet, condition_of(result, sheet))) == contents(machine)
            seen.add(item)
    assert seen == set(AMMUNITION)


def contents(machine):
    return sorted((each.name, machine.shots_left(each)) for each in machine.sheet.components_in("LT"))


def test_a_bin_is_found_though_the_file_has_the_slots_in_another_order():
    sheet = mech_sheet(carrying("Medium Laser", "IS Ammo SRM-4", "IS Ammo SRM-4 Inferno"))
    result = saved("LT", slot(1, "is-srm-4-smoke-ammo", shots=20), slot(3, "IS Ammo SRM-4", shots=25))

    assert condition_of(result, sheet) == Condition(
        munitions={Slot("LT", 3): "is-srm-4-smoke-ammo"}, shots_fired={Slot("LT", 3): 5}
    )


@pytest.mark.parametrize(
    ("shown", "held"),
    [("cl-srm-4-inferno-ammo", "is-srm-4-inferno-ammo"), ("cl-srm-4-artemis-v-capable-ammo",) * 2],
)
def test_a_clan_munition_counts_as_the_weapons_own_side_makes_it_if_it_does(shown, held):
    assert condition_of(saved("LT", slot(2, shown, shots=25)), SHEET).munitions == {Slot("LT", 2): held}


@pytest.mark.parametrize("name", ["IS Ammo LRM-20", "Confetti Ammo AC/10"])
def test_a_munition_that_is_unknown_or_for_another_weapon_counts_as_the_bins_own(name):
    result = saved("RT", slot(1, name, shots=3))

    assert condition_of(result, SHEET) == Condition(shots_fired={BIN.slot: 7})
    assert "nothing is charged for it, and those shots count as AC/10 Ammo" in remarks(result, SHEET)[0]
