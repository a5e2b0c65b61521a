"""Filing a draft as an order, and what a player or the GM can do to one afterwards (C2 to C7)."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from django.db.models import Max

from campaign.armies.services import stores, units
from campaign.core import ledger
from campaign.core.boundary import Act
from campaign.core.commands import GM, command, player_of
from campaign.library.services import library
from campaign.models import Unit
from campaign.rules.inputs import Faces, Number, Quantity, Reason, Seal
from campaign.rules.refusal import Refusal
from workshop.models import Draft, Order
from workshop.rules.supply import PartsDrawn
from workshop.selectors import queue, quotes
from workshop.selectors.quotes import OrderPlan
from workshop.services import factory_queue


@command(player_of("draft.army"))
def file(act: Act, *, draft: Draft, agreed: Seal, count: Quantity = 1, typed: Faces | None = None) -> Order:
    plan = quotes.plan_order(act.campaign, draft, count=count)
    quote = plan.allowed_quote()
    act.dice.check_typed(typed)
    if (
        count > 1
        and quote.total > draft.army.treasury
        and (most := quotes.most_affordable(act.campaign, draft, plan))
    ):
        raise Refusal(
            f"Building {count} would cost {act.campaign.money(quote.total)}. {draft.army} can afford {most}."
        )
    order = _write(act, draft, plan, count)
    order.payment = ledger.charge(
        act, order.army, quote, agreed=agreed, kind=ledger.Kind.FACTORY, memo=f"The {order}"
    )
    order.parts = [Order.draw_data(_set_aside(order, draw)) for draw in plan.draws]
    order.save(update_fields=["payment", "parts"])
    draft.delete()
    price = f"for {act.campaign.money(quote.total)}" if quote.total else "at no cost"
    act.log(f"{order.army} ordered the {order} {price}.", army=order.army, unit=order.unit)
    if order.takes_a_bay:
        factory_queue.run_queue(act)
    elif plan.refit and plan.refit.is_reload:
        factory_queue.deliver(act, order, reload=plan.refit)
    elif order.unit is None or _passes_field_roll(act, order, order.unit, plan, typed):
        factory_queue.deliver(act, order)
    return act.load(order)


def _set_aside(order: Order, draw: PartsDrawn) -> PartsDrawn:
    if not draw.from_stores:
        return draw
    return replace(draw, paid_earlier=stores.take(order.army, order.site, draw.part, draw.from_stores))


def _write(act: Act, draft: Draft, plan: OrderPlan, count: int) -> Order:
    target = plan.target
    last_place = Order.objects.filter(campaign=act.campaign).aggregate(last=Max("place", default=0))["last"]
    changes = [str(change) for change in plan.refit.work] if plan.refit else []
    return Order.objects.create(
        campaign=act.campaign,
        army=draft.army,
        kind=plan.kind,
        site=plan.site,
        unit=draft.unit,
        design=target.known
        or library.add_custom(act, target.blueprint, army=draft.army, like=target.like, cost=target.cost),
        subject=draft.unit.name if draft.unit else target.blueprint.name,
        count=1 if draft.unit else count,
        refit_class=plan.refit_class or "",
        is_proven=plan.proven_by is not None,
        changes=[*changes, f"The GM set the class: {draft.ruling_reason}"] if plan.is_ruled else changes,
        lines=[asdict(line) for line in plan.lines],
        total=plan.quote.total,
        parts=[Order.draw_data(draw) for draw in plan.draws],
        place=last_place + 1,
        weeks=plan.weeks,
        filed_week=act.campaign.week,
    )


def _passes_field_roll(
    act: Act, order: Order, unit: Unit, plan: OrderPlan, typed: Sequence[int] | None
) -> bool:
    """C3. At Outreach there is no roll to pass."""
    if plan.roll is None:
        return True
    order.roll = act.dice.roll(
        f"Field refit of {unit}",
        army=order.army,
        target=plan.roll.target,
        modifiers=plan.roll.modifiers,
        typed=typed,
    )
    order.status, order.started_week = Order.Status.ON_THE_BENCH, act.campaign.week
    order.due_week = quotes.return_week(act.campaign, unit)
    order.save()
    if not order.roll.succeeded:
        units.set_out_of_action(unit, until=quotes.describe_return(order.due_week))
        act.log(
            f"The field refit of {unit} failed. It is out of action until {unit.out_of_action_until}.",
            unit=unit,
        )
    return order.roll.succeeded


@command(player_of("order.army"))
def cancel(act: Act, *, order: Order) -> None:
    if refusal := queue.why_player_cannot_cancel(order, week=act.campaign.week):
        raise Refusal(refusal)
    factory_queue.refund(act, order, why="")
    factory_queue.run_queue(act)


@command(GM)
def cancel_by_ruling(act: Act, *, order: Order, reason: Reason) -> None:
    _require_open(order)
    factory_queue.refund(act, order, why=f"The GM’s reason: {reason}")
    factory_queue.run_queue(act)


@command(GM)
def finish_early(act: Act, *, order: Order, reason: Reason) -> None:
    _require_open(order)
    act.log(f"The GM finished the {order} early: {reason}", army=order.army, unit=order.unit)
    factory_queue.deliver(act, order)
    if order.unit:
        units.come_to_rest(act, [order.unit])
    factory_queue.run_queue(act)


@command(GM)
def move_in_queue(act: Act, *, order: Order, position: Number, reason: Reason) -> None:
    """`position` counts the waiting orders from 1."""
    _require_open(order)
    waiting = queue.waiting_among(queue.in_the_factory(act.campaign))
    if order not in waiting:
        raise Refusal("Only an order that is still waiting has a place in the queue.")
    if not 1 <= position <= len(waiting):
        raise Refusal(f"Choose a place from 1 to {len(waiting)}.")
    places = [each.place for each in waiting]
    waiting.insert(position - 1, waiting.pop(waiting.index(order)))
    for each, place in zip(waiting, places, strict=True):
        each.place = place
    Order.objects.bulk_update(waiting, ["place"])
    factory_queue.run_queue(act)
    act.log(
        f"The GM moved the {order} to place {position} in the queue: {reason}",
        army=order.army,
        unit=order.unit,
    )


def _require_open(order: Order) -> None:
    if not order.is_open:
        raise Refusal(f"The {order} is already {order.status}.")
