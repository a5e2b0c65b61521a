from django.http import HttpRequest, HttpResponse

from campaign.armies.selectors import armies
from campaign.core.audit import check_dice
from campaign.gm.services import campaigns
from campaign.history.forms import LogFilterForm
from campaign.history.selectors import records
from campaign.models import Membership
from campaign.web.access import gm_view, guest_view, member_view
from campaign.web.pages import live_page, page, paged, url
from campaign.web.submitting import perform


@member_view
def log(request: HttpRequest, member: Membership) -> HttpResponse:
    form = LogFilterForm(request.GET, member=member)
    rows = paged(request, records.events_about(member, **form.cleaned_data)) if form.is_valid() else None
    return live_page(request, member, "campaign/history/log.html", form=form, rows=rows)


@guest_view
def dice(request: HttpRequest, member: Membership) -> HttpResponse:
    campaign = member.campaign
    return live_page(
        request,
        member,
        "campaign/history/dice.html",
        rows=paged(request, records.rolls(campaign)),
        check=check_dice(campaign),
        commitment=records.sealed_commitment(campaign),
        seeds=records.revealed_seeds(campaign),
    )


@gm_view
def reveal_seed(request: HttpRequest, member: Membership) -> HttpResponse:
    return perform(request, member, campaigns.reveal_seed, then=url(member, "campaign:dice"))


@guest_view
def rules(request: HttpRequest, member: Membership) -> HttpResponse:
    return page(
        request, member, "campaign/home/rules.html", is_mixed=armies.has_mixed_forces(member.campaign)
    )
