"""C4: what a refit costs. Where its parts come from is the caller's affair."""

from collections.abc import Iterable, Mapping

from campaign.designs.cost import price_mech
from campaign.designs.equipment import NO_APPRAISALS, Appraisal, Appraisals
from campaign.designs.mech import MechDesign
from campaign.designs.sheet import Part
from campaign.rules.money import percent_charged
from campaign.rules.quote import Line
from campaign.rules.refusal import Refusal
from campaign.rules.words import listed
from workshop.rules.refits.plan import Refit


def final_cost(refit: Refit, stated_price: int | None = None) -> int:
    """The cost of the unit as it will be. `stated_price` is that of the old design, if it is a plain one."""
    if isinstance(refit.new, MechDesign):
        return mech_cost(refit.new, refit.appraisals)
    if stated_price is None:
        raise _unpriced([f"the {refit.old.name}"])
    added = sum(_prices([piece.part for piece in refit.matching.added]))
    removed = sum(_prices([piece.part for piece in refit.matching.removed]))
    kept = sum(after.part.price or 0 for _, after in refit.matching.kept)
    return _adjusted(stated_price, added - removed, parts=kept + added)


def mech_cost(mech: MechDesign, appraisals: Appraisals = NO_APPRAISALS) -> int:
    costing = price_mech(mech, appraisals)
    if costing.total is None:
        raise _unpriced(unknown.name for unknown in costing.unknown)
    return costing.total


def restated_cost(old: MechDesign, new: MechDesign, stated_price: int, appraisals: Appraisals) -> int:
    """For a variant of a 'Mech whose cost the GM has stated, which covers whatever had no price in it."""
    covered = {**appraisals, **{unknown.key: Appraisal(0) for unknown in price_mech(old, appraisals).unknown}}
    parts = mech_cost(new, covered)
    return _adjusted(stated_price, parts - mech_cost(old, covered), parts=parts)


def _adjusted(stated_price: int, change: int, *, parts: int) -> int:
    """Where the GM's price is below that of the parts, taking some out must not make the rest free."""
    return max(stated_price + change, min(stated_price, parts))


def fee_lines(cost: int, *, percent: int) -> tuple[Line, ...]:
    """The fee for a factory order, on the final unit's cost. Classes A and B pay none."""
    return (Line(f"Factory fee, {percent}% of {cost:,}", percent_charged(cost, percent), "C4"),)


def list_price_lines(parts: Mapping[Part, int], *, rule: str = "C4") -> tuple[Line, ...]:
    return tuple(
        Line(part.name if count == 1 else f"{count} × {part.name}", count * price, rule)
        for (part, count), price in zip(parts.items(), _prices(list(parts)), strict=True)
    )


def _prices(parts: list[Part]) -> list[int]:
    if unknown := [part.name for part in parts if part.price is None]:
        raise _unpriced(unknown)
    return [part.price or 0 for part in parts]


def _unpriced(names: Iterable[str]) -> Refusal:
    return Refusal(f"There is no price for {listed(dict.fromkeys(names))}. Ask the GM to set one.")
