"""The parts of the room that are the same for everybody. Each is drawn once for each version."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.http import Http404
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from auctions.rules.sale import Sale
from auctions.selectors import table
from auctions.selectors.auction_state import AuctionState, public_state
from auctions.views import bid_history, table_board
from campaign.core.per_version import per_version
from campaign.designs.machine import Machine
from campaign.models import Campaign


@dataclass(frozen=True)
class SharedRoom:
    state: AuctionState
    sale: Sale | None
    context: Mapping[str, Any]


def find_public_state(campaign: Campaign, auction_id: int) -> AuctionState:
    if state := public_state(campaign, auction_id):
        return state
    raise Http404


@per_version
def shared_room(campaign: Campaign, auction_id: int) -> SharedRoom:
    state = find_public_state(campaign, auction_id)
    lot = state.on_the_block
    sale = state.sale(lot) if lot else None
    sheet = lot.design.sheet if lot and lot.design else None
    results = state.results
    context = {
        "state": state,
        "auction": state.auction,
        "lot": lot,
        "sale": sale,
        "situation": state.situation,
        "leader": state.bidders[sale.leader] if sale and sale.leader is not None else None,
        "last_result": results[-1] if results else None,
    }

    def draw(part: str, **more: object) -> SafeString:
        return render_to_string(f"auctions/parts/{part}.html", {"campaign": campaign, **context, **more})

    entries = state.entries[lot] if lot else []
    drawn = {
        "lot_on_offer": lot and draw("lot_on_offer", machine=sheet and Machine(sheet)),
        "ladder": entries and bid_history.draw(entries),
        "results": [
            (result, draw("result", result=result), result.top_bid and bid_history.draw(result.entries))
            for result in results
        ],
        "how_bidding_works": draw("how_bidding_works"),
        "treasuries": draw("treasuries"),
        "coming": draw("coming"),
        "board": table_board.draw(table.names(campaign), state.lots, lit=lot),
    }
    return SharedRoom(state, sale, context | drawn)
