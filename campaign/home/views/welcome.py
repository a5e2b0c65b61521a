"""The pages outside any campaign."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaign.gm.services import campaigns
from campaign.home.forms import LoadForm, StartForm
from campaign.home.selectors import waiting
from campaign.hosting import options, owner
from campaign.models import Campaign
from campaign.people.selectors import people
from campaign.people.views.accounts import may_sign_up
from campaign.rules.refusal import Refusal
from campaign.transfer.services import campaign_file
from campaign.web import guest_sessions
from campaign.web.access import signed_in_user
from campaign.web.pages import Link
from campaign.web.submitting import one_time_key, posted


def welcome(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return _front_page(request)
    seats = [(member, waiting.on(member)) for member in people.memberships_of(signed_in_user(request))]
    return render(
        request,
        "campaign/home/welcome.html",
        {"seats": seats, "owns_server": request.user == owner.account()},
    )


def _front_page(request: HttpRequest) -> HttpResponse:
    context = {
        "may_sign_up": may_sign_up(request),
        "offers_samples": options.offers_samples(),
        "samples_held": [guest.campaign for guest in guest_sessions.all_guests(request) if guest.is_visitor],
    }
    return render(request, "campaign/home/front_page.html", context)


@login_required
def start_campaign(request: HttpRequest) -> HttpResponse:
    form = StartForm(posted(request))
    context = {
        "form": form,
        "title": "Start a campaign",
        "button": "Start the campaign",
        "back": Link("Campaigns", reverse("welcome")),
    }
    if campaign := _made(request, form, campaigns.start):
        return redirect(campaign)
    return render(request, "form_page.html", context)


@login_required
def load_campaign(request: HttpRequest) -> HttpResponse:
    form = LoadForm(posted(request), request.FILES or None)
    if campaign := _made(request, form, campaign_file.load):
        messages.success(request, f"{campaign} was loaded. Send each player the link beside their name.")
        return redirect("campaign:people", campaign.pk)
    context = {
        "form": form,
        "title": "Load a campaign",
        "intro": "You take the place of the GM who downloaded it, and get a link to invite each player back. "
        "A long campaign can take a minute to load.",
        "button": "Load the campaign",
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
