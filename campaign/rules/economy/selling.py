"""W5: what Outreach pays for a unit or for loose equipment."""

from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from math import ceil

from campaign.designs.kinds import kind_of
from campaign.designs.machine import Machine
from campaign.designs.sheet import Part
from campaign.designs.unit_kind import Blueprint
from campaign.rules.armament.variants import unpriced
from campaign.rules.economy.troopers import replacement_trooper
from campaign.rules.money import percent_paid_out
from campaign.rules.quote import QuoteLine


class Mobility(StrEnum):
    """Decides the rate. Each value is the reason that a quote gives."""

    SOUND = "it has at least three quarters of its movement"
    LAME = "it has less than three quarters of its movement"
    IMMOBILE = "it cannot move"
    WRECK = "it is a wreck"


def mobility(machine: Machine, design: Blueprint) -> Mobility:
    if machine.is_wreck:
        return Mobility.WRECK
    if not (share := kind_of(design).share_of_speed(design, machine)):
        return Mobility.IMMOBILE
    return Mobility.SOUND if share >= Fraction(3, 4) else Mobility.LAME


def lost_parts(machine: Machine, *, cost: int) -> dict[Part, Fraction]:
    """What is no longer there. Hits, worn armor and fired shots are damage, and no loss."""
    sheet = machine.sheet
    halves: Counter[Part] = Counter()
    if machine.troopers_lost and (trooper := replacement_trooper(sheet, cost=cost)):
        halves[trooper] = 2 * machine.troopers_lost
    for section in sheet.sections:
        if section.part and machine.section_state(section).is_gone:
            halves[section.part] += 2
    for component in sheet.components:
        if machine.is_absent(component) and component.is_removable:
            halves[component.part] += 1 if component.half_ton else 2
    return {part: Fraction(count, 2) for part, count in halves.items()}


def _munition_lines(machine: Machine, prices: Mapping[str, int]) -> list[QuoteLine]:
    """R7: a design's cost includes its own ammunition, which these bins no longer hold."""
    return [
        QuoteLine(
            f"{each.name} in place of {own.name}",
            (each.part.repriced(prices).price or 0) - (own.part.price or 0),
            "R7",
        )
        for each in machine.sheet.components
        if (own := each.designed)
    ]


def munitions_premium(machine: Machine, prices: Mapping[str, int]) -> int:
    """What its munitions add to its design's cost, which may be negative. `prices` has the GM's own."""
    return sum(line.amount for line in _munition_lines(machine, prices))


def cost_as_it_stands(machine: Machine, *, cost: int) -> int:
    """Its cost less what it has lost, as far as that has a price. Munitions count at list price."""
    lost = sum(ceil((part.price or 0) * count) for part, count in lost_parts(machine, cost=cost).items())
    return max(cost + munitions_premium(machine, {}) - lost, 0)


def unit_lines(
    name: str,
    machine: Machine,
    *,
    cost: int,
    outlay: int,
    percent: int,
    reason: str,
    prices: Mapping[str, int],
) -> tuple[QuoteLine, ...]:
    """From its cost new down to what it fetches, which is their sum."""
    lines = [QuoteLine(f"{name}, list price", cost), *_munition_lines(machine, prices)]
    for part, count in lost_parts(machine, cost=cost).items():
        lines.append(QuoteLine(f"Lost: {float(count):g} × {part.name}", -ceil(_price_of(part) * count), "W5"))
    standing = sum(line.amount for line in lines)
    if standing < 0:
        lines.append(QuoteLine("Its value cannot go below 0", -standing))
    elif standing > outlay:
        label = f"Limited to the {outlay:,} paid for it and its parts"
        lines.append(QuoteLine(label, outlay - standing, "W5"))
    worth = sum(line.amount for line in lines)
    label = f"Sells for {percent}% of {worth:,}, because {reason}"
    return (*lines, QuoteLine(label, percent_paid_out(worth, percent) - worth, "W5"))


def equipment_line(part: Part, count: int, *, paid: int, percent: int) -> QuoteLine:
    """`paid` is for all of them."""
    price = _price_of(part)
    usual = percent_paid_out(price * count, percent)
    if paid < usual:
        return QuoteLine(f"{count} × {part.name}, limited to the price paid", paid, "W5")
    return QuoteLine(f"{count} × {part.name}, at {percent}% of {price:,}", usual, "W5")


def _price_of(part: Part) -> int:
    if part.price is None:
        raise unpriced([part.name])
    return part.price
