"""The pages outside any campaign."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.forms.armies import OwnArmyForm
from campaign.forms.campaigns import LoadForm, SampleForm, StartForm
from campaign.models import Campaign, Invitation, Membership, User
from campaign.registry import extensions
from campaign.rules.refusal import Refusal
from campaign.selectors import people, waiting
from campaign.services import armies, campaigns, moving, sample
from campaign.services import people as people_services
from campaign.services.boundary import Act
from campaign.views.access import signed_in_user
from campaign.views.accounts import INVITATION_IN_SESSION, may_sign_up
from campaign.views.pages import Link
from campaign.views.submitting import one_time_key, posted, submit


def welcome(request: HttpRequest) -> HttpResponse:
    extras = {"extras": [each.welcome_template for each in extensions() if each.welcome_template]}
    if not request.user.is_authenticated:
        return render(request, "campaign/front_door.html", {"may_sign_up": may_sign_up(request)} | extras)
    seats = [(member, waiting.on(member)) for member in people.memberships_of(signed_in_user(request))]
    return render(request, "campaign/welcome.html", {"seats": seats} | extras)


def health(request: HttpRequest) -> HttpResponse:
    people.has_no_accounts()  # Fails if the database does.
    return HttpResponse("ok", content_type="text/plain")


@login_required
def start_campaign(request: HttpRequest) -> HttpResponse:
    form = StartForm(posted(request))
    context = {
        "form": form,
        "title": "Start a campaign",
        "button": "Start it",
        "back": Link("Campaigns", reverse("welcome")),
    }
    if campaign := _made(request, form, campaigns.start):
        return redirect(campaign)
    return render(request, "form_page.html", context)


@login_required
@require_POST
def make_sample(request: HttpRequest) -> HttpResponse:
    if campaign := _made(request, SampleForm(request.POST), sample.make):
        return redirect(campaign)
    messages.error(request, "That page was out of date. Choose a sample again.")
    return redirect("welcome")


@login_required
def load_campaign(request: HttpRequest) -> HttpResponse:
    form = LoadForm(posted(request), request.FILES or None)
    if campaign := _made(request, form, moving.load):
        messages.success(request, f"{campaign} was loaded. Send each player the link beside their name.")
        return redirect("campaign:people", campaign.pk)
    context = {
        "form": form,
        "title": "Load a campaign",
        "intro": "You take the place of the GM who downloaded it, and get a link to invite each player back.",
        "button": "Load it",
        "back": Link("Campaigns", reverse("welcome")),
    }
    return render(request, "form_page.html", context)


def _made(request: HttpRequest, form: forms.Form, create: Callable[..., Campaign]) -> Campaign | None:
    if not form.is_valid():
        return None
    try:
        return create(founder=signed_in_user(request), key=one_time_key(request), **form.cleaned_data)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return None


def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = people.invitation(token)
    if invitation is None or invitation.is_revoked:
        if (
            invitation
            and isinstance(request.user, User)
            and people.membership(request.user, invitation.campaign)
        ):
            return redirect(invitation.campaign)
        return render(request, "campaign/invitation_gone.html", status=404)
    if not request.user.is_authenticated:
        request.session[INVITATION_IN_SESSION] = token
        request.session["invited_to"] = invitation.campaign.name
        return redirect(reverse("account_signup", query={"next": request.path}))
    user, campaign = signed_in_user(request), invitation.campaign
    member = people.membership(user, campaign)
    if member and not invitation.stand_in and (member.is_gm or not invitation.as_gm):
        return redirect(campaign)
    form = OwnArmyForm(posted(request), campaign=campaign)
    form.fields["name"].required = False
    guest = Membership(campaign=campaign, user=user)
    done = submit(
        request,
        guest,
        form,
        lambda act: _accept(act, invitation, form.cleaned_data),
        then=campaign.get_absolute_url(),
    )
    return done or render(request, "campaign/join.html", {"form": form, "invitation": invitation})


def _accept(act: Act, invitation: Invitation, army: dict[str, Any]) -> None:
    people_services.join(act, invitation=invitation)
    if army["name"]:
        armies.found(act, player=act.actor, **army)
