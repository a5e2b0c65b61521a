from collections.abc import Iterator

from auctions.models import Auction, Cell, Lot
from auctions.rules.sale import UNSETTLED
from campaign.core.registry import Obstacle
from campaign.models import Army, Battle, Design, Site


def open_auctions(row: Army | Site) -> Iterator[Obstacle]:
    """Those that an army is bidding in, or that deliver to a site."""
    involving = {"bidders__army" if isinstance(row, Army) else "site": row}
    for auction in Auction.objects.filter(**involving, stage__in=Auction.OPEN):
        yield Obstacle(f"{auction} is still open. Finish it or cancel it.", auction.get_absolute_url())


def auction_before(battle: Battle) -> Iterator[Obstacle]:
    if Auction.objects.filter(battle=battle, stage__in=Auction.OPEN).exists():
        yield Obstacle(f"The auction for {battle} is still open. Finish it, or cancel it from its page.")


def uses_of(design: Design) -> Iterator[Obstacle]:
    """Each completes “It cannot be removed: …”."""
    if cell := Cell.objects.filter(design=design).first():
        place = f"{cell.first_die}-{cell.second_die}"
        yield Obstacle(f"it is in cell {place} of the Fixer table, so change that first")
    if Lot.objects.filter(design=design, status__in=UNSETTLED).exists():
        yield Obstacle("it is on offer in an open auction")
