"""Trying a sample, with an account or without one."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.home.forms import SampleForm
from campaign.home.selectors import waiting
from campaign.home.services import sample, visitors
from campaign.hosting import options
from campaign.models import Membership
from campaign.people.views.accounts import may_sign_up
from campaign.rules.refusal import Refusal
from campaign.web import guest_sessions
from campaign.web.access import member_view, signed_in_user
from campaign.web.pages import page
from campaign.web.submitting import one_time_key


@require_POST
def make(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated and not options.offers_samples():
        return redirect_to_login(reverse("welcome"))
    form = SampleForm(request.POST)
    try:
        if not form.is_valid():
            raise Refusal("That page was out of date. Choose a sample again.")
        key = one_time_key(request)
        if request.user.is_authenticated:
            return redirect(sample.make(founder=signed_in_user(request), key=key, **form.cleaned_data))
        visitor = visitors.make_sample(key=key, **form.cleaned_data)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("welcome")
    guest_sessions.remember(request, visitor)
    return redirect(_first_stop(visitor))


def _first_stop(visitor: Membership) -> str:
    """Their turn at the auction, so that their second click can be a bid."""
    turns = (item.url for item in waiting.on(visitor) if item.turn)
    return next(turns, visitor.campaign.get_absolute_url())


@member_view
def keep(request: HttpRequest, member: Membership) -> HttpResponse:
    """It only explains. Signing in by any way keeps the browser's samples."""
    if not member.is_visitor:
        return redirect(member.campaign)
    return page(
        request,
        member,
        "campaign/home/keep_sample.html",
        may_sign_up=may_sign_up(request),
        life=visitors.LIFE,
    )
