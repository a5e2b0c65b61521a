"""Until a lot is settled, it follows its design's normal cost (F6) and faction (F7)."""

from auctions.models import Auction, Lot
from auctions.rules.moves import Action, Move
from auctions.rules.sale import Status
from auctions.selectors.auction_state import AuctionState, state_of
from auctions.services import selling
from campaign.core.boundary import Act
from campaign.models import Design


def update_open_auctions(act: Act) -> None:
    for auction in Auction.objects.filter(campaign=act.campaign, stage__in=Auction.OPEN):
        auction.campaign = act.campaign
        state = state_of(auction)
        update_lots(act, state)
        selling.run_automatic_moves(act, state)


def update_lots(act: Act, state: AuctionState) -> None:
    for lot in state.unsettled:
        if lot.design:
            _update_faction(lot, lot.design)
            _update_cost(act, state, lot, lot.design)


def _update_faction(lot: Lot, design: Design) -> None:
    if lot.faction != (faction := design.faction_name or ""):
        lot.faction = faction
        lot.save(update_fields=["faction"])


def _update_cost(act: Act, state: AuctionState, lot: Lot, design: Design) -> None:
    old, new = lot.normal_cost, design.normal_cost
    if new is None or new == old:
        return
    if old is not None:
        money = act.campaign.money
        act.log(f"Lot {lot.number}, {lot}: the normal cost was corrected from {old:,} to {money(new)} each.")
    lot.cost_is_made_up = design.price_is_made_up
    if lot.status == Status.COMING:
        lot.normal_cost = new
        lot.save()
    else:
        selling.play(act, state, lot, Move(Action.COST if old is None else Action.CORRECTION, amount=new))
