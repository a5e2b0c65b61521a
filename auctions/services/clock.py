"""A turn's deadline. It is kept on the auction and as due work, so it outlasts the process."""

from zoneinfo import ZoneInfo

from auctions.models import Auction
from auctions.selectors.floor import Floor
from campaign.services import scheduling
from campaign.services.boundary import Act


def start_turn(auction: Auction) -> None:
    """Every open page is now out of date, and the next `wind` gives the turn its full time."""
    auction.turn_number += 1
    auction.deadline = None
    auction.save(update_fields=["turn_number", "deadline"])


def wind(act: Act, floor: Floor) -> None:
    """The clock runs only while an army is being waited for. A turn that has a deadline keeps it."""
    auction = floor.auction
    if auction.is_paused or act.campaign.is_archived or not floor.awaited:
        auction.deadline = None
    elif auction.deadline is None:
        auction.deadline = auction.clock.deadline(act.now, ZoneInfo(auction.time_zone))
    auction.save(update_fields=["deadline"])
    if auction.deadline:
        scheduling.schedule(act, Auction.DUE_KIND, auction.pk, at=auction.deadline)
    else:
        scheduling.unschedule(act, Auction.DUE_KIND, auction.pk)
