"""What a reader should know about how a file's account of a unit was put on its sheet."""

from collections.abc import Iterator

from campaign.designs.mul.entities import Entity
from campaign.designs.mul.locations import on_sheet
from campaign.designs.mul.slots import MatchedSlots, misfits, placed_slots, without_misfits
from campaign.designs.sheet import Section, Sheet


def remarks(entity: Entity, sheet: Sheet | None) -> list[str]:
    """With no sheet, only what needs no design."""
    entity = on_sheet(entity, sheet) if sheet else entity
    names = {**entity.section_names, **{s.code: s.name for s in (sheet.sections if sheet else ())}}
    said = [
        f"The {names.get(code, code).lower()} was breached, so everything in it counts as hit."
        for code, location in entity.locations.items()
        if location.is_breached
    ]
    if sheet:
        said += _against(entity, sheet)
    if casualties := entity.crew.casualties:
        said.append(f"Its {' and its '.join(casualties)} {'were' if casualties[1:] else 'was'} hit.")
    if entity.unused:
        said.append(f"Stormcrow ignored these details in the file: {'; '.join(entity.unused)}.")
    return said


def _against(entity: Entity, sheet: Sheet) -> Iterator[str]:
    for section in sheet.sections:
        yield from _about_section(entity, section)
    for placed in placed_slots(without_misfits(entity, sheet), sheet):
        yield from _about_bin(placed, sheet)
    if any(component.shares and component.shots for component in sheet.components):
        yield (
            "When two ammunition bins share a slot, the file only records the first. Mark the second by hand."
        )
    yield from (
        f"{misfit.words} That {'slot' if misfit.listed else 'location'} was ignored."
        for misfit in misfits(entity, sheet)
    )


def _about_section(entity: Entity, section: Section) -> Iterator[str]:
    location, name = entity.location(section.code), section.name.lower()
    for what, said, full in (
        ("armor", location.armor, section.armor),
        ("rear armor", location.rear, section.rear or 0),
        ("structure", location.structure, section.structure),
    ):
        if said is not None and said > full:
            yield f"The file gives the {name} {said} {what}, but the design has only {full}."


def _about_bin(placed: MatchedSlots, sheet: Sheet) -> Iterator[str]:
    listed, component = placed.listed, placed.component
    where = f"Slot {placed.slot.number} of the {sheet.section(placed.slot.section).name.lower()}"
    if placed.holds_another_munition:
        held = f"{where} held {listed.name} instead of {component.name}, with {listed.shots} left."
        unknown = (
            " Stormcrow does not know that munition for this weapon, so nothing is charged for it, "
            f"and those shots count as {component.name}."
        )
        yield held if placed.new_munition else held + unknown
    elif placed.is_bin_of_unknown_size:
        yield (
            f"{where} has {listed.shots} left of {component.name}. That is recorded, "
            "and the bin can be reloaded once the GM has set its price and shots per ton."
        )
