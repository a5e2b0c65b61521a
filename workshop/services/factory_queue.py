"""The factory's own work: starting orders, delivering them and refunding them. None of it refuses."""

from collections import Counter
from collections.abc import Sequence

from campaign.armies.services import parts_paid, stores, units
from campaign.core import ledger
from campaign.core.boundary import Act
from campaign.designs.identity import construction_digest
from campaign.library.selectors import library
from campaign.models import Unit
from campaign.rules.jobs import Job
from campaign.rules.money import shares
from campaign.rules.refusal import Refusal
from campaign.rules.topics import Topic
from campaign.rules.words import tallied
from workshop.models import Order
from workshop.rules.factory import due_week
from workshop.rules.refits import Refit
from workshop.selectors import queue
from workshop.selectors.quotes import describe_parts
from workshop.services import drafts, kinks


def run_queue(act: Act) -> None:
    """C7: start whatever can start, and tell the rest when they will be ready."""
    for order, start in queue.expected_starts(act.campaign):
        starts_now = start == act.campaign.week
        order.due_week = due_week(start, order.weeks)
        if starts_now:
            order.status, order.started_week = Order.Status.ON_THE_BENCH, start
            act.log(
                f"The factory began the {order}, due in week {order.due_week}.",
                army=order.army,
                unit=order.unit,
            )
        order.save(update_fields=["status", "started_week", "due_week"])
        if order.unit:
            units.set_job(order.unit, Job.AT_FACTORY if starts_now else Job.QUEUED, until_week=order.due_week)


def deliver_due(act: Act) -> None:
    for order in queue.due_from_the_factory(act.campaign, act.campaign.week):
        deliver(act, order)


def finish_field_refits(act: Act, only: Sequence[Unit] | None = None) -> None:
    """C3: a failed field refit is finished when its unit returns to action."""
    for order in queue.due_field_refits(act.campaign, act.campaign.week):
        if only is None or order.unit in only:
            deliver(act, order)


def deliver(act: Act, order: Order, *, reload: Refit | None = None) -> None:
    """R7: a `reload` is done as it is filed, and no design records what it changes."""
    built: list[Unit] = []
    if order.unit is None:
        built = _build(act, order)
        outcome = (
            f"Delivered to {order.site}, {'with no kinks' if order.is_proven else 'with kinks to work out'}."
        )
    elif reload:
        outcome = _fit(act, order, order.unit, reload)
    else:
        try:
            refit = queue.refit_as_it_now_stands(order, order.unit, library.appraisals(act.campaign))
        except Refusal as refusal:
            # The GM changed a design while the order waited. That must not hold up the week.
            refund(act, order, why=f"It can no longer be done as quoted. {refusal}")
            return
        outcome = _fit(act, order, order.unit, refit)
    _close(act, order, Order.Status.DELIVERED, outcome)
    act.log(f"The {order} is done. {outcome}", army=order.army, unit=order.unit, topic=Topic.DELIVERY)
    act.mention(built)


def refund(act: Act, order: Order, *, why: str) -> None:
    """Money and the army's own parts go back, and the design becomes a draft again."""
    money = ledger.refund(act, order.army, order.payment, order.total, memo=f"Refund for the {order}")
    for draw in order.draws:
        if draw.from_stores:
            stores.add(act, order.army, order.site, draw.part, draw.from_stores, paid=draw.paid_earlier)
    base = order.unit.design if order.unit and order.design.stated_cost is None else order.design
    drafts.create(order.army, order.design.blueprint, unit=order.unit, base=base)
    refunded = f"{act.campaign.money(money)} was refunded, and the" if money else "The"
    outcome = f"{refunded} design was kept as a draft. {why}".strip()
    _close(act, order, Order.Status.CANCELLED, outcome)
    act.log(f"The {order} was cancelled. {outcome}", army=order.army, unit=order.unit)


def _close(act: Act, order: Order, status: Order.Status, outcome: str) -> None:
    order.status, order.outcome, order.due_week = status, outcome, act.campaign.week
    order.save(update_fields=["status", "outcome", "due_week"])
    if order.unit and order.takes_a_bay:
        units.set_job(order.unit, Job.NONE)
    elif order.unit:
        units.set_out_of_action(order.unit, until="")


def _build(act: Act, order: Order) -> list[Unit]:
    built = [
        units.commission(
            act, order.army, order.design, site=order.site, origin=Unit.Origin.FABRICATED, paid=share
        )
        for share in shares(order.total, order.count)
    ]
    if not order.is_proven:
        for unit in built:
            kinks.give_quirk(act, unit, construction=construction_digest(order.design.blueprint))
    return built


def _fit(act: Act, order: Order, unit: Unit, refit: Refit) -> str:
    used = {part.key: count for part, count in refit.bill.needed.items()}
    spare = Counter(refit.bill.to_stores)
    (parts_paid.unload if refit.is_reload else parts_paid.move_to_stores)(act, unit, order.site, spare)
    for draw in order.draws:
        held, paid = draw.from_stores + draw.bought, draw.paid_earlier + draw.cost
        unused = held - used.get(draw.part.key, 0)
        if unused:
            stores.add(act, order.army, order.site, draw.part, unused, paid=paid * unused // held)
            spare[draw.part] += unused
        parts_paid.note_fitted(unit, paid - paid * unused // held)
    if refit.is_reload:
        units.set_condition(unit, refit.condition_after)
    else:
        units.rebuild(unit, order.design, refit.condition_after)
    if order.takes_a_bay:
        kinks.give_quirk(act, unit)
    kinked = ", with kinks to work out" if order.takes_a_bay else ""
    sentences = [
        f"It is {'still' if refit.is_reload else 'now'} a {order.design}{kinked}.",
        f"Added to the stores at {order.site}: {describe_parts(spare)}." if spare else "",
        f"Scrapped: {tallied(refit.bill.scrapped)}." if refit.bill.scrapped else "",
    ]
    return " ".join(filter(None, sentences))
