import json
from fractions import Fraction

from campaign.designs.machine import Machine, State, unarmed
from campaign.designs.plain.design import PlainComponent, PlainDesign, plain_sheet
from tests.support.files.designs import TANK


def test_only_a_name_is_needed():
    sheet = plain_sheet(PlainDesign("Rommel"))
    assert [(section.name, section.is_core) for section in sheet.sections] == [("Hull", True)]
    assert Machine(sheet).state is State.READY


def test_a_design_survives_storage():
    assert PlainDesign.from_data(json.loads(json.dumps(TANK.to_data()))) == TANK
    assert TANK.tons == Fraction(61, 2)


def test_a_removed_number_is_never_used_again():
    edited = TANK.without(5)
    edited = edited.with_component(PlainComponent(edited.next_number, 1, "Winch"))
    assert [c.number for c in edited.components] == [3, 4, 6]


def test_removing_a_section_removes_what_it_holds():
    assert [c.name for c in TANK.without(2).components] == ["Power plant"]


def test_f9_an_unarmed_vehicle_lacks_only_weapons_and_ammunition():
    sheet = plain_sheet(TANK)
    machine = Machine(sheet, unarmed(sheet))
    assert [c.name for c in sheet.components if machine.is_usable(c)] == ["Power plant"]
    assert machine.is_unarmed
    assert machine.why_disabled is None
