"""K1 to K5: working the kinks out of a unit that is new from the factory."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from campaign.designs.machine import ENGINE_HITS_TO_DISABLE, Machine
from campaign.designs.sheet import CriticalTable, Role, Section, Sheet, Slot
from campaign.rules.dice import BYTE_VALUES, Modifier, chance_of_at_least

Roll = Callable[[str, int, int], tuple[int, ...]]
"""`roll(purpose, count, sides)` gives the faces."""

NAME = "Working the kinks out"
SHUTDOWN_ROLL = 12
UNNAMED_PILOTING = 5  # A regular crew, for a plain design that is fielded with no pilot named.
_HITS = {8: 1, 9: 1, 10: 2, 11: 2, 12: 3}
# After this many, the hit is drawn from the slots that can take it, so that no run of dice goes on for ever.
_MOST_REROLLS = 10
_LEAST_CRITICAL_ROLL = 6


class Ruling(StrEnum):
    """What the GM can say of a unit's quirk. Each completes “The unit …”."""

    REFITTED = "is working the kinks out, as if just refitted"
    FABRICATED = "is working the kinks out, as if just fabricated"
    WORKED_OUT = "has worked its kinks out"
    NONE = "has no quirk, and proves no design"


@dataclass(frozen=True)
class Kinks:
    """What K1 does to a unit for one game. By K3 none of it is ever damage."""

    total: int
    hits: tuple[Slot, ...]  # Fewer than were rolled, if some found nothing to hit.

    @property
    def shut_down(self) -> bool:
        return self.total == SHUTDOWN_ROLL


@dataclass(frozen=True)
class PilotingTarget:
    skill: int
    modifiers: tuple[Modifier, ...]

    @property
    def target(self) -> int:
        return self.skill + sum(modifier.value for modifier in self.modifiers)

    @property
    def chance(self) -> Fraction:
        return chance_of_at_least(self.target)


def roll_kinks(machine: Machine, roll: Roll) -> Kinks:
    """K1: the critical hits that a unit starts a game with."""
    total = sum(roll("Kinks: critical hits", 2, 6))
    hits: list[Slot] = []
    for _ in range(_HITS.get(total, 0)):
        if slot := _floating_hit(machine, hits, roll):
            hits.append(slot)
    return Kinks(total, tuple(hits))


def _floating_hit(machine: Machine, hits: list[Slot], roll: Roll) -> Slot | None:
    valid = list(_valid_slots(machine))
    left = [slot for slot in valid if slot not in hits]
    safe = [slot for slot in left if not _would_destroy(_with_hits(machine, hits), slot)]
    sheet = machine.sheet
    if safe and sheet.hit_table:
        for _ in range(_MOST_REROLLS):
            code = sheet.hit_table[sum(roll("Kinks: hit location", 2, 6)) - 2]
            # A hit passes inward only from a section that had nothing to hit before the first of them.
            while (inward := sheet.section(code).passes_hits_to) and all(s.section != code for s in valid):
                code = inward
            if table := sheet.critical_tables.get(code):
                if (slot := _on_the_table(table, left, roll)) in safe:
                    return slot
                continue
            slot = _evenly([slot for slot in left if slot.section == code], roll)
            if slot is None or slot in safe:
                return slot
    return _evenly(safe, roll)


def _on_the_table(table: CriticalTable, left: Sequence[Slot], roll: Roll) -> Slot | None:
    """U5: None is rolled again. A result that finds nothing to hit gives way to the next, and 12 to 6."""
    row = sum(roll("Kinks: critical hit", 2, 6)) - _LEAST_CRITICAL_ROLL
    for result in (*table[row:], *table[:row]) if row >= 0 else ():
        if result is None:
            break
        if slots := [slot for slot in result if slot in left]:
            return _evenly(slots, roll)
    return None


def _valid_slots(machine: Machine) -> Iterator[Slot]:
    sheet = machine.sheet
    on_tables = {slot for table in sheet.critical_tables.values() for row in table for slot in row or ()}
    for slot, component in sorted(sheet.by_slot.items()):
        if sheet.critical_tables and slot not in on_tables:
            continue
        there = machine.is_attached(sheet.section(slot.section)) and not machine.is_absent(component)
        if there and component.hittable and not component.shares and slot not in machine.condition.hits:
            yield slot


def _would_destroy(machine: Machine, slot: Slot) -> bool:
    component = machine.sheet.by_slot[slot]
    if component.effects:
        first = next(effect for effect in machine.sheet.effects if effect.key == component.effects[0])
        return machine.points_left(first) <= 1
    if component.role is Role.ENGINE and not component.is_vital:
        return machine.hits_on(component) + 1 >= ENGINE_HITS_TO_DISABLE
    return component.disables_when_hit


def _evenly(slots: Sequence[Slot], roll: Roll) -> Slot | None:
    """One die with a side for each slot gives the odds of rolling d6s until they name a valid one."""
    slots = slots[:BYTE_VALUES]  # No die has more sides.
    if len(slots) < 2:
        return slots[0] if slots else None
    return slots[roll("Kinks: slot", 1, len(slots))[0] - 1]


def _with_hits(machine: Machine, hits: Iterable[Slot]) -> Machine:
    return Machine(machine.sheet, machine.condition.with_temporary_hits(machine.sheet, set(hits)))


def describe_hit(sheet: Sheet, slot: Slot) -> str:
    component = sheet.by_slot.get(slot)  # The GM may since have removed it from a plain design.
    where = sheet.section(slot.section).name.lower() if component else ""
    return f"{component.name} in the {where}" if component else "something that is no longer there"


def piloting_roll(machine: Machine, piloting: int, kink_hits: Iterable[Slot] = ()) -> PilotingTarget:
    """K2: the roll at the end of each turn, with the unit's damage and this game's kinks."""
    machine = _with_hits(machine, kink_hits)
    sheet, modifiers = machine.sheet, []
    if any(c.role is Role.GYRO and not machine.is_intact(c) for c in sheet.components):
        modifiers.append(Modifier("Gyro hit", 3))
    if any(component.part.key == "cockpit:small" for component in sheet.components):
        modifiers.append(Modifier("Small cockpit", 1))
    for effect in sheet.effects:
        if effect.hinders_piloting and (lost := machine.condition.effects.get(effect.key)):
            modifiers.append(Modifier(effect.name, lost))
    broken = (each for each in sheet.components if each.piloting_penalty and not machine.is_intact(each))
    modifiers += (Modifier(f"{each.name} hit", each.piloting_penalty) for each in broken)
    for section in sheet.sections:
        if section.is_leg:
            modifiers += _leg_modifiers(machine, section)
    return PilotingTarget(piloting, tuple(modifiers))


def _leg_modifiers(machine: Machine, leg: Section) -> list[Modifier]:
    if not machine.is_attached(leg):
        return [Modifier(f"{leg.name} gone", 5)]
    broken = [c for c in machine.sheet.components_in(leg.code) if not machine.is_intact(c)]
    if any(component.role is Role.JOINT for component in broken):
        return [Modifier(f"{leg.name}: hip", 2)]
    return [Modifier(f"{leg.name}: {c.name.lower()}", 1) for c in broken if c.role is Role.ACTUATOR]


def next_try_week(*, delivered_week: int, last_try_week: int | None, fabricated: bool) -> int:
    """K4: the first week in which the unit may next roll at Outreach."""
    return max(delivered_week, last_try_week or delivered_week) + (2 if fabricated else 1)


def chance_in_use(games: int) -> Fraction:
    """K5: the odds of losing the quirk after this many games. While they are nil, no roll is made."""
    return 1 - chance_of_at_least(games)


def lost_in_use(total: int, games: int) -> bool:
    """K5: `games` counts the one just played."""
    return total < games
