from django.http import HttpRequest, HttpResponse

from campaign.armies.selectors import armies
from campaign.models import Membership
from campaign.web.access import member_view
from campaign.web.pages import live_page, paged
from workshop.selectors import drafts, queue, repairs
from workshop.views import queue_chart

RECENT_ORDERS = 10


@member_view
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    commanded = armies.own_first(member)
    needs = repairs.needs_by_army(repairs.in_need(member.campaign).filter(army__in=commanded))
    return live_page(
        request,
        member,
        "workshop/index.html",
        commanded=commanded,
        chart=queue_chart.draw(queue.current(member), week=member.campaign.week),
        drafts=drafts.of(commanded),
        needs=[needs[army] for army in commanded if army in needs],
        rows=paged(request, repairs.orders(member), size=RECENT_ORDERS),
    )
