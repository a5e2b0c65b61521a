import pytest

from campaign.designs.catalogue.equipment import Appraisal, market_parts
from campaign.designs.mech.cost import price_mech
from campaign.designs.mech.mech_sheet import mech_sheet
from campaign.designs.sheet import Role, Slot
from tests.support.files.mtf import carrying, mtf, read, with_slots


def sheet_of(name, **values):
    return mech_sheet(read(mtf(name, **values)))


def named(sheet, name):
    return [component for component in sheet.components if component.name == name]


def places(component):
    return " ".join(map(str, component.slots))


def test_sections_know_their_part_in_the_whole():
    sheet = sheet_of("tollkeeper-tlk-5a")

    assert [(s.code, s.structure, s.slot_count, s.hangs_from) for s in sheet.sections] == [
        ("HD", 3, 6, None),
        ("CT", 16, 12, None),
        ("RT", 12, 12, None),
        ("LT", 12, 12, None),
        ("RA", 8, 12, "RT"),
        ("LA", 8, 12, "LT"),
        ("RL", 12, 6, None),
        ("LL", 12, 6, None),
    ]
    assert [s.code for s in sheet.sections if s.is_limb] == ["HD", "RA", "LA", "RL", "LL"]
    assert [s.code for s in sheet.sections if s.is_vital] == ["HD"]
    assert [(s.code, s.part) for s in sheet.sections if s.is_core] == [("CT", None)]


def test_a_quads_front_legs_take_the_place_of_arms():
    leg = sheet_of("drayhorse-drh-2").section("RA")

    assert (leg.name, leg.structure, leg.slot_count, leg.hangs_from) == ("Front right leg", 13, 6, "RT")


def test_the_engine_is_one_component_across_three_torsos():
    [engine] = named(sheet_of("lamplighter-lmp-6"), "Engine")

    assert places(engine) == "CT-1 CT-2 CT-3 CT-8 CT-9 CT-10 RT-1 RT-2 RT-3 LT-1 LT-2 LT-3"
    assert (engine.part.name, engine.part.price) == ("300 XL engine (60 t 'Mech)", 4_800_000)


def test_a_split_weapon_is_one_component_at_home_in_the_inner_section():
    [cannon] = named(sheet_of("breakwater-bkw-1"), "AC/20")

    assert (cannon.slot, len(cannon.slots), cannon.slots[-1]) == (Slot("RT", 1), 10, Slot("RA", 10))


def test_two_split_weapons_each_find_their_own_half():
    text = mtf()
    for side, in_torso in (("Right", 2), ("Left", 4)):
        text = with_slots(text, f"{side} Torso", *["ISAC20"] * in_torso)
        text = with_slots(
            text, f"{side} Arm", "Shoulder", "Upper Arm Actuator", *["ISAC20"] * (10 - in_torso)
        )

    cannons = named(mech_sheet(read(text)), "AC/20")

    assert [{slot.section for slot in cannon.slots} for cannon in cannons] == [{"RT", "RA"}, {"LT", "LA"}]


def test_neighbouring_copies_are_told_apart_and_keep_their_facing():
    launchers = named(mech_sheet(carrying(*["LRM 10"] * 4, *["LRM 10 (R)"] * 2)), "LRM 10")

    assert [(places(lrm), lrm.rear) for lrm in launchers] == [
        ("LT-1 LT-2", False),
        ("LT-3 LT-4", False),
        ("LT-5 LT-6", True),
    ]


@pytest.mark.parametrize(
    ("line", "shots", "price", "half_ton"),
    [
        ("IS Ammo AC/5", 20, 4_500, False),
        ("IS Ammo SRM-2", 50, 27_000, False),
        ("IS Ammo SRM-4", 25, 27_000, False),
        ("IS Machine Gun Ammo - Half", 100, 1_000, True),
    ],
)
def test_a_bin_is_reloaded_from_a_whole_ton_that_the_market_sells(line, shots, price, half_ton):
    [ammo] = mech_sheet(carrying(line)).components_in("LT")

    assert (ammo.shots, ammo.part.price, ammo.half_ton) == (shots, price, half_ton)
    assert ammo.part in market_parts()


@pytest.mark.parametrize(
    ("design", "component", "spare", "price"),
    [
        ("tollkeeper-tlk-5a", "Hand actuator", "Hand actuator (50 t 'Mech)", 4_000),
        ("tollkeeper-tlk-5a", "Sensors", "Sensors (50 t 'Mech)", 100_000),
        ("tollkeeper-tlk-5a", "Engine", "200 Fusion engine (50 t 'Mech)", 666_667),
        ("whimbrel-wmb-2a", "Jump Jet", "Jump Jet (25 t 'Mech)", 5_000),
        ("marlinspike-msp-3", "Hatchet", "Hatchet (40 t 'Mech)", 15_000),
        ("corposant-prime", "ER PPC", "Clan ER PPC", 300_000),
    ],
)
def test_spares_are_priced_without_multipliers(design, component, spare, price):
    assert {(c.part.name, c.part.price) for c in named(sheet_of(design), component)} == {(spare, price)}


def test_actuators_fit_only_mechs_of_one_tonnage():
    def foot(design):
        return named(sheet_of(design), "Foot actuator")[0].part.key

    assert foot("tollkeeper-tlk-5a") == foot("tollkeeper-tlk-5p") != foot("gleaner-gln-4")


def test_a_bare_section_costs_a_tenth_of_the_structure_and_myomer():
    assert mech_sheet(carrying()).section("RA").part.price == 12_000
    assert mech_sheet(carrying(*["TSM"] * 6, structure="Endo Steel")).section("RA").part.price == 88_000


def test_a_clan_endo_steel_arm_is_not_an_inner_sphere_one():
    clan = sheet_of("sleetfang-2").section("RA").part
    inner_sphere = sheet_of("gleaner-gln-4", mass=45).section("RA").part

    assert (clan.name, clan.clan) == ("Right arm (45 t Clan 'Mech, endo steel)", True)
    assert (inner_sphere.name, inner_sphere.clan) == ("Right arm (45 t 'Mech, endo steel)", False)
    assert clan.key != inner_sphere.key


def test_structure_slots_cannot_be_hit():
    fillers = named(sheet_of("gleaner-gln-4"), "Endo steel structure")

    assert [(filler.role, filler.hittable) for filler in fillers] == [(Role.FILLER, False)] * 14


def test_an_unknown_item_stays_on_the_sheet_and_takes_its_appraisal():
    design = carrying("Confetti Ammo")
    [unknown] = price_mech(design).unknown

    [before] = mech_sheet(design).components_in("LT")
    [after] = mech_sheet(design, {unknown.key: Appraisal(500, per_ton=12)}).components_in("LT")

    assert (before.name, before.part.key, before.part.price) == ("Confetti Ammo", unknown.key, None)
    assert (after.part.key, after.part.price, after.shots) == (unknown.key, 500, 12)
