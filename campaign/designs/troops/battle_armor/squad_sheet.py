"""A squad's record sheet: a section for each suit, and one for what all of them carry."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

from campaign.designs.catalogue.equipment import Appraisals
from campaign.designs.diagram import WIDTH, Diagram
from campaign.designs.sheet import Armor, Category, Component, Part, Role, Section, Sheet
from campaign.designs.troops import shapes
from campaign.designs.troops.battle_armor.cost import POINT_OF_ARMOR, priced_item
from campaign.designs.troops.battle_armor.design import (
    MOST_TROOPERS,
    FittedGear,
    SquadDesign,
    SuitArmor,
    SuitMounting,
    section_code,
)

SECTION_NAMES = {
    section_code(number): f"Trooper {number}" if number else "Every suit"
    for number in range(MOST_TROOPERS + 1)
}
_POINT_IN_TONS = Fraction(1, 20)  # For freight. It is the weight of a point of the standard kind.


def squad_sheet(design: SquadDesign, appraisals: Appraisals) -> Sheet:
    shared, *suits = list(SECTION_NAMES.items())[: design.troopers + 1]
    return Sheet(
        tons=Fraction(design.tons),
        armor=_armor(design),
        sections=(
            *(
                Section(*suit, design.armor, None, structure=1, slot_count=0, is_troops=True)
                for suit in suits
            ),
            Section(*shared, armor=0, rear=None, structure=0, slot_count=0),
        ),
        components=tuple(_component(each, design, appraisals) for each in design.fitted()),
        diagram=_diagram(design.troopers, design.is_quad),
    )


def _armor(design: SquadDesign) -> Armor:
    """Only the Clans make the fire-resistant type. The others fit any suit."""
    kind = design.armor_type
    key, name = f"suit-armor:{kind.name.lower()}", f"{kind.label} suit armor (one point)"
    point = Part(
        key, name, Category.ARMOR, _POINT_IN_TONS, POINT_OF_ARMOR[kind], kind is SuitArmor.FIRE_RESISTANT
    )
    return Armor(point, points_per_ton=Fraction(1), is_sold_by_the_point=True)


def _component(fitted: FittedGear, design: SquadDesign, appraisals: Appraisals) -> Component:
    item, shots = priced_item(fitted, design, appraisals), fitted.shots
    is_only_one = SuitMounting.SQUAD_SUPPORT in fitted.gear.mountings and not shots
    name = f"{item.name} (one for the squad)" if is_only_one else item.name
    role = Role.AMMO if shots else Role.WEAPON if item.role is Role.WEAPON else Role.EQUIPMENT
    part = replace(item.part, name=name)
    return Component(name, part, role, (fitted.slot,), hittable=False, shots=shots, is_built_in=True)


@cache
def _diagram(troopers: int, is_quad: bool) -> Diagram:
    places = shapes.in_ranks(troopers, 2 if troopers == 4 else 3, middle=WIDTH / 2, step=(66, 88))
    suit = shapes.QUAD_SUIT if is_quad else shapes.SUIT
    return Diagram(
        {
            section_code(number): shapes.outline(suit, (x, y + 4), 36)
            for number, (x, y) in enumerate(places, 1)
        }
    )
