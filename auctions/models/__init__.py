"""The auctions' tables."""

from auctions.models.auctions import Auction, Bidder, StandingOrders
from auctions.models.lots import Delivery, Entry, Lot
from auctions.models.quick import ProposedCost, QuickAuction
from auctions.models.stock import Cell, Wreck

__all__ = [
    "Auction",
    "Bidder",
    "Cell",
    "Delivery",
    "Entry",
    "Lot",
    "ProposedCost",
    "QuickAuction",
    "StandingOrders",
    "Wreck",
]
