from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.models import Membership
from campaign.rules.refusal import Refusal
from campaign.web.access import find, gm_view, member_view, require_command
from campaign.web.pages import Link, live_page, page, paged
from campaign.web.submitting import form_page, perform, posted, quote_page
from workshop.forms.factory_orders import FabricationForm, OrderRulingForm, OwnDiceForm
from workshop.models import Order
from workshop.selectors import drafts, queue, quotes
from workshop.services import factory_orders
from workshop.views.drafts import back_to_draft, commanded_draft


@member_view
def file(request: HttpRequest, member: Membership, draft_id: int) -> HttpResponse:
    draft, campaign = commanded_draft(member, draft_id), member.campaign
    try:
        plan = quotes.plan_order(campaign, draft)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(draft)
    data = posted(request)
    return quote_page(
        request,
        member,
        OwnDiceForm(data, campaign=campaign, rolls=bool(plan.roll)) if draft.unit else FabricationForm(data),
        payer=draft.army,
        price=lambda values: quotes.plan_order(campaign, draft, count=values.get("count", 1)).allowed_quote(),
        commit=factory_orders.file.given(draft=draft),
        then=Order.get_absolute_url,
        template="workshop/file_order.html",
        quiet=True,
        title=f"{plan.kind.label}: {draft.unit or plan.target.blueprint.name}",
        button="Roll for the refit" if plan.roll else "Place the order",
        back=back_to_draft(draft),
        draft=draft,
        plan=plan,
        figures=drafts.combat_figures(draft, plan.target.blueprint),
    )


@member_view
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    return page(
        request, member, "workshop/orders.html", rows=paged(request, queue.visible_to(member).order_by("-pk"))
    )


@member_view
def detail(request: HttpRequest, member: Membership, order_id: int) -> HttpResponse:
    order = find(member, queue.visible_to(member).select_related("roll"), order_id)
    why_not = queue.why_player_cannot_cancel(order, week=member.campaign.week)
    return live_page(request, member, "workshop/order.html", order=order, why_not_cancel=why_not)


@member_view
def cancel(request: HttpRequest, member: Membership, order_id: int) -> HttpResponse:
    order = find(member, Order, order_id)
    require_command(member, order.army)
    return perform(request, member, factory_orders.cancel.given(order=order), then=order.get_absolute_url())


@gm_view
def rule(request: HttpRequest, member: Membership, order_id: int) -> HttpResponse:
    order = find(member, queue.visible_to(member), order_id)
    waiting = queue.waiting_among(queue.in_the_factory(member.campaign))
    places = [place for place, other in enumerate(waiting, start=1) if order in waiting and other != order]
    form = OrderRulingForm(posted(request), places=places)
    rulings = {"finish": factory_orders.finish_early, "cancel": factory_orders.cancel_by_ruling}
    command = rulings.get(request.POST.get("ruling", "")) or factory_orders.move_in_queue
    return form_page(
        request,
        member,
        form,
        command.given(order=order),
        then=order.get_absolute_url(),
        title=f"Manage the {order}",
        intro=f"It is in place {waiting.index(order) + 1} of the queue." if order in waiting else "",
        button="Apply",
        back=Link("The order", order.get_absolute_url()),
    )
