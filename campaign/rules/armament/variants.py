"""What a design costs once its parts have been changed, by a refit (C4) or by arming (F9)."""

from collections.abc import Iterable

from campaign.designs.catalogue.equipment import NO_APPRAISALS, Appraisal, Appraisals
from campaign.designs.mech.cost import price_mech
from campaign.designs.mech.design import MechDesign
from campaign.rules.refusal import Refusal
from campaign.rules.words import listed


def mech_cost(mech: MechDesign, appraisals: Appraisals = NO_APPRAISALS) -> int:
    costing = price_mech(mech, appraisals)
    if costing.total is None:
        raise unpriced(unknown.name for unknown in costing.unknown)
    return costing.total


def restated_cost(old: MechDesign, new: MechDesign, stated_price: int, appraisals: Appraisals) -> int:
    """For a variant of a 'Mech whose cost the GM has stated, which covers whatever had no price in it."""
    covered = {**appraisals, **{unknown.key: Appraisal(0) for unknown in price_mech(old, appraisals).unknown}}
    parts = mech_cost(new, covered)
    return adjusted_cost(stated_price, parts - mech_cost(old, covered), parts=parts)


def adjusted_cost(stated_price: int, change: int, *, parts: int) -> int:
    """Where the GM's price is below that of the parts, taking some out must not make the rest free."""
    return max(stated_price + change, min(stated_price, parts))


def unpriced(names: Iterable[str]) -> Refusal:
    return Refusal(f"There is no price for {listed(dict.fromkeys(names))}. Ask the GM to set one.")
