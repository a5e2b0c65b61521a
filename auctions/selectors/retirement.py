from collections.abc import Iterator

from auctions.models import Auction
from campaign.core.registry import Obstacle
from campaign.models import Army, Site
from campaign.models.base import InCampaign


def open_auctions(row: InCampaign) -> Iterator[Obstacle]:
    """Those that an army is bidding in, or that deliver to a site."""
    if isinstance(row, Army | Site):
        involving = {"bidders__army" if isinstance(row, Army) else "site": row}
        for auction in Auction.objects.filter(**involving, stage__in=Auction.OPEN):
            yield Obstacle(f"{auction} is still open. Finish it or cancel it.", auction.get_absolute_url())
