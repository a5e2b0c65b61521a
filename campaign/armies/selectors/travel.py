"""What a shipment would cost and when it would arrive (W2)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from campaign.armies.selectors.guarantees import guarantee_warnings
from campaign.models import Army, Campaign, Pilot, Site, Stock, Unit
from campaign.rules.economy import travel
from campaign.rules.inputs import Distinct, Quantity
from campaign.rules.quote import Quote, QuoteLine
from campaign.rules.refusal import Refusal
from campaign.rules.words import listed


@dataclass(frozen=True)
class Shipment:
    units: Distinct[Unit] = ()
    pilots: Distinct[Pilot] = ()  # Those without a unit; the others ride with theirs.
    stock: Mapping[Stock, Quantity] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.units or self.pilots or self.stock)

    def __str__(self) -> str:
        return listed([*self.units, *self.pilots, *(f"{n} × {pile.name}" for pile, n in self.stock.items())])


@dataclass(frozen=True)
class Leg:
    """The part of a shipment that leaves together."""

    load: Shipment
    leaves_week: int
    arrives_week: int
    lines: tuple[QuoteLine, ...]


def plan_legs(
    campaign: Campaign, *, army: Army, origin: Site, destination: Site, load: Shipment
) -> list[Leg]:
    """Units that have fought this week follow at the next advance; all else leaves at once."""
    if origin == destination:
        raise Refusal(f"Choose a destination other than {origin}.")
    if not load:
        raise Refusal("Choose at least one thing to ship.")
    _require_at_hand(army, origin, load)
    week = campaign.week
    leaving = defaultdict(list)
    for unit in load.units:
        leaving[travel.departure_week(week, last_fought_week=unit.last_fought_week)].append(unit)
    parts = {week: Shipment(leaving[week], load.pilots, load.stock), week + 1: Shipment(leaving[week + 1])}
    weeks = travel.trip_weeks(origin.travel_weeks, destination.travel_weeks)
    rate = 0 if army.is_opposition else campaign.freight_per_ton
    return [Leg(part, leaves, leaves + weeks, _lines(part, rate)) for leaves, part in parts.items() if part]


def quote_legs(campaign: Campaign, legs: Sequence[Leg], *, destination: Site) -> Quote:
    warnings = [
        f"{leg.load} fought this week, so it will not leave until the week advances."
        for leg in legs
        if leg.leaves_week > campaign.week
    ] + [
        f"{unit} still has free repair rolls to make. If it leaves first, those rolls count as failed."
        for leg in legs
        for unit in leg.load.units
        if unit.risks_its_rolls
    ]
    warnings += guarantee_warnings(campaign, (unit for leg in legs for unit in leg.load.units))
    lines: list[QuoteLine] = []
    for leg in legs:
        when = "immediately" if leg.arrives_week == campaign.week else f"in week {leg.arrives_week}"
        lines += [
            QuoteLine(f"{line.label}: arrives at {destination} {when}", line.amount, line.rule)
            for line in leg.lines
        ]
    return Quote(tuple(lines), tuple(warnings))


def _lines(load: Shipment, rate: int) -> tuple[QuoteLine, ...]:
    freight = [
        *(
            travel.Freight(u.name, None if u.design.tons is None else Fraction(u.design.tons))
            for u in load.units
        ),
        *(travel.Freight(f"{n} × {pile.name}", n * Fraction(pile.tons)) for pile, n in load.stock.items()),
    ]
    passengers = (QuoteLine(pilot.name, 0, "W2") for pilot in load.pilots)
    return (*travel.freight_lines(freight, price_per_ton=rate), *passengers)


def _require_at_hand(army: Army, origin: Site, load: Shipment) -> None:
    for unit in load.units:
        if not unit.is_free:
            raise Refusal(f"{unit} is {unit.job_description}.")
    things: list[Unit | Pilot | Stock] = [*load.units, *load.pilots, *load.stock]
    for thing in things:
        if (thing.army_id, thing.site_id, thing.trip_id) != (army.pk, origin.pk, None):
            raise Refusal(f"{army} does not have {thing} at {origin}.")
    for pilot in load.pilots:
        if hasattr(pilot, "unit"):
            raise Refusal(
                f"{pilot} travels with {pilot.unit}. Ship the unit, or unassign them from it first."
            )
    for pile, count in load.stock.items():
        if not 1 <= count <= pile.count:
            raise Refusal(
                f"{army} has {pile.count} {pile.name} at {origin}. Enter a number from 1 to {pile.count}."
            )
