from typing import Any

from campaign.armies.services import units
from campaign.core import field_edits
from campaign.core.boundary import Act
from campaign.core.commands import GM, command
from campaign.core.parameters import columns_of
from campaign.models import Site
from campaign.rules.refusal import Refusal
from campaign.rules.sites import Facility

DETAILS = columns_of(
    Site,
    "name",
    "facility",
    "markup",
    "travel_weeks",
    "gravity",
    "atmosphere",
    "extreme_temperature",
    "repair_modifier",
    "repair_modifier_reason",
)


@command(GM, fields=DETAILS)
def add(act: Act, /, *, name: str, travel_weeks: int, **details: Any) -> Site:
    site = Site(campaign=act.campaign, name=name, travel_weeks=travel_weeks, **details)
    field_edits.require_unused_name(site, name)
    field_edits.require_consistent(site)
    site.save()
    act.log(f"{site} was added as a site.")
    return site


@command(GM, fields=DETAILS)
def edit(act: Act, /, *, site: Site, **values: Any) -> None:
    if site.is_outreach and (values.get("facility", Facility.FACTORY), values.get("markup", 0)) != (
        Facility.FACTORY,
        0,
    ):
        raise Refusal(f"{site} is the home base, so it must stay a factory and sell at list price.")
    field_edits.require_unused_name(site, values.get("name", site.name))
    if changed := field_edits.apply(site, values):
        units.come_to_rest(act, list(site.units.select_related("army", "design", "site")))
        act.log(f"{site} changed: {changed}.")
