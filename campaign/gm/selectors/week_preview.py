"""W1: what the next advance will do, worked out without a write or a roll."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass

from campaign.armies.selectors.armies import listed_trips
from campaign.armies.selectors.running_costs import due_this_week, in_words
from campaign.core import registry
from campaign.core.registry import PreviewItem
from campaign.market.selectors import offers
from campaign.models import Army, Campaign, Pilot, Trip, Unit
from campaign.rules.economy.pilots import FATAL_WOUNDS
from campaign.rules.jobs import Job
from campaign.rules.weeks import Stage


@dataclass(frozen=True)
class WeekPreview:
    endings: list[PreviewItem]
    stages: dict[Stage, list[PreviewItem]]  # In order, without those that have nothing to do.

    @property
    def losses(self) -> list[PreviewItem]:
        return [item for items in self.stages.values() for item in items if item.is_loss]


def preview_week(campaign: Campaign) -> WeekPreview:
    stages = {stage: list(registry.week_steps[stage].preview(campaign)) for stage in Stage}
    endings = registry.ending_this_week.all(campaign)
    return WeekPreview(endings, {stage: items for stage, items in stages.items() if items})


def after_its_trip(unit: Unit, campaign: Campaign) -> Unit:
    """A copy of the unit where it will be when next week begins. It is not for saving."""
    unit = copy(unit)
    if unit.trip and unit.trip.arrives_week <= campaign.week + 1:
        unit.site, unit.job = unit.trip.destination, Job.NONE
        unit.no_recovery &= not unit.site.is_outreach
    return unit


def running_costs(campaign: Campaign) -> Iterator[PreviewItem]:
    for army, costs in due_this_week(campaign).items():
        left = army.treasury + army.weekly_grant - costs.total
        debt = f" It will then be {campaign.money(-left)} in debt." if left < 0 else ""
        yield PreviewItem(f"{army} will pay {in_words(campaign, costs)}.{debt}", army)


def arrivals(campaign: Campaign) -> Iterator[PreviewItem]:
    for trip in listed_trips(campaign):
        if trip.status == Trip.Status.UNDER_WAY and trip.arrives_week <= campaign.week + 1:
            yield PreviewItem(f"{trip} will arrive at {trip.destination}.", trip.army)


def healing(campaign: Campaign) -> Iterator[PreviewItem]:
    wounded = Pilot.objects.filter(campaign=campaign, wounds__gt=0, wounds__lt=FATAL_WOUNDS)
    for pilot in wounded.select_related("army"):
        yield PreviewItem(
            f"{pilot} will heal one wound and have {pilot.wounds - 1 or 'none'} left.", pilot.army
        )


def departures(campaign: Campaign) -> Iterator[PreviewItem]:
    for trip in (each for each in listed_trips(campaign) if each.status == Trip.Status.WAITING):
        due = "at once" if trip.arrives_week <= campaign.week + 1 else f"in week {trip.arrives_week}"
        yield PreviewItem(f"{trip} will leave {trip.origin}, and reach {trip.destination} {due}.", trip.army)
    for unit in Unit.objects.filter(campaign=campaign, job=Job.LEAVING).select_related("army"):
        if unit.risks_its_rolls:
            text = f"{unit} still has repair rolls to make. If it leaves first, they count as failed."
            yield PreviewItem(text, unit.army, is_loss=True, url=unit.get_absolute_url())


def grants(campaign: Campaign) -> Iterator[PreviewItem]:
    for army in Army.objects.filter(campaign=campaign, weekly_grant__gt=0):
        yield PreviewItem(f"{army} will receive {campaign.money(army.weekly_grant)}.", army)


def ending_offers(campaign: Campaign) -> Iterator[PreviewItem]:
    for offer in offers.current(campaign).filter(last_week=campaign.week, left__gt=0):
        yield PreviewItem(f"The offer of {offer} will end, with {offer.left:,} unsold.")
