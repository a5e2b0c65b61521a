from django.http import HttpRequest, HttpResponse

from campaign.forms.campaigns import AdvanceForm
from campaign.models import Membership
from campaign.selectors import waiting
from campaign.selectors.outlook import outlook
from campaign.selectors.weeks import next_advance, scheduled_advance
from campaign.services import weeks
from campaign.views.access import gm_view
from campaign.views.pages import Link, page, url
from campaign.views.submitting import perform


@gm_view
def advance(request: HttpRequest, member: Membership) -> HttpResponse:
    """Not a live page: one that refreshed itself would offer to end a week that the GM has not looked at."""
    campaign, back = member.campaign, Link("GM dashboard", url(member, "campaign:dashboard"))
    if request.method == "POST":
        form = AdvanceForm(request.POST)
        return perform(
            request,
            member,
            lambda act: weeks.request_advance(
                act,
                from_week=form.cleaned_data["week"],
                replaces_scheduled=form.cleaned_data["replaces_scheduled"],
            ),
            then=back.url,
            form=form,
        )
    return page(
        request,
        member,
        "campaign/advance.html",
        title=f"End week {campaign.week}",
        intro="This is a preview. Nothing has changed yet.",
        back=back,
        outlook=outlook(campaign),
        hanging=waiting.everything(campaign),
        next_advance=next_advance(campaign),
        scheduled=scheduled_advance(campaign),
    )
