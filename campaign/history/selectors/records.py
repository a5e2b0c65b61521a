"""What the write boundary has kept, as one member may see it."""

from django.db.models import Q, QuerySet

from campaign.core.prepared import prepared
from campaign.models import Campaign, Event, Membership, Mention, Pilot, Roll, Seed, Unit

RECENT_EVENTS = 8


def events(member: Membership) -> QuerySet[Event]:
    log = Event.objects.filter(campaign_id=member.campaign_id).select_related("actor", "acting_for")
    return log if member.is_gm else log.exclude(army__is_hidden=True)


def events_about(
    member: Membership, *, army: int | None = None, unit: int | None = None, week: int | None = None
) -> QuerySet[Event]:
    log = events(member).filter(week=week) if week else events(member)
    for about in (Q(army=army) if army else None, Q(unit=unit) if unit else None):
        if about:
            log = log.filter(about | Q(pk__in=Mention.objects.filter(about).values("event")))
    return log


@prepared
def lately(member: Membership) -> QuerySet[Event]:
    return events(member)[:RECENT_EVENTS]


@prepared
def lately_about(member: Membership, unit_id: int) -> QuerySet[Event]:
    return events_about(member, unit=unit_id)[:RECENT_EVENTS]


def history_of(member: Membership, pilot: Pilot) -> QuerySet[Event]:
    return events(member).filter(pk__in=Mention.objects.filter(pilot=pilot).values("event"))


@prepared
def units_on_record(member: Membership) -> QuerySet[Unit, tuple[str, int, str, str]]:
    """Those that have left play too, each as its army's name and its own id, name and fate."""
    units = Unit.all_objects.filter(campaign_id=member.campaign_id).order_by("army_id", "pk")
    seen = units if member.is_gm else units.filter(army__is_hidden=False)
    return seen.values_list("army__name", "pk", "name", "fate")


def rolls(campaign: Campaign) -> QuerySet[Roll]:
    """A hidden army's rolls are listed too, or the numbers would have gaps. Pages mask their purpose."""
    return Roll.objects.filter(campaign=campaign).select_related("army")


def sealed_commitment(campaign: Campaign) -> str:
    return Seed.objects.values_list("commitment", flat=True).get(campaign=campaign, revealed_at=None)


def revealed_seeds(campaign: Campaign) -> QuerySet[Seed]:
    used = Roll.objects.filter(campaign=campaign).values("seed")
    return Seed.objects.filter(campaign=campaign, revealed_at__isnull=False, pk__in=used)
