"""What a contract is likely to leave an army that has yet to take it (W4)."""

import math
from collections.abc import Iterable

from django.db.models import QuerySet

from campaign.armies.selectors.running_costs import running_costs
from campaign.designs.machine import State
from campaign.designs.tonnage import weight_class
from campaign.market.selectors.market import outreach
from campaign.models import Army, Campaign, Contract, Site, Unit
from campaign.rules.economy.forecast import Journey, UnitSent, forecast
from campaign.rules.economy.travel import trip_weeks
from campaign.rules.quote import Quote


def fit_to_fight(army: Army) -> QuerySet[Unit]:
    units = army.units.filter(state__in=(State.READY, State.DAMAGED))
    return units.select_related("design", "site", "trip__destination").defer("design__spec")


def forecast_for(
    campaign: Campaign,
    contract: Contract,
    army: Army,
    *,
    units: Iterable[Unit],
    battles: int,
    wins: int,
) -> Quote:
    home = outreach(campaign)

    def journey(unit: Unit, origin: Site | None, destination: Site) -> Journey:
        if origin is None or origin == destination:
            return Journey()
        freight = math.ceil((unit.design.tons or 0) * campaign.freight_per_ton)
        return Journey(freight, trip_weeks(origin.travel_weeks, destination.travel_weeks))

    sent = [
        UnitSent(
            weight_class(unit.design.tons),
            out=journey(unit, unit.trip.destination if unit.trip else unit.site, contract.site),
            home=journey(unit, contract.site, home),
        )
        for unit in units
    ]
    return forecast(contract.terms, sent, running_costs(campaign, [army])[army], battles=battles, wins=wins)


def usual_guess(contract: Contract) -> dict[str, int]:
    """The battles that the GM expects, and half of them won."""
    return {"battles": contract.expected_battles, "wins": contract.expected_battles // 2}
