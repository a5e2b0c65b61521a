from django.http import HttpRequest, HttpResponse

from campaign.forms.records import LogFilterForm
from campaign.models import Membership
from campaign.registry import extensions
from campaign.selectors import records
from campaign.selectors.audit import check_dice
from campaign.services import campaigns
from campaign.views.access import gm_view, guest_view, member_view
from campaign.views.pages import live_page, page, paged, url
from campaign.views.submitting import perform


@member_view
def log(request: HttpRequest, member: Membership) -> HttpResponse:
    form = LogFilterForm(request.GET, member=member)
    rows = paged(request, records.events_about(member, **form.cleaned_data)) if form.is_valid() else None
    return live_page(request, member, "campaign/log.html", form=form, rows=rows)


@guest_view
def dice(request: HttpRequest, member: Membership) -> HttpResponse:
    campaign = member.campaign
    return live_page(
        request,
        member,
        "campaign/dice.html",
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
    is_quick = member.campaign.is_quick
    chapters = (each.quick_rules_template if is_quick else each.rules_template for each in extensions())
    return page(request, member, "campaign/rules.html", chapters=list(filter(None, chapters)))
