"""The live room. Each form posts to its own address, and a refused one comes back inside the room."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone

from auctions.forms.quick import AgreementForm
from auctions.forms.room import CallForm, MoveForm, RollOffForm, RulingForm
from auctions.forms.table import NormalCostsForm
from auctions.models import Auction
from auctions.rules.cautions import Caution, heeding, is_heeded
from auctions.rules.moves import Action
from auctions.selectors import quick, reopening
from auctions.selectors.auction_state import AuctionState, state_of
from auctions.services import opening, selling, timeouts
from auctions.services import quick as quick_services
from auctions.services.table import state_normal_costs
from auctions.views.bid_controls import bid_controls, moves_next, order_sheets
from auctions.views.seat_links import seat_of
from auctions.views.shared_room import find_public_state, shared_room
from campaign.core.commands import Command
from campaign.models import Campaign, Membership
from campaign.web.access import find, gm_view, guest_view, member_view
from campaign.web.pages import back_to, live_page, page
from campaign.web.submitting import posted, submit


def find_state(member: Membership, auction_id: int) -> AuctionState:
    return state_of(find(member, Auction.objects.select_related("battle", "site"), auction_id))


def _room(request: HttpRequest, member: Membership, auction_id: int, **refused: Any) -> HttpResponse:
    shared = shared_room(member.campaign, auction_id)
    state, sale, seat = shared.state, shared.sale, seat_of(request, member)
    if seat and not state.auction.is_open:
        return redirect("auctions:summary", member.campaign_id, auction_id)
    costs_form = (
        _agreement_form(None, member, state) if seat else NormalCostsForm(None, designs=state.unpriced)
    )
    deadline = state.auction.deadline
    return live_page(
        request,
        member,
        "auctions/room.html",
        **shared.context,
        live_url=state.auction.get_absolute_url(),
        is_urgent=moves_next(member, state, sale),
        seat=seat,
        bid_controls=bid_controls(member, state, sale),
        order_sheets=[] if seat and seat.game.is_on_one_device else order_sheets(member, state),
        is_own_turn=not state.auction.is_paused and any(member.plays(each.army) for each in state.awaited),
        seconds_left=int((deadline - timezone.now()).total_seconds()) if deadline else None,
        may_reopen=member.is_gm and not state.auction.is_open and reopening.can_reopen_a_lot(state),
        **{"costs_form": costs_form, "ruling_form": RulingForm(None)} | refused,
    )


def answer(
    request: HttpRequest,
    member: Membership,
    auction: Auction,
    form: forms.Form,
    command: Command[..., None],
    shown_as: str = "form",
) -> HttpResponse:
    room_url = auction.get_absolute_url()
    if request.method != "POST":
        return redirect(room_url)
    if done := submit(request, member, form, command, then=room_url, quiet=True):
        return done
    if auction.is_overdue(timezone.now()):
        # A late move is shown what happened in its place, even while no worker is running.
        timeouts.sweep(auction.campaign_id, auction.pk)
    member.campaign = get_object_or_404(Campaign, pk=member.campaign_id)  # Another move may have come first.
    return _room(request, member, auction.pk, **{shown_as: form})


@guest_view
def room(request: HttpRequest, member: Membership, auction_id: int) -> HttpResponse:
    return _room(request, member, auction_id)


@guest_view
def call(request: HttpRequest, member: Membership, auction_id: int) -> HttpResponse:
    state = find_public_state(member.campaign, auction_id)
    auction, form = state.auction, CallForm(posted(request), state=state)
    return answer(request, member, auction, form, opening.call.given(auction=auction))


@member_view
def roll_off(request: HttpRequest, member: Membership, auction_id: int) -> HttpResponse:
    state = find_public_state(member.campaign, auction_id)
    auction, form = state.auction, RollOffForm(posted(request), state=state)
    return answer(request, member, auction, form, opening.roll_off.given(auction=auction))


@guest_view
def move(request: HttpRequest, member: Membership, auction_id: int) -> HttpResponse:
    state = find_public_state(member.campaign, auction_id)
    auction, form = state.auction, MoveForm(posted(request), state=state)
    if warnings := _unheeded(member, state, form):
        return page(
            request,
            member,
            "auctions/confirm_bid.html",
            title=f"Bid {member.campaign.money(form.cleaned_data['amount'])} for {state.on_the_block}?",
            back=back_to(auction),
            bid=form.cleaned_data,
            cautions=warnings,
            heeded=heeding(warnings),
        )
    return answer(request, member, auction, form, selling.move.given(auction=auction))


def _unheeded(member: Membership, state: AuctionState, form: MoveForm) -> list[Caution]:
    """A bid's warnings, if its sender has yet to see any of them."""
    if not form.is_valid() or form.cleaned_data["move"] is not Action.BID:
        return []
    sent = form.cleaned_data
    bidder = state.bidder(sent["army"])
    if not (bidder and member.commands(bidder.army)):
        return []
    warnings = state.cautions_on_bid(bidder, sent["amount"], sent["turn_number"])
    return [] if is_heeded(warnings, sent["heeded"]) else warnings


@gm_view
def give_costs(request: HttpRequest, member: Membership, auction_id: int) -> HttpResponse:
    state = find_state(member, auction_id)
    form = NormalCostsForm(posted(request), designs=state.unpriced)
    return answer(request, member, state.auction, form, state_normal_costs, "costs_form")


def _agreement_form(data: QueryDict | None, member: Membership, state: AuctionState) -> AgreementForm:
    proposals = quick.proposals(member.campaign)
    return AgreementForm(data, designs=state.on_offer, proposals=proposals, player_id=member.user_id)


@guest_view
def agree_costs(request: HttpRequest, member: Membership, auction_id: int) -> HttpResponse:
    if not member.campaign.is_quick:
        raise Http404
    state = find_state(member, auction_id)
    form = _agreement_form(posted(request), member, state)
    return answer(request, member, state.auction, form, quick_services.agree_costs, "costs_form")
