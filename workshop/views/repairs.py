"""Filing a repair order, and reading one afterwards."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse

from campaign.armies.selectors import armies
from campaign.armies.views.armies import visible_army
from campaign.models import Army, Membership, Unit
from campaign.web.access import find, member_view, require_command, require_sight
from campaign.web.pages import Link, back_to, page, url
from campaign.web.submitting import posted, quote_page
from workshop.forms.repairs import RepairOrderForm, UnitTasks
from workshop.models import RepairOrder
from workshop.rules.repairs.inspection import Inspection
from workshop.rules.repairs.munitions import options_for
from workshop.rules.repairs.repair_plan import RepairChoice, plan_order
from workshop.rules.repairs.suggestion import suggest, suggest_among
from workshop.rules.repairs.tasks import Work
from workshop.selectors import repairs
from workshop.services.repairs import file_order
from workshop.views.repair_form_layout import cards


@member_view
def for_army(request: HttpRequest, member: Membership, army_id: int) -> HttpResponse:
    army = visible_army(member, army_id)
    tasks_by_unit = _tasks_by_unit(request, member, army, repairs.in_need(member.campaign).filter(army=army))
    return _order_page(request, member, army, tasks_by_unit, title=f"Repairs for {army}", back=back_to(army))


@member_view
def for_unit(request: HttpRequest, member: Membership, unit_id: int) -> HttpResponse:
    unit = find(member, armies.units(), unit_id)
    army = require_sight(member, unit.army)
    back = back_to(unit)
    tasks_by_unit = _tasks_by_unit(request, member, army, [unit])
    return _order_page(request, member, army, tasks_by_unit, title=f"Repairs for {unit}", back=back)


@member_view
def munitions(request: HttpRequest, member: Membership, unit_id: int) -> HttpResponse:
    """A repair order that only changes what the unit's bins hold."""
    unit = find(member, armies.units(), unit_id)
    require_command(member, unit.army)
    inspection = repairs.inspect(member.campaign, army=unit.army, units=[unit])[unit]
    return _order_page(
        request,
        member,
        unit.army,
        [UnitTasks(unit, inspection, (), RepairChoice(), options_for(inspection))],
        template="workshop/munitions.html",
        button="Load the munitions",
        then=unit.get_absolute_url(),
        title=f"Munitions for {unit}",
        back=back_to(unit),
    )


@member_view
def result(request: HttpRequest, member: Membership, repair_order_id: int) -> HttpResponse:
    """What an order did, and for its army, a second order to replace what failed its roll."""
    order = find(member, repairs.orders(member), repair_order_id)
    army, steps = order.army, repairs.steps_by_unit(order)
    found = repairs.inspect(member.campaign, army=army, units=steps if member.commands(army) else ())
    failed = {each: repairs.replacements(each, steps[unit]) for unit, each in found.items()}
    suggested = suggest_among(failed, funds=army.treasury)
    tasks_by_unit = [
        UnitTasks(unit, each, failed[each], suggested[each]) for unit, each in found.items() if failed[each]
    ]
    return _order_page(
        request,
        member,
        army,
        tasks_by_unit,
        template="workshop/repair_result.html",
        button="Replace the parts",
        title=f"Repair order for {army}",
        back=Link("Workshop", url(member, "workshop:index")),
        order=order,
        steps=steps.items(),
    )


def _tasks_by_unit(
    request: HttpRequest, member: Membership, army: Army, units: Iterable[Unit]
) -> list[UnitTasks]:
    found = repairs.inspect(member.campaign, army=army, units=units)
    ticked = _ticked_at_first(request.GET.get("tick", ""), list(found.values()), army)
    return [
        UnitTasks(unit, each, list(each.tasks.values()), ticked[each], options_for(each))
        for unit, each in found.items()
        if each.tasks
    ]


def _ticked_at_first(which: str, inspections: list[Inspection], army: Army) -> dict[Inspection, RepairChoice]:
    if which == "nothing":
        return dict.fromkeys(inspections, RepairChoice())
    if which == "rolls":
        rolls = {each: [task for task in each.possible if task.work is Work.ROLL] for each in inspections}
        return suggest_among(rolls, funds=0)
    return suggest(inspections, funds=army.treasury)


def _order_page(
    request: HttpRequest,
    member: Membership,
    army: Army,
    tasks_by_unit: Sequence[UnitTasks],
    *,
    template: str = "workshop/repair_order.html",
    button: str = "Order the repairs",
    then: str = "",
    **context: Any,
) -> HttpResponse:
    """With a quote for those who command the army, if there is work to order; otherwise only to read."""
    form = RepairOrderForm(
        posted(request), tasks_by_unit=tasks_by_unit, typed_dice=member.campaign.typed_dice
    )
    context |= {"army": army, "commands": member.commands(army), "cards": cards(form)}
    if request.method != "POST" and not (member.commands(army) and form.fields):
        return page(request, member, template, layout="workshop/reading_page.html", **context)
    require_command(member, army)
    return quote_page(
        request,
        member,
        form,
        payer=army,
        price=lambda given: plan_order({d.inspection: given["choices"][d.unit] for d in tasks_by_unit}).quote,
        commit=file_order.given(army=army),
        then=then or RepairOrder.get_absolute_url,
        template=template,
        layout="quote_page.html",
        button=button,
        is_ordering=True,
        **context,
    )
