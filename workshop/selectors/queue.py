"""Orders, and when the factory will get to them."""

from collections.abc import Iterable, Sequence

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from campaign.core.prepared import prepared
from campaign.designs.catalogue.equipment import Appraisals
from campaign.models import Army, Campaign, Membership, Unit
from campaign.rules.economy.travel import departure_week
from campaign.rules.refusal import Refusal
from campaign.rules.words import listed
from workshop.models import Order
from workshop.rules import factory, queue
from workshop.rules.queue import QueuedOrder
from workshop.rules.refits import Refit, plan_refit

RECENT_WEEKS = 1
MOST_IN_A_PANEL = 10  # It links to the whole queue.


def orders(campaign: Campaign) -> QuerySet[Order]:
    return Order.objects.filter(campaign=campaign).select_related("army", "site", "design", "unit")


def visible_to(member: Membership) -> QuerySet[Order]:
    """With what a row in a list shows, and no more."""
    rows = (
        Order.objects.filter(campaign_id=member.campaign_id)
        .select_related("army")
        .defer("changes", "lines", "parts")
        .annotate(bv=Coalesce("design__own_bv", "design__stated_bv"))
    )
    return rows if member.is_gm else rows.filter(army__is_hidden=False)


@prepared
def first_open(member: Membership) -> QuerySet[Order]:
    return visible_to(member).filter(status__in=Order.OPEN)[:MOST_IN_A_PANEL]


@prepared
def first_open_of(member: Membership, army: Army) -> QuerySet[Order]:
    return visible_to(member).filter(status__in=Order.OPEN, army=army)[:MOST_IN_A_PANEL]


@prepared
def open_on(unit: Unit) -> QuerySet[Order]:
    return Order.objects.filter(unit=unit, status__in=Order.OPEN)


@prepared
def current(member: Membership, week: int) -> QuerySet[Order]:
    """Those still open, and those just delivered."""
    lately = Q(status=Order.Status.DELIVERED, due_week__gte=week - RECENT_WEEKS)
    return visible_to(member).filter(Q(status__in=Order.OPEN) | lately)


@prepared
def in_the_factory(campaign: Campaign) -> QuerySet[Order]:
    return orders(campaign).filter(status__in=Order.OPEN, kind__in=Order.IN_A_BAY)


@prepared
def due_from_the_factory(campaign: Campaign, week: int) -> QuerySet[Order]:
    return orders(campaign).filter(
        status=Order.Status.ON_THE_BENCH, kind__in=Order.IN_A_BAY, due_week__lte=week
    )


@prepared
def due_field_refits(campaign: Campaign, week: int) -> QuerySet[Order]:
    """Those that failed, and whose units are now back in action."""
    is_back = Q(due_week__lte=week) | Q(due_week=None, unit__site__is_outreach=True)
    return orders(campaign).filter(is_back, status=Order.Status.ON_THE_BENCH, kind=Order.Kind.FIELD_REFIT)


def as_queued(campaign: Campaign, *, weeks: int, unit: Unit | None) -> QueuedOrder:
    return QueuedOrder(
        weeks, departure_week(campaign.week, last_fought_week=unit.last_fought_week if unit else None)
    )


def waiting_among(queued: Iterable[Order]) -> list[Order]:
    return [order for order in queued if order.status == Order.Status.WAITING]


def forecast(campaign: Campaign, queued: Sequence[Order], *newcomers: QueuedOrder) -> list[int]:
    """The start week of each waiting order among `queued`, and then of each newcomer."""
    waiting = [as_queued(campaign, weeks=o.weeks, unit=o.unit) for o in waiting_among(queued)]
    taken = [o.due_week for o in queued if o.status == Order.Status.ON_THE_BENCH and o.due_week]
    return queue.start_weeks(
        [*waiting, *newcomers], week=campaign.week, bays=campaign.bays, taken_until=taken
    )


def expected_starts(campaign: Campaign) -> list[tuple[Order, int]]:
    """Each waiting order, with the week in which the factory will begin it."""
    queued = in_the_factory(campaign)
    return list(zip(waiting_among(queued), forecast(campaign, queued), strict=True))


def why_player_cannot_cancel(order: Order, *, week: int) -> str | None:
    if not order.is_open:
        return f"It is already {order.status}."
    if not order.takes_a_bay:
        return "The roll has been made. Only the GM can cancel it now."
    if not factory.may_cancel(started_week=order.started_week, week=week):
        return (
            f"Work began in week {order.started_week}, so it is too late to cancel. "
            "Only the GM can cancel it now."
        )
    return None


def refit_as_it_now_stands(order: Order, unit: Unit, appraisals: Appraisals) -> Refit:
    """The unit may have been repaired since the order was filed."""
    refit = plan_refit(unit.design.blueprint, order.design.blueprint, unit.condition, appraisals)
    held = {draw.part.key: draw.from_stores + draw.bought for draw in order.draws}
    if short := [part.name for part, count in refit.bill.needed.items() if count > held.get(part.key, 0)]:
        raise Refusal(f"It now needs more {listed(short)}.")
    return refit
