"""A campaign's auctions, and what they add to other pages."""

import itertools
from collections.abc import Iterator
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery

from auctions.models import Auction, Bidder, Lot
from auctions.rules.sale import ON_THE_BLOCK, UNSETTLED, Status
from campaign.core.prepared import prepared
from campaign.core.registry import Panel, Waiting
from campaign.models import Battle, Campaign, Membership


def with_progress(campaign: Campaign) -> QuerySet[Auction]:
    auctions = Auction.objects.filter(campaign=campaign).annotate(
        settled=Count("lots", filter=~Q(lots__status__in=UNSETTLED)),
        sold=Count("lots", filter=Q(lots__buyer__isnull=False)),
    )
    return auctions.order_by("-pk")


def battles_to_auction_for(campaign: Campaign) -> QuerySet[Battle]:
    planned = Battle.objects.filter(campaign=campaign, status=Battle.Status.PLANNED)
    return planned.exclude(Exists(Auction.objects.filter(battle=OuterRef("pk"), stage__in=Auction.OPEN)))


def dashboard_panel(member: Membership, campaign: Campaign) -> Panel:
    """An open auction always waits on someone, so the dashboard lists it already."""
    return Panel("auctions/dashboard_panel.html", {})


def battle_panel(member: Membership, battle: Battle) -> Panel | None:
    auctions = list(with_progress(member.campaign).filter(battle=battle))
    is_open = any(auction.is_open for auction in auctions)
    may_open = member.may_rule and battle.is_planned and not is_open
    if not auctions and not may_open:
        return None
    return Panel(
        "auctions/battle_panel.html", {"auctions": auctions, "is_open": is_open, "may_open": may_open}
    )


@prepared
def _awaited_and_first_bidders(campaign: Campaign) -> QuerySet[Any]:
    lots = Lot.objects.filter(auction=OuterRef("auction"))
    on_the_block = lots.filter(status__in=ON_THE_BLOCK)
    return (
        Bidder.objects.filter(
            Q(is_awaited=True) | Q(seat=0), campaign=campaign, auction__stage__in=Auction.OPEN
        )
        .select_related("auction", "army__player")
        .annotate(
            vehicle=Subquery(on_the_block.values("vehicle")),
            status=Subquery(on_the_block.values("status")),
            lacks_costs=Exists(lots.filter(status__in=UNSETTLED, normal_cost=None)),
        )
        .order_by("auction_id", "seat")
    )


def waiting(campaign: Campaign) -> Iterator[Waiting]:
    bidders = _awaited_and_first_bidders(campaign)
    for auction, group in itertools.groupby(bidders, key=lambda bidder: bidder.auction):
        seated, url = list(group), auction.get_absolute_url()
        vehicle, status = seated[0].vehicle, seated[0].status
        text, action = _task(auction, vehicle, status)
        if auction.is_paused:
            yield Waiting(f"{auction} is paused", "Resume it", f"{url}#rulings")
        else:
            for army in (bidder.army for bidder in seated if bidder.is_awaited):
                yield Waiting(text, action, url, army, deadline=auction.deadline, turn=auction.turn_number)
        if status == Status.AWAITING_COST:
            yield Waiting(
                f"The auction is waiting for the normal cost of {vehicle}", "Enter cost", f"{url}#costs"
            )
        elif seated[0].lacks_costs:
            text = f"{auction}: some lots have no normal cost"
            yield Waiting(text, "Enter costs", f"{url}#costs", holds_up_others=False)


def _task(auction: Auction, vehicle: str | None, status: str | None) -> tuple[str, str]:
    if auction.stage == Auction.Stage.CALL:
        return f"{auction}: call odd or even", "Call"
    if auction.stage == Auction.Stage.ROLL_OFF:
        return f"{auction}: roll for the bidding order", "Roll"
    if status == Status.PAYING:
        return f"{auction}: pay for {vehicle}, or refuse", "Pay or refuse"
    return f"{auction}: bid or pass on {vehicle}", "Bid"
