"""A section's slots or components, as a printed record sheet lists them."""

from dataclasses import dataclass

from campaign.armies.views.section_cards import WORKS_ON_AFTER_A_HIT, shots_in
from campaign.designs.machine import Machine
from campaign.designs.sheet import Component, Role, Section, Slot

_GLYPHS = {"": "", "hit": "✕", "kink": "K", "absent": "–", "gone": "–"}
_SIDES_OF_A_DIE = 6


@dataclass(frozen=True)
class PrintedSlot:
    roll: int  # What the die shows for it, among its six.
    name: str = "Empty"
    is_hittable: bool = False
    mark: str = ""  # “hit”, “kink”, “absent” or “gone”.
    is_out: bool = False
    is_armored: bool = False
    is_vital: bool = False
    shots: str = ""

    @property
    def glyph(self) -> str:
        return _GLYPHS[self.mark]


def printed_slots(
    machine: Machine, section: Section, *, kinks: frozenset[Slot], armored: frozenset[Slot]
) -> list[PrintedSlot]:
    sheet = machine.sheet
    if sheet.has_numbered_slots:
        slots = [Slot(section.code, number) for number in range(1, section.slot_count + 1)]
    else:
        slots = [component.slot for component in sheet.components_in(section.code)]
    sharing = {each.shares: each for each in sheet.components if each.shares}

    def printed(slot: Slot) -> PrintedSlot:
        roll = (slot.number - 1) % _SIDES_OF_A_DIE + 1
        if (component := sheet.by_slot.get(slot)) is None:
            return PrintedSlot(roll)
        marks = {
            "gone": not machine.is_attached(section),
            "absent": machine.is_absent(component),
            "kink": slot in kinks,
            "hit": slot in machine.condition.hits,
        }
        mark = next((name for name, applies in marks.items() if applies), "")
        name = name_in_its_section(machine, component) + " (rear)" * component.rear
        if second := sharing.get(slot):  # Two bins that are alike read “AC/10 Ammo #1 + #2”.
            name += " + " + name_in_its_section(machine, second).replace(f"{component.name} #", "#")
        return PrintedSlot(
            roll,
            name,
            is_hittable=component.hittable,
            mark=mark,
            is_out=bool(mark) or not (component.role in WORKS_ON_AFTER_A_HIT or machine.is_usable(component)),
            is_armored=slot in armored,
            is_vital=component.role is Role.VITAL,
            shots=shots_in(machine, component),
        )

    return list(map(printed, slots))


def name_in_its_section(machine: Machine, component: Component) -> str:
    """Bins of one ammunition are numbered, so that a critical hit on one finds its shots."""
    if component.role is not Role.AMMO:
        return component.name
    alike = [
        each for each in machine.sheet.components_in(component.slot.section) if each.name == component.name
    ]
    return f"{component.name} #{alike.index(component) + 1}" if alike[1:] else component.name
