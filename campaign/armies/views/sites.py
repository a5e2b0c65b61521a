from django.http import HttpRequest, HttpResponse

from campaign.armies.forms.sites import SiteForm
from campaign.armies.selectors import armies
from campaign.armies.services import sites
from campaign.market.selectors import market
from campaign.models import Membership, Site
from campaign.web.access import find, gm_view, member_view
from campaign.web.pages import Link, page, url
from campaign.web.submitting import form_page, posted


def _back(member: Membership) -> Link:
    return Link("Sites", url(member, "campaign:sites"))


@member_view
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    return page(request, member, "campaign/armies/sites.html", sites=armies.sites(member.campaign))


@gm_view
def add(request: HttpRequest, member: Membership) -> HttpResponse:
    form = SiteForm(posted(request), initial={"travel_weeks": market.outreach(member.campaign).travel_weeks})
    return form_page(
        request,
        member,
        form,
        sites.add,
        then=_back(member).url,
        title="Add a site",
        intro=(
            "A site is a place where armies fight and make repairs. "
            "Its facility and conditions decide how hard the repair rolls are."
        ),
        button="Add the site",
        back=_back(member),
    )


@gm_view
def edit(request: HttpRequest, member: Membership, site_id: int) -> HttpResponse:
    site = find(member, Site, site_id)
    form = SiteForm(posted(request), row=site)
    return form_page(
        request,
        member,
        form,
        sites.edit.given(site=site),
        then=_back(member).url,
        title=site.name,
        button="Save the site",
        back=_back(member),
    )
