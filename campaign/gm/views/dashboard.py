"""The GM's pages."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign.armies.selectors import armies
from campaign.armies.selectors.readiness import readiness
from campaign.core import registry
from campaign.core.commands import run
from campaign.gm.forms.campaigns import HouseRulesForm, ScheduleForm, StartingWeekForm, WelcomeForm
from campaign.gm.selectors.starting_week import is_still_open
from campaign.gm.selectors.weeks import NextAdvance, next_advance
from campaign.gm.services import campaigns, weeks
from campaign.gm.services.starting_week import TOO_LATE, set_starting_week
from campaign.history.selectors import records
from campaign.home.selectors import waiting
from campaign.home.services import sample
from campaign.models import Membership
from campaign.rules.refusal import Refusal
from campaign.web.access import gm_view
from campaign.web.kept_pages import kept_page
from campaign.web.pages import Link, live_page, url
from campaign.web.submitting import form_page, posted


def _back(member: Membership) -> Link:
    return Link("GM dashboard", url(member, "campaign:dashboard"))


@gm_view
@kept_page(coming=next_advance)
def dashboard(request: HttpRequest, member: Membership, coming: NextAdvance | None) -> HttpResponse:
    return live_page(
        request,
        member,
        "campaign/gm/dashboard.html",
        next_advance=coming,
        waiting=waiting.everything(member.campaign, with_chores=False),
        cards=readiness(armies.in_sight_of(member)),
        trips=armies.listed_trips(member.campaign),
        may_set_the_week=is_still_open(member.campaign),
        panels=registry.panels_for(member, member.campaign),
        events=records.lately(member),
    )


@gm_view
def schedule(request: HttpRequest, member: Membership) -> HttpResponse:
    form = ScheduleForm(posted(request), row=member.campaign)
    return form_page(
        request,
        member,
        form,
        weeks.set_schedule,
        then=_back(member).url,
        title="Schedule",
        intro=(
            "The week can advance automatically at a set time. "
            "If the server is off at that time, the campaign advances by one week when it starts again."
        ),
        button="Save the schedule",
        back=_back(member),
    )


@gm_view
def welcome(request: HttpRequest, member: Membership) -> HttpResponse:
    return form_page(
        request,
        member,
        WelcomeForm(posted(request), row=member.campaign),
        campaigns.write_welcome,
        then=member.campaign.get_absolute_url(),
        title="Welcome your players",
        button="Save the welcome",
        back=_back(member),
    )


@gm_view
def starting_week(request: HttpRequest, member: Membership) -> HttpResponse:
    if request.method == "GET" and not is_still_open(member.campaign):
        messages.info(request, TOO_LATE)
        return redirect(_back(member).url)
    return form_page(
        request,
        member,
        StartingWeekForm(posted(request), initial={"week": member.campaign.week}),
        set_starting_week,
        then=_back(member).url,
        title="Starting week",
        intro=(
            "If you were already playing before Stormcrow, enter the week that you have reached. "
            "Only the number changes. Do this before you advance the week or start a battle, trip, "
            "contract, auction or workshop order."
        ),
        button="Set the week",
        back=_back(member),
    )


@gm_view
def house_rules(request: HttpRequest, member: Membership) -> HttpResponse:
    form = HouseRulesForm(posted(request), row=member.campaign)
    return form_page(
        request,
        member,
        form,
        campaigns.change_house_rules,
        then=request.path,
        template="campaign/gm/house_rules.html",
        title="House rules",
        intro=(
            "You can change these at any time, and everyone sees the change in the log. "
            "Auctions and factory orders that have already started keep the old rules."
        ),
        back=_back(member),
    )


@require_POST
@gm_view
def delete_sample(request: HttpRequest, member: Membership) -> HttpResponse:
    try:
        run(member, sample.delete, key=None)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, "The sample campaign was deleted.")
    return redirect("welcome")
