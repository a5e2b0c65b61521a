"""What a refit from one design to another would take: undamaged, at Outreach, with every part bought."""

from dataclasses import dataclass

from campaign.library.selectors import library
from campaign.market.selectors import market
from campaign.models import Campaign, Design
from campaign.rules.quote import Quote
from campaign.rules.refusal import Refusal
from workshop.rules.refits import Refit, fee_lines, list_price_lines, plan_refit
from workshop.selectors.drafts import stated_twin
from workshop.selectors.quotes import barred_refit


@dataclass(frozen=True)
class RefitEstimate:
    refit: Refit | None  # None if no refit leads from the one to the other.
    quote: Quote | None  # None if there is nothing to do, or something has no price.
    obstacles: list[str]


def estimate_refit(campaign: Campaign, old: Design, new: Design) -> RefitEstimate:
    try:
        refit = plan_refit(old.blueprint, new.blueprint, None, library.appraisals(campaign))
    except Refusal as refusal:
        return RefitEstimate(None, None, [str(refusal)])
    if not refit.work:
        return RefitEstimate(refit, None, [])
    obstacles = [*refit.problems, *barred_refit(campaign, refit.refit_class, old, refit.new)]
    store = market.store_at(market.outreach(campaign), campaign.sale_limits)
    unsold = dict.fromkeys(store.why_not_sold(part) for part in refit.bill.needed if part.price is not None)
    obstacles += [f"You would have to bring some of the parts: {reason}." for reason in unsold if reason]
    try:
        return RefitEstimate(refit, _quote(campaign, refit, old, new), obstacles)
    except Refusal as refusal:
        return RefitEstimate(refit, None, [*obstacles, str(refusal)])


def _quote(campaign: Campaign, refit: Refit, old: Design, new: Design) -> Quote:
    parts = list_price_lines(refit.bill.needed, rule="", vehicle_part_rate=campaign.vehicle_part_rate)
    if not (refit.refit_class and refit.refit_class.needs_factory):
        return Quote(parts)
    # C4: a cost that the GM stated for the same construction counts, as it does for an order.
    stated = stated_twin(campaign, refit.new, like=old) if new.stated_cost is None else None
    cost = stated.cost if stated and not stated.built_for_id else new.cost
    if cost is None:
        raise Refusal(f"The factory’s fee depends on the cost of the {new}, which the GM has not priced.")
    return Quote((*fee_lines(cost, percent=campaign.refit_fee_percent), *parts))
