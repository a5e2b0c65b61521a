"""Keeping the seats of open auctions true when an army or a faction changes under them."""

from collections.abc import Collection

from django.db.models import Q

from auctions.models import Auction, Bidder, Lot, StandingOrders
from campaign.core.boundary import Act
from campaign.models import Army, Faction
from campaign.rules.refusal import Refusal


def _require_not_bidding(army: Army) -> None:
    """F7: each seat knows its enemies from the start, and a hidden army in the battle is one of them."""
    involved = Q(bidders__army=army) | Q(battle__combatants__army=army)
    if auction := Auction.objects.filter(involved, stage__in=Auction.OPEN).first():
        raise Refusal(
            f"{army} cannot change its faction during {auction}, since that decides who can use each lot. "
            "Wait until the auction is over, or cancel it, change the faction and open a new one."
        )


def follow_army(act: Act, army: Army, changed: Collection[str]) -> None:
    if "faction" in changed:
        _require_not_bidding(army)
    seats = Bidder.objects.filter(army=army, auction__stage__in=Auction.OPEN)
    if army.is_hidden and (seat := seats.first()):
        raise Refusal(
            f"{army} is bidding in {seat.auction}, where everyone can see it. Hide it after the auction."
        )
    # Or they would wake again if the army were handed back.
    StandingOrders.objects.filter(bidder__in=seats).exclude(player=army.player).delete()


def follow_faction(act: Act, faction: Faction, old_name: str) -> None:
    """F7 compares names, and a lot that is still hidden will be shown under the new one."""
    in_play = {"campaign": act.campaign, "auction__stage__in": Auction.OPEN}
    Lot.objects.filter(**in_play, faction=old_name).update(faction=faction.name)
    for bidder in Bidder.objects.filter(**in_play):
        bidder.faction, *bidder.enemies = (
            faction.name if name == old_name else name for name in (bidder.faction, *bidder.enemies)
        )
        bidder.save(update_fields=["faction", "enemies"])
