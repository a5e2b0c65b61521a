from typing import Any

from django.http import HttpRequest, HttpResponse

from campaign.armies.forms.armies import AnyArmyForm, ArmyRulingsForm, MoneyForm, OwnArmyForm, RenameArmyForm
from campaign.armies.selectors import armies, lances, running_costs
from campaign.armies.selectors.readiness import readiness
from campaign.armies.selectors.retirement import units_retired_with
from campaign.armies.services import armies as services
from campaign.core import registry
from campaign.gm.forms.corrections import HandOverForm
from campaign.history.selectors import records
from campaign.models import Army, Membership
from campaign.rules.battles.force_value import force_total
from campaign.showcase.selectors import public_page_of
from campaign.web.access import commanded_army, gm_view, member_view, only_or_404
from campaign.web.kept_pages import kept_page
from campaign.web.pages import Link, back_to, live_page, paged, url
from campaign.web.submitting import form_page, posted


def visible_army(member: Membership, army_id: int, *, retired_too: bool = False) -> Army:
    army = only_or_404(
        [each for each in armies.with_id(member, army_id) if retired_too or not each.is_retired]
    )
    army.campaign = member.campaign
    return army


def army_page(request: HttpRequest, member: Membership, army: Army, tab: str, **context: Any) -> HttpResponse:
    template = f"campaign/armies/army_{tab}.html"
    commands = member.commands(army) and not army.is_retired
    return live_page(request, member, template, army=army, tab=tab, commands=commands, **context)


@member_view
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    everyone = sorted(armies.in_sight_of(member), key=lambda army: not member.plays(army))
    return live_page(
        request,
        member,
        "campaign/armies/armies.html",
        cards=readiness(everyone),
        may_found=armies.may_found_army(member),
        published=public_page_of(member.campaign),
    )


@member_view
def found(request: HttpRequest, member: Membership) -> HttpResponse:
    data = posted(request)
    form = AnyArmyForm(data, member=member) if member.is_gm else OwnArmyForm(data, campaign=member.campaign)
    return form_page(
        request,
        member,
        form,
        services.found if member.is_gm else services.found.given(player=member.user),
        then=Army.get_absolute_url,
        title="Create an army",
        intro=f"An army starts with {member.campaign.money(member.campaign.starting_funds)}.",
        button="Create the army",
        back=Link("Armies", url(member, "campaign:armies")),
    )


@member_view
@kept_page()
def roster(request: HttpRequest, member: Membership, army_id: int) -> HttpResponse:
    army = visible_army(member, army_id, retired_too=True)
    if army.is_retired:
        history = paged(request, records.events_about(member, army=army.pk))
        return army_page(request, member, army, "retired", rows=history, units=units_retired_with(army))
    units = armies.whole_roster(army)
    rows = paged(request, units)
    return army_page(
        request,
        member,
        army,
        "roster",
        rows=rows,
        holdings=armies.by_site(rows),
        lances=lances.among(sorted(units, key=lambda unit: unit.pk)).values(),
        deputies=armies.deputies(army),
        total=force_total(unit.bv for unit in units),
        trips=armies.listed_trips_of(member.campaign, army),
        panels=registry.panels_for(member, army),
        recruit=armies.recruit_noun(member.campaign),
    )


@member_view
def stores(request: HttpRequest, member: Membership, army_id: int) -> HttpResponse:
    army = visible_army(member, army_id)
    return army_page(request, member, army, "stores", holdings=armies.stores_by_site(army))


@member_view
def ledger(request: HttpRequest, member: Membership, army_id: int) -> HttpResponse:
    army = visible_army(member, army_id, retired_too=True)
    costs = running_costs.running_costs(member.campaign, [army])[army]
    return army_page(
        request,
        member,
        army,
        "ledger",
        rows=paged(request, armies.ledger(army)),
        running_costs="" if army.is_retired else running_costs.in_words(member.campaign, costs),
    )


@member_view
def edit(request: HttpRequest, member: Membership, army_id: int) -> HttpResponse:
    army = commanded_army(member, army_id)
    form = (ArmyRulingsForm if member.is_gm else RenameArmyForm)(posted(request), row=army)
    return form_page(
        request,
        member,
        form,
        services.edit.given(army=army),
        then=army.get_absolute_url(),
        title="Army settings",
        button="Save",
        back=back_to(army),
    )


@gm_view
def hand_over(request: HttpRequest, member: Membership, army_id: int) -> HttpResponse:
    army = visible_army(member, army_id)
    form = HandOverForm(posted(request), army=army)
    return form_page(
        request,
        member,
        form,
        services.hand_over.given(army=army),
        then=army.get_absolute_url(),
        title=f"Change the player of {army}",
        intro=(
            f"It is now run by {army.player or 'the GM'}. "
            "The new player takes over its bids and draft designs. "
            "Its standing orders for auctions are deleted, so that they stay secret."
        ),
        button="Change the player",
        back=back_to(army),
    )


@member_view
def enter_money(request: HttpRequest, member: Membership, army_id: int) -> HttpResponse:
    army = commanded_army(member, army_id)
    form = MoneyForm(posted(request), is_gm=member.is_gm)
    kind = request.POST.get("kind", "") if member.is_gm else ""
    command = {"grant": services.grant, "deduct": services.deduct}.get(kind, services.spend)
    return form_page(
        request,
        member,
        form,
        command.given(army=army),
        then=url(member, "campaign:ledger", army.pk),
        title="Add or deduct money" if member.is_gm else "Record an expense",
        intro=f"{army} has {member.campaign.money(army.treasury)}.",
        button="Add to the ledger",
        back=back_to(army),
    )
