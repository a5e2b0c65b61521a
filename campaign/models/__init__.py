"""Tables and their constraints. Nothing here writes: that is the services' job."""

from campaign.models.api_tokens import ApiToken
from campaign.models.armies import Army, Faction, ForceValue, LedgerEntry
from campaign.models.armouries import Armament
from campaign.models.battles import Battle, Combatant, Fielding, RolledUnit
from campaign.models.campaigns import Campaign
from campaign.models.constructions import Construction
from campaign.models.contracts import Bonus, Contract, ContractGame, Engagement, Expense
from campaign.models.discord import DeferredInteraction, DiscordChannel, DiscordMessage
from campaign.models.library import Design, DesignImport, ItemPrice, Refresh
from campaign.models.market import MarketOffer, Trade, TradeItem
from campaign.models.notices import Notice, Outlet
from campaign.models.people import Deputy, Invitation, Membership
from campaign.models.records import Event, Mention, Receipt, Roll, Seed
from campaign.models.results import Casualty, Kill, OriginalFile, ResultFile
from campaign.models.scheduling import DueWork
from campaign.models.server import ServerOptions
from campaign.models.showcase import Insignia, PublicPage
from campaign.models.sites import Site, Stock, Trip
from campaign.models.units import Pilot, Unit
from campaign.models.users import User

__all__ = [
    "ApiToken",
    "Armament",
    "Army",
    "Battle",
    "Bonus",
    "Campaign",
    "Casualty",
    "Combatant",
    "Construction",
    "Contract",
    "ContractGame",
    "DeferredInteraction",
    "Deputy",
    "Design",
    "DesignImport",
    "DiscordChannel",
    "DiscordMessage",
    "DueWork",
    "Engagement",
    "Event",
    "Expense",
    "Faction",
    "Fielding",
    "ForceValue",
    "Insignia",
    "Invitation",
    "ItemPrice",
    "Kill",
    "LedgerEntry",
    "MarketOffer",
    "Membership",
    "Mention",
    "Notice",
    "OriginalFile",
    "Outlet",
    "Pilot",
    "PublicPage",
    "Receipt",
    "Refresh",
    "ResultFile",
    "Roll",
    "RolledUnit",
    "Seed",
    "ServerOptions",
    "Site",
    "Stock",
    "Trade",
    "TradeItem",
    "Trip",
    "Unit",
    "User",
]
