"""The People page: who is in the campaign, and changing that."""

from dataclasses import dataclass

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaign.armies.selectors import armies
from campaign.models import Army, Invitation, Membership
from campaign.people.forms.people import InvitationForm, RemovalForm
from campaign.people.selectors import people
from campaign.people.services import people as services
from campaign.rules.words import listed
from campaign.web.access import find, gm_view, member_view, needs_account
from campaign.web.pages import Link, absolute_url, live_page, url
from campaign.web.submitting import form_page, perform, posted


@dataclass(frozen=True)
class ShownLink:
    invitation: Invitation
    name: str
    address: str


@dataclass(frozen=True)
class MemberRow:
    member: Membership
    armies: list[Army]
    came_by: ShownLink | None
    link_back: ShownLink | None


def back_to_people(member: Membership) -> Link:
    return Link("People", url(member, "campaign:people"))


def people_page(request: HttpRequest, member: Membership, form: InvitationForm) -> HttpResponse:
    everyones = list(armies.visible_to(member))
    links = [
        ShownLink(each, f"{each} {number}", absolute_url(request, each.get_absolute_url()))
        for number, each in enumerate(people.invitations(member.campaign) if member.is_gm else (), start=1)
    ]
    came_by = {user.pk: link for link in links for user in link.invitation.used_by.all()}
    open_links = [link for link in links if not link.invitation.why_ended]
    links_back = {link.invitation.stand_in_id: link for link in open_links}
    army_links = {link.invitation.army_id: link for link in open_links}
    return live_page(
        request,
        member,
        "campaign/people/people.html",
        live_url=back_to_people(member).url,
        people=[
            MemberRow(
                each,
                [army for army in everyones if army.player_id == each.user_id],
                came_by.get(each.user_id),
                links_back.get(each.user_id),
            )
            for each in people.members(member.campaign)
        ],
        links=[link for link in open_links if not (link.invitation.stand_in_id or link.invitation.army_id)],
        unclaimed=[
            (army, army_links.get(army.pk)) for army in everyones if member.is_gm and army.awaits_a_player
        ],
        is_last_gm=people.is_last_gm(member),
        form=form,
    )


@member_view
@needs_account
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    return people_page(request, member, InvitationForm())


@gm_view
def set_role(request: HttpRequest, member: Membership, membership_id: int) -> HttpResponse:
    other, is_gm = find(member, Membership, membership_id), request.POST.get("role") == "gm"
    return perform(
        request,
        member,
        services.set_role.given(member=other, is_gm=is_gm),
        then=back_to_people(member).url,
    )


@gm_view
def remove(request: HttpRequest, member: Membership, membership_id: int) -> HttpResponse:
    other, back = find(member, Membership, membership_id), back_to_people(member)
    if other == member:
        return redirect(url(member, "campaign:leave"))
    links = people.invitations(member.campaign).filter(stand_in=None)
    form = RemovalForm(posted(request), has_open_links=any(not each.why_ended for each in links))
    return form_page(
        request,
        member,
        form,
        services.remove.given(member=other),
        then=back.url,
        title=f"Remove {other}",
        intro=f"They will no longer see this campaign. {_what_stays(member, other)}",
        button="Remove them",
        back=back,
    )


@member_view
def leave(request: HttpRequest, member: Membership) -> HttpResponse:
    return form_page(
        request,
        member,
        forms.Form(posted(request)),
        services.leave,
        then=reverse("welcome"),
        title=f"Leave {member.campaign}",
        intro=f"You will need a new invitation to come back. {_what_stays(member, member)}",
        button="Leave the campaign",
        back=back_to_people(member),
    )


def _what_stays(viewer: Membership, leaver: Membership) -> str:
    theirs = listed(armies.visible_to(viewer).filter(player=leaver.user))
    passing = f"The GM takes over {theirs}, with any bids and trade offers. " if theirs else ""
    return f"{passing}The log and the ledgers stay as they are."
