"""Starting a quick auction, and taking a seat in one."""

from http import HTTPStatus

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from auctions.forms.quick import QuickForm
from auctions.models import QuickAuction
from auctions.selectors import quick
from auctions.services import quick as services
from auctions.views.seat_links import LinkPurpose, guest_named
from campaign.models import Membership
from campaign.people.views.accounts import may_sign_up
from campaign.rules.refusal import Refusal
from campaign.web import guest_sessions
from campaign.web.access import guest_view
from campaign.web.pages import Link
from campaign.web.submitting import one_time_key, perform, posted, submit


def may_start(request: HttpRequest) -> bool:
    """Whoever could make an account here need not. To anyone else, a private server stays private."""
    return request.user.is_authenticated or may_sign_up(request)


def start(request: HttpRequest) -> HttpResponse:
    if not may_start(request):
        return redirect_to_login(request.path)
    form = QuickForm(posted(request))
    if form.is_valid():
        try:
            host, rival = form.sides()
            game = services.start(
                host=host, rival=rival, on_one_device="one_device" in request.POST, key=one_time_key(request)
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            guest_sessions.remember(request, Membership(campaign=game.campaign, user=game.host.player))
            return redirect(game.auction)
    context = {
        "form": form,
        "title": "Quick auction",
        "intro": "Bid against your rival for repaired vehicles before one game of StarMarines. "
        "Your rival needs no account.",
        "back": Link("Stormcrow", reverse("welcome")),
        "days": QuickAuction.LIFE.days,
    }
    return render(request, "auctions/quick/start.html", context)


def join(request: HttpRequest, token: str) -> HttpResponse:
    """Taking the seat is a button, since chat apps open every link to preview it."""
    guest = guest_named(token, LinkPurpose.JOIN)
    if guest is None or (game := quick.of(guest.campaign)) is None:
        return _dead_link(request)
    if guest_sessions.guest_in(request, guest.campaign_id):
        return redirect(game.auction)
    form = forms.Form(posted(request))
    if done := submit(
        request, guest, form, services.take_rivals_seat, then=game.auction.get_absolute_url(), quiet=True
    ):
        guest_sessions.remember(request, guest)
        return done
    return render(request, "auctions/quick/join.html", {"game": game, "form": form})


def resume(request: HttpRequest, token: str) -> HttpResponse:
    """Moving the seat here is a button too. It ends the session that held it, and uses the link up."""
    guest = guest_named(token, LinkPurpose.RESUME)
    if guest is None or (game := quick.of(guest.campaign)) is None:
        return _dead_link(request)
    if guest_sessions.guest_in(request, guest.campaign_id):
        messages.info(request, "You have already joined the auction in this browser, so nothing was changed.")
        return redirect(game.auction)
    form = forms.Form(posted(request))
    if done := submit(
        request,
        guest,
        form,
        services.move_seat,
        then=game.auction.get_absolute_url(),
        quiet=True,
    ):
        guest_sessions.remember(request, guest)
        return done
    # The browser gets its session now, so that the seat is not lost if the button's answer never arrives.
    request.session.set_test_cookie()
    armies = [army for army in (game.host, game.rival) if army.player == guest.user]
    return render(request, "auctions/quick/resume.html", {"game": game, "form": form, "armies": armies})


def _dead_link(request: HttpRequest) -> HttpResponse:
    context = {"days": QuickAuction.LIFE.days}
    return render(request, "auctions/quick/dead_link.html", context, status=HTTPStatus.NOT_FOUND)


def _room_url(member: Membership) -> str:
    if (game := quick.of(member.campaign)) is None:
        raise Http404
    return game.auction.get_absolute_url()


@guest_view
def to_the_room(request: HttpRequest, member: Membership) -> HttpResponse:
    return redirect(_room_url(member))


@guest_view
def share_device(request: HttpRequest, member: Membership) -> HttpResponse:
    return perform(request, member, services.share_device, then=_room_url(member))


@guest_view
def stop_sharing_device(request: HttpRequest, member: Membership) -> HttpResponse:
    return perform(request, member, services.stop_sharing_device, then=_room_url(member))
