"""A platoon's record sheet: one section, whose points are its troopers."""

from fractions import Fraction
from functools import cache

from campaign.designs.catalogue.equipment import Appraisals, Equipment
from campaign.designs.diagram import WIDTH, Diagram
from campaign.designs.paper.shapes import both_halves
from campaign.designs.sheet import Armor, Category, Component, Part, Role, Section, Sheet, Slot
from campaign.designs.troops import shapes
from campaign.designs.troops.infantry.cost import priced_guns, priced_small_arms
from campaign.designs.troops.infantry.design import PLATOON, PlatoonDesign

SECTION_NAMES = {PLATOON: "Platoon"}
# What troopers wear only divides damage, and is never used up.
_NO_ARMOR = Armor(Part("worn:armor", "Body armor", Category.ARMOR, Fraction(0), None), None)
_BANNER = both_halves("-40,0 -46,13 -40,26")


def platoon_sheet(design: PlatoonDesign, appraisals: Appraisals) -> Sheet:
    """The field guns come first, so that their slots have the numbers that a MUL gives them."""
    guns = [(item.name, item) for item in priced_guns(design, appraisals)]
    arms = [(f"{count} × {item.name}", item) for item, count in priced_small_arms(design, appraisals)]
    carried = [_component(name, item, number) for number, (name, item) in enumerate((*guns, *arms), 1)]
    platoon = Section(PLATOON, SECTION_NAMES[PLATOON], 0, None, design.troopers, len(carried), is_troops=True)
    return Sheet(
        design.tons, _NO_ARMOR, (platoon,), tuple(carried), _diagram(design.troopers, abreast(design))
    )


def abreast(design: PlatoonDesign) -> int:
    """A squad to a rank, where that fits."""
    return design.squad_size if 6 <= design.squad_size <= 10 else 10 if design.troopers > 8 else 8


def _component(name: str, item: Equipment, number: int) -> Component:
    """A field gun's ammunition is like any other (R7). The rest stays with the platoon."""
    return Component(
        name,
        item.part,
        item.role,
        (Slot(PLATOON, number),),
        hittable=False,
        shots=item.shots,
        half_ton=item.half_ton,
        is_built_in=item.role is not Role.AMMO,
    )


@cache
def _diagram(troopers: int, abreast: int) -> Diagram:
    places = shapes.in_ranks(troopers, abreast, middle=WIDTH / 2, step=(min(26, 190 / abreast), 31))
    ranks = tuple(shapes.outline(shapes.SOLDIER, (x, y + 4)) for x, y in places)
    return Diagram({PLATOON: shapes.outline(_BANNER, (WIDTH / 2, ranks[-1].bottom + 8), 18)}, ranks=ranks)
