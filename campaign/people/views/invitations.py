"""Invitation links: a GM makes and revokes them, and a newcomer follows one."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaign.armies.forms.armies import OwnArmyForm
from campaign.models import Army, Invitation, Membership, User
from campaign.people.forms.people import InvitationForm
from campaign.people.selectors import people
from campaign.people.services import invitations as services
from campaign.people.views.accounts import INVITATION_IN_SESSION
from campaign.people.views.people import back_to_people, people_page
from campaign.web.access import find, gm_view
from campaign.web.submitting import perform, posted, submit


@gm_view
def invite(request: HttpRequest, member: Membership) -> HttpResponse:
    form, as_gm = InvitationForm(posted(request)), "as_gm" in request.POST
    return submit(
        request,
        member,
        form,
        services.invite.given(as_gm=as_gm),
        then=back_to_people(member).url,
    ) or people_page(request, member, form)


@gm_view
def invite_back(request: HttpRequest, member: Membership, membership_id: int) -> HttpResponse:
    absent = find(member, Membership, membership_id)
    return perform(
        request, member, services.invite_back.given(member=absent), then=back_to_people(member).url
    )


@gm_view
def invite_to_army(request: HttpRequest, member: Membership, army_id: int) -> HttpResponse:
    army = find(member, Army, army_id)
    return perform(request, member, services.invite_to_army.given(army=army), then=back_to_people(member).url)


@gm_view
def revoke(request: HttpRequest, member: Membership, invitation_id: int) -> HttpResponse:
    invitation = find(member, Invitation, invitation_id)
    return perform(
        request,
        member,
        services.revoke.given(invitation=invitation),
        then=back_to_people(member).url,
    )


def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = people.invitation(token)
    if invitation is None:
        return _turn_away(request, "The link may be incomplete. Ask the GM to send it again.")
    campaign = invitation.campaign
    user = request.user if isinstance(request.user, User) else None
    member = people.membership(user, campaign) if user else None
    if member and _has_nothing_to_gain(member, invitation):
        return redirect(campaign)
    if why_not := people.why_not_invited(user, invitation, is_member=member is not None):
        return _turn_away(request, why_not)
    if user is None:
        request.session[INVITATION_IN_SESSION] = token
        request.session["invited_to"] = campaign.name
        return redirect(reverse("account_signup", query={"next": request.path}))
    form = OwnArmyForm(posted(request), campaign=campaign)
    form.fields["name"].required = False
    done = submit(
        request,
        Membership(campaign=campaign, user=user),
        form,
        services.join.given(invitation=invitation),
        then=campaign.get_absolute_url(),
    )
    return done or render(request, "campaign/people/join.html", {"form": form, "invitation": invitation})


def _has_nothing_to_gain(member: Membership, invitation: Invitation) -> bool:
    if not invitation.is_open:
        return True
    return not (invitation.stand_in or invitation.army) and (member.is_gm or not invitation.as_gm)


def _turn_away(request: HttpRequest, why: str) -> HttpResponse:
    return render(request, "campaign/people/invitation_gone.html", {"why": why}, status=HTTPStatus.NOT_FOUND)
