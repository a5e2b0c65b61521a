from django.http import HttpRequest, HttpResponse

from campaign.models import Invitation, Membership
from campaign.selectors import armies, people
from campaign.services import people as services
from campaign.views.access import find, gm_view, member_view
from campaign.views.pages import live_page, url
from campaign.views.submitting import perform


@member_view
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    everyone = list(armies.visible_to(member))
    invitations = people.open_invitations(member.campaign) if member.is_gm else ()
    links = [(each, request.build_absolute_uri(each.get_absolute_url())) for each in invitations]
    links_back = {each.stand_in_id: link for each, link in links}
    return live_page(
        request,
        member,
        "campaign/people.html",
        members=[
            (each, list(filter(each.plays, everyone)), links_back.get(each.user_id))
            for each in people.members(member.campaign)
        ],
        invitations=[(each, link) for each, link in links if not each.stand_in_id],
    )


@gm_view
def invite(request: HttpRequest, member: Membership) -> HttpResponse:
    as_gm = "as_gm" in request.POST
    return perform(
        request, member, lambda act: services.invite(act, as_gm=as_gm), then=url(member, "campaign:people")
    )


@gm_view
def invite_back(request: HttpRequest, member: Membership, membership_id: int) -> HttpResponse:
    absent = find(member, Membership, membership_id)
    return perform(
        request,
        member,
        lambda act: services.invite_back(act, member=absent),
        then=url(member, "campaign:people"),
    )


@gm_view
def revoke(request: HttpRequest, member: Membership, invitation_id: int) -> HttpResponse:
    invitation = find(member, Invitation, invitation_id)
    return perform(
        request,
        member,
        lambda act: services.revoke(act, invitation=invitation),
        then=url(member, "campaign:people"),
    )
