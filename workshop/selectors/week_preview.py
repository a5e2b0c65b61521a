"""What the workshop will do at the next advance."""

from collections.abc import Iterator

from django.db.models import QuerySet

from campaign.core.prepared import prepared
from campaign.core.registry import PreviewItem
from campaign.designs.catalogue.equipment import Appraisals
from campaign.gm.selectors.week_preview import after_its_trip
from campaign.library.selectors import library
from campaign.models import Campaign, Unit
from campaign.rules.jobs import Job
from campaign.rules.refusal import Refusal
from campaign.rules.words import counted
from workshop.models import Order
from workshop.rules.repairs.tasks import structure_lost
from workshop.selectors import queue, repairs


def deliveries(campaign: Campaign) -> Iterator[PreviewItem]:
    appraisals = library.appraisals(campaign)
    return (_delivery(order, appraisals) for order in _leaving_a_bay(campaign))


def structure_repairs(campaign: Campaign) -> Iterator[PreviewItem]:
    released = {order.unit_id for order in _leaving_a_bay(campaign)}
    for damaged in _damaged(campaign):
        unit = after_its_trip(damaged, campaign)
        if unit.pk in released:
            unit.job = Job.NONE
        if repairs.gets_structure_mended(unit) and (lost := structure_lost(unit.machine)):
            text = f"{unit} will have {counted(lost, 'point')} of structure repaired at {unit.site}."
            yield PreviewItem(text, unit.army)


def field_refits(campaign: Campaign) -> Iterator[PreviewItem]:
    appraisals = library.appraisals(campaign)
    for order in _on_the_bench(campaign):
        if order.unit and not order.takes_a_bay:
            site = after_its_trip(order.unit, campaign).site
            if _is_due(campaign, order) or (order.due_week is None and site and site.is_outreach):
                yield _delivery(order, appraisals)


def queued_work(campaign: Campaign) -> Iterator[PreviewItem]:
    for order, start in queue.expected_starts(campaign):
        if start <= campaign.week + 1:
            yield PreviewItem(
                f"The factory will begin the {order}, due in week {order.due_week}.", order.army
            )


@prepared
def _damaged(campaign: Campaign) -> QuerySet[Unit]:
    return repairs.in_need(campaign).select_related("trip__destination")


@prepared
def _on_the_bench(campaign: Campaign) -> QuerySet[Order]:
    orders = queue.orders(campaign).filter(status=Order.Status.ON_THE_BENCH)
    return orders.select_related("unit__design", "unit__site", "unit__trip__destination")


def _leaving_a_bay(campaign: Campaign) -> list[Order]:
    return [order for order in _on_the_bench(campaign) if order.takes_a_bay and _is_due(campaign, order)]


def _is_due(campaign: Campaign, order: Order) -> bool:
    return order.due_week is not None and order.due_week <= campaign.week + 1


def _delivery(order: Order, appraisals: Appraisals) -> PreviewItem:
    try:
        if order.unit:
            queue.refit_as_it_now_stands(order, order.unit, appraisals)
    except Refusal as refusal:
        text = f"The {order} can no longer be done as quoted, and will be refunded. {refusal}"
        return PreviewItem(text, order.army, is_loss=True, url=order.get_absolute_url())
    return PreviewItem(f"The {order} will be finished.", order.army)
