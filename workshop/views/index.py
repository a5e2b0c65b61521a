from django.http import HttpRequest, HttpResponse

from campaign.armies.selectors import armies
from campaign.models import Membership
from campaign.web.access import member_view
from campaign.web.kept_pages import kept_page
from campaign.web.pages import live_page, paged
from workshop.selectors import drafts, queue, repairs
from workshop.views import queue_chart

RECENT_ORDERS = 10


@member_view
@kept_page()
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    commanded = armies.own_first(member)
    needs = repairs.needs_by_army(repairs.in_need_under(member.campaign, member))
    return live_page(
        request,
        member,
        "workshop/index.html",
        commanded=commanded,
        chart=queue_chart.draw(queue.current(member, member.campaign.week), week=member.campaign.week),
        drafts=drafts.under(member) if commanded else [],
        needs=[needs[army] for army in commanded if army in needs],
        rows=paged(request, repairs.orders(member), size=RECENT_ORDERS),
    )
