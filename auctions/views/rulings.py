"""The GM's rulings on an auction. Those made in the room come back to it."""

from django.http import HttpRequest, HttpResponse

from auctions.forms.opening import ClockForm
from auctions.forms.room import RulingForm, TakeBackForm
from auctions.models import Auction, Lot
from auctions.selectors import reopening
from auctions.selectors.auction_state import state_of
from auctions.services import rulings, taking_back
from auctions.views.room import answer, find_state
from campaign.core.commands import Command
from campaign.models import Membership
from campaign.web.access import find, gm_view
from campaign.web.pages import Link, back_to, page
from campaign.web.submitting import form_page, posted, submit


def _rule(
    request: HttpRequest, member: Membership, auction_id: int, form: RulingForm, ruling: Command[..., None]
) -> HttpResponse:
    auction = find(member, Auction, auction_id)
    return answer(request, member, auction, form, ruling.given(auction=auction), "ruling_form")


@gm_view
def pause(request: HttpRequest, member: Membership, auction_id: int) -> HttpResponse:
    return _rule(request, member, auction_id, RulingForm(posted(request), required=False), rulings.pause)


@gm_view
def resume(request: HttpRequest, member: Membership, auction_id: int) -> HttpResponse:
    return _rule(request, member, auction_id, RulingForm(posted(request), required=False), rulings.resume)


@gm_view
def take_back(request: HttpRequest, member: Membership, auction_id: int) -> HttpResponse:
    """Not a live page, so the move that it names cannot change while the GM types a reason."""
    auction, form = find(member, Auction, auction_id), TakeBackForm(posted(request))
    room = auction.get_absolute_url()
    if done := submit(request, member, form, taking_back.take_back.given(auction=auction), then=room):
        return done
    state = find_state(member, auction_id)
    moves = state.moves_to_take_back.items()
    return page(
        request,
        member,
        "auctions/take_back.html",
        title="Take back a move",
        intro="The army gets its turn again, and the auction pauses until you resume it.",
        back=Link(auction.name, room),
        form=form,
        auction=state.auction,
        moves=[(lot, move, reopening.why_lot_cannot_reopen(state, lot)) for lot, move in moves],
    )


@gm_view
def cancel(request: HttpRequest, member: Membership, auction_id: int) -> HttpResponse:
    return _rule(request, member, auction_id, RulingForm(posted(request)), rulings.cancel)


@gm_view
def set_clock(request: HttpRequest, member: Membership, auction_id: int) -> HttpResponse:
    auction = find(member, Auction, auction_id)
    form = ClockForm(posted(request), row=auction)
    return form_page(
        request,
        member,
        form,
        rulings.set_clock.given(auction=auction),
        then=auction.get_absolute_url(),
        title="Change the time limit",
        intro="This changes only this auction, and restarts the current turn. "
        f"Times are in {member.campaign.time_zone}.",
        button="Save the time limit",
        back=back_to(auction),
    )


@gm_view
def void(request: HttpRequest, member: Membership, lot_id: int) -> HttpResponse:
    lot = find(member, Lot.objects.select_related("auction"), lot_id)
    form, room = RulingForm(posted(request)), lot.auction.get_absolute_url()
    return form_page(
        request,
        member,
        form,
        rulings.void.given(lot=lot),
        then=room,
        template="auctions/void.html",
        title=f"Void lot {lot.number}, {lot}",
        intro="Voiding a lot refunds its price and any fines. "
        "You cannot undo it, and the lot is not offered again in this auction.",
        button="Void the lot",
        back=Link(lot.auction.name, room),
        lot=lot,
        payments=state_of(lot.auction).payments(lot),
    )
