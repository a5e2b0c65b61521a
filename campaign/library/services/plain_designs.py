"""The GM's edits to plain designs, which units may already be built to."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any

from campaign.armies.selectors.armies import units_built_to
from campaign.armies.services import units
from campaign.core.boundary import Act
from campaign.core.commands import GM, command
from campaign.core.parameters import columns_of
from campaign.designs.plain.design import (
    CORE_NUMBER,
    MAX_COMPONENTS,
    MAX_SECTIONS,
    MOST_PART_TONS,
    MOST_POINTS,
    MOST_TONS,
    PlainComponent,
    PlainDesign,
    PlainSection,
)
from campaign.designs.sheet import WEAPON_CATEGORIES, Category
from campaign.library.selectors.plain_designs import plain_of
from campaign.library.services import library
from campaign.models import Design, Fielding, Unit
from campaign.rules.inputs import Amount, Name, Number, OptionalName, within
from campaign.rules.refusal import Refusal, RefusalCode

Points = Annotated[int, within(0, MOST_POINTS)]
SomePoints = Annotated[int, within(1, MOST_POINTS)]

FIGURES = {
    "name": Name,
    "tons": Annotated[Fraction, within(0, MOST_TONS)] | None,
    "armor_points_per_ton": SomePoints | None,
    "armor_price_per_ton": Amount | None,
}
TERMS = columns_of(Design, "stated_cost", "stated_bv", "faction", "is_supertank")
SECTION = {"name": Name, "armor": Points, "structure": SomePoints, "price": Amount | None}
COMPONENT = {
    "name": Name,
    "section": Number,
    "category": Category,
    "price": Amount | None,
    "shots": Points,
    "feeds": OptionalName,
    "tons": Annotated[Fraction, within(0, MOST_PART_TONS)] | None,
    "is_vital": bool,
}


@command(GM, fields=FIGURES | TERMS)
def create(act: Act, /, *, name: str, **values: Any) -> Design:
    plain = PlainDesign(name, **_those_in(FIGURES, values))
    design = library.add_plain(act, plain=plain, **_those_in(TERMS, values))
    act.log(f"{design} was added to the library.")
    return design


@command(GM, fields=FIGURES | TERMS)
def edit(act: Act, /, *, design: Design, **values: Any) -> None:
    library.write_terms(act, design, _those_in(TERMS, values))
    change_design(act, design, lambda plain: replace(plain, **_those_in(FIGURES, values)))
    library.announce_prices(act)


def _those_in(fields: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name in fields}


@command(GM, fields=SECTION)
def save_section(act: Act, /, *, design: Design, number: Number | None, name: str, **values: Any) -> None:
    def change(plain: PlainDesign) -> PlainDesign:
        _require_piece(plain.sections, number)
        return plain.with_section(PlainSection(number or plain.next_number, name, **values))

    change_design(act, design, change)


def _require_piece(pieces: Iterable[PlainSection | PlainComponent], number: int | None) -> None:
    if number is not None and all(piece.number != number for piece in pieces):
        raise Refusal("That has been removed from the design.", RefusalCode.NOT_FOUND, "number")


def component_faults(*, category: Category, shots: int, is_vital: bool) -> Iterator[tuple[str, str]]:
    """Each with the field that it lies in."""
    if category not in (Category.EQUIPMENT, Category.AMMO, *WEAPON_CATEGORIES):
        yield "category", "Choose a component, a weapon mount or ammunition."
    if (category is Category.AMMO) != bool(shots):
        yield "shots", "Enter at least 1 shot for ammunition, and 0 for anything else."
    if category is not Category.EQUIPMENT and is_vital:
        yield "is_vital", "A hit on a weapon or ammunition cannot disable the unit. Untick this box."


@command(GM, fields=COMPONENT)
def save_component(
    act: Act, /, *, design: Design, number: Number | None, section: int, name: str, **values: Any
) -> None:
    def change(plain: PlainDesign) -> PlainDesign:
        _require_piece(plain.components, number)
        saved = PlainComponent(number or plain.next_number, section, name, **values)
        for field, fault in component_faults(
            category=saved.category, shots=saved.shots, is_vital=saved.is_vital
        ):
            raise Refusal(fault, RefusalCode.INVALID_INPUT, field)
        old_names = {c.name for c in plain.components if c.number == number}
        plain = plain.with_component(saved)
        # Ammunition stays with a weapon that is renamed.
        gone = old_names - {c.name for c in plain.components}
        fed = (replace(c, feeds=saved.name) if c.feeds in gone else c for c in plain.components)
        return replace(plain, components=tuple(fed))

    change_design(act, design, change)


@command(GM)
def remove_piece(act: Act, *, design: Design, number: Number) -> None:
    if number == CORE_NUMBER:
        raise Refusal("You cannot remove a design’s core section, but you can rename it.")
    change_design(act, design, lambda plain: plain.without(number))


def change_design(act: Act, design: Design, change: Callable[[PlainDesign], PlainDesign]) -> None:
    design = act.load(design)
    before = design.blueprint
    if not isinstance(before, PlainDesign):
        raise Refusal(f"{design} comes from a file, so it cannot be edited here.")
    after = change(before)
    if after == before:
        return
    if len(after.sections) > MAX_SECTIONS or len(after.components) > MAX_COMPONENTS:
        raise Refusal(f"A design can have at most {MAX_SECTIONS} sections and {MAX_COMPONENTS} components.")
    if {component.section for component in after.components} - {section.number for section in after.sections}:
        raise Refusal("That section has been removed from the design.")
    library.write_plain(design, after)
    _carry_damage_over(design, before)
    act.log(f"The design of {design} was edited.", army=design.built_for)


def _carry_damage_over(design: Design, before: PlainDesign) -> None:
    """It follows each component, on the units and on sheets being marked for a battle."""
    now = {component.number: component.slot for component in plain_of(design).components}
    moves = {c.slot: now[c.number] for c in before.components if c.number in now}
    sections = [section.code for section in plain_of(design).sections]
    mounts = {c.slot for c in design.sheet.components if c.is_armament}
    new_mounts = [c for c in design.sheet.components if c.is_armament and c.slot not in moves.values()]
    for unit in units_built_to(design):
        # F9: the Fixers' vehicles came unarmed, even if their mounts are written down only now.
        empty = new_mounts if unit.origin == Unit.Origin.FIXERS else ()
        condition = unit.condition.moved(moves, sections).bared(empty)
        # A mount that the GM turns into something else is fitted by a repair order.
        units.set_condition(unit, replace(condition, bare=condition.bare & mounts))
    for fielding in Fielding.objects.filter(unit__design=design, combatant__has_reported=False):
        if fielding.marked is not None:
            fielding.marked = fielding.marked_condition.moved(moves, sections).to_data()
        fielding.temporary_hits = [str(moves[slot]) for slot in fielding.temporary_slots if slot in moves]
        fielding.save(update_fields=["marked", "temporary_hits"])
