"""C4: what a refit costs. Where its parts come from is the caller's affair."""

from collections.abc import Mapping

from campaign.designs.kinds import kind_of
from campaign.designs.sale_limits import USUAL_VEHICLE_PART_RATE
from campaign.designs.sheet import Part
from campaign.rules.armament.variants import adjusted_cost, cost_from_parts, unpriced
from campaign.rules.money import percent_charged
from campaign.rules.quote import QuoteLine
from workshop.rules.refits.plan import Refit


def final_cost(refit: Refit, stated_price: int | None = None) -> int:
    """The cost of the unit as it will be. `stated_price` is the old design's, if it has no other cost."""
    if kind_of(refit.new).is_priced_from_parts:
        return cost_from_parts(refit.new, refit.appraisals)
    if stated_price is None:
        raise unpriced([f"the {refit.old.name}"])
    added = sum(_prices([piece.part for piece in refit.matching.added]))
    removed = sum(_prices([piece.part for piece in refit.matching.removed]))
    kept = sum(after.part.price or 0 for _, after in refit.matching.kept)
    return adjusted_cost(stated_price, added - removed, parts=kept + added)


def fee_lines(cost: int, *, percent: int) -> tuple[QuoteLine, ...]:
    """The fee for a factory order, on the final unit's cost. Classes A and B pay none."""
    return (QuoteLine(f"Factory fee, {percent}% of {cost:,}", percent_charged(cost, percent), "C4"),)


def list_price_lines(
    parts: Mapping[Part, int], *, rule: str = "C4", vehicle_part_rate: int = USUAL_VEHICLE_PART_RATE
) -> tuple[QuoteLine, ...]:
    return tuple(
        QuoteLine(part.name if count == 1 else f"{count} × {part.name}", count * price, rule)
        for (part, count), price in zip(parts.items(), _prices(list(parts), vehicle_part_rate), strict=True)
    )


def _prices(parts: list[Part], vehicle_part_rate: int = 0) -> list[int]:
    if unknown := [part.name for part in parts if part.price is None]:
        raise unpriced(unknown)
    return [part.list_price(vehicle_part_rate) or 0 for part in parts]
