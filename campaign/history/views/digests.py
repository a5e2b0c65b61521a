from django.http import Http404, HttpRequest, HttpResponse

from campaign.history.selectors import digests
from campaign.models import Membership
from campaign.web.access import member_view
from campaign.web.pages import live_page


@member_view
def digest(request: HttpRequest, member: Membership, week: int | None = None) -> HttpResponse:
    """The last week to have ended, unless another is named. The present one is shown as far as it has got."""
    campaign = member.campaign
    weeks = campaign.weeks
    if week is None:
        week = max(campaign.week - 1, campaign.first_week)
    elif week not in weeks:
        raise Http404
    told = digests.digest(campaign, week, with_hidden=member.is_gm)
    return live_page(request, member, "campaign/history/digest.html", digest=told, weeks=weeks)
