"""The GM's page for publishing the campaign and taking it down."""

from django.http import HttpRequest, HttpResponse

from campaign.models import Membership
from campaign.showcase import selectors, services
from campaign.web.access import gm_view, needs_account
from campaign.web.pages import Link, absolute_url, page, url
from campaign.web.submitting import perform


@gm_view
@needs_account
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    published = selectors.public_page_of(member.campaign)
    return page(
        request,
        member,
        "campaign/showcase/publishing.html",
        title="The public page",
        back=Link("GM dashboard", url(member, "campaign:dashboard")),
        published=published,
        address=published and absolute_url(request, published.get_absolute_url()),
    )


@gm_view
def publish(request: HttpRequest, member: Membership) -> HttpResponse:
    return perform(request, member, services.publish, then=url(member, "campaign:publishing"))


@gm_view
def take_down(request: HttpRequest, member: Membership) -> HttpResponse:
    return perform(request, member, services.take_down, then=url(member, "campaign:publishing"))
