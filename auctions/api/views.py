from ninja import Query

from auctions.api.schemas import AuctionDetailOut, AuctionOut, MoveIn, OrdersIn, OrdersOut
from auctions.rules.cautions import is_heeded
from auctions.rules.moves import Action
from auctions.selectors import auctions
from auctions.selectors.auction_state import AuctionState
from auctions.services import selling, standing_orders
from auctions.views.room import find_state
from auctions.views.standing_orders import own_bidder
from campaign.api.access import ApiRequest
from campaign.api.errors import ApiError, ErrorCode
from campaign.api.paging import Paged, Paging, page_of
from campaign.api.routing import ApiRouter, ApiWrite
from campaign.api.schemas.common import WarningOut
from campaign.models import Army
from campaign.web.access import commanded_army

router = ApiRouter(tags=["Auctions"])


@router.reads("/auctions", page_of(AuctionOut))
def list_auctions(request: ApiRequest, paging: Query[Paging]) -> Paged[AuctionOut]:
    """Every auction, newest first."""
    every = auctions.with_progress(request.auth.member.campaign).select_related("battle")
    return paging.of(every, AuctionOut.model_validate)


@router.reads("/auctions/{int:auction_id}", AuctionDetailOut)
def get_auction(request: ApiRequest, auction_id: int) -> AuctionDetailOut:
    """One auction as it stands, with its lots and whose turn it is."""
    member = request.auth.member
    return AuctionDetailOut.of(find_state(member, auction_id), member)


@router.writes("/auctions/{int:auction_id}/armies/{int:army_id}/moves", AuctionDetailOut)
def make_move(request: ApiRequest, auction_id: int, army_id: int, body: MoveIn) -> ApiWrite[None]:
    """Bid, pass, pay or refuse, as the army’s player or a GM. The answer is the auction after your move.

    If the auction has moved on since you read it, nothing is done and the error is `out_of_date`.
    A bid that could cost you, such as one above your treasury, is refused with its warnings.
    To make it anyway, send it again with their rules in `accepted_warnings`.
    """
    member = request.auth.member
    state, army = find_state(member, auction_id), commanded_army(member, army_id)
    _require_warnings_accepted(state, army, body)
    move = selling.move.given(
        auction=state.auction,
        army=army,
        lot_number=body.lot_number,
        turn_number=body.turn_number,
        action=Action(body.action),
        amount=body.amount or 0,
    )
    return ApiWrite(move, lambda _: get_auction(request, auction_id))


def _require_warnings_accepted(state: AuctionState, army: Army, move: MoveIn) -> None:
    bidder, lot = state.bidder(army), state.on_the_block
    if not (move.amount and bidder and lot and lot.number == move.lot_number):
        return
    cautions = state.cautions_on_bid(bidder, move.amount, move.turn_number)
    if not is_heeded(cautions, " ".join(move.accepted_warnings)):
        raise ApiError(
            ErrorCode.WARNINGS_NOT_ACCEPTED,
            " ".join(caution.text for caution in cautions),
            field="accepted_warnings",
            warnings=[WarningOut.model_validate(caution) for caution in cautions],
        )


@router.reads("/auctions/{int:auction_id}/armies/{int:army_id}/orders", OrdersOut)
def get_orders(request: ApiRequest, auction_id: int, army_id: int) -> OrdersOut:
    """An army’s secret standing orders, for its player and deputies, or for a GM if it has no player."""
    state = find_state(request.auth.member, auction_id)
    return OrdersOut.of(own_bidder(request.auth.member, state, army_id), state)


@router.writes("/auctions/{int:auction_id}/armies/{int:army_id}/orders", AuctionDetailOut, method="PUT")
def leave_orders(request: ApiRequest, auction_id: int, army_id: int, body: OrdersIn) -> ApiWrite[None]:
    """Replace all of an army’s standing orders. They may bid at once, so the answer is the auction."""
    state = find_state(request.auth.member, auction_id)
    leave = standing_orders.leave.given(
        auction=state.auction,
        army=own_bidder(request.auth.member, state, army_id).army,
        maximums={each.lot_number: each.maximum for each in body.maximums},
        pays_for_maximums=body.pays_for_maximums,
        pays=body.pays_for_any_lot,
        passes_when_short=body.passes_when_short,
        bids_by_itself=body.bids_by_itself,
    )
    return ApiWrite(leave, lambda _: get_auction(request, auction_id))
