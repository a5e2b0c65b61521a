"""F11: the wrecks that the Fixers hold."""

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from auctions.models import Auction, Lot, Wreck
from auctions.rules.sale import Status
from campaign.core.registry import Panel
from campaign.models import Campaign, Membership, Unit

_LOTS = Lot.objects.filter(wreck=OuterRef("pk"))
# Even an unsold lot holds its wreck until the auction ends, or the next lot would be the same one.
_IN_AN_OPEN_AUCTION = Q(auction__stage__in=Auction.OPEN)


def held_by_the_fixers(campaign: Campaign) -> QuerySet[Wreck]:
    """Oldest first. A wreck is here unless a lot of it stands paid for, so nothing has to put one back."""
    paid_for = _LOTS.filter(status__in=(Status.SOLD, Status.FORFEITED), is_returned=False)
    wrecks = Wreck.objects.filter(~Exists(paid_for), campaign=campaign, unit__design__is_supertank=False)
    return wrecks.select_related("unit__design__faction")


def with_their_auctions(campaign: Campaign) -> QuerySet[Wreck]:
    open_lots = _LOTS.filter(_IN_AN_OPEN_AUCTION)
    return held_by_the_fixers(campaign).annotate(auction_name=Subquery(open_lots.values("auction__name")[:1]))


def next_to_offer(campaign: Campaign) -> Wreck | None:
    return held_by_the_fixers(campaign).exclude(Exists(_LOTS.filter(_IN_AN_OPEN_AUCTION))).first()


def unit_panel(member: Membership, unit: Unit) -> Panel | None:
    if unit.origin not in (Unit.Origin.FIXERS, Unit.Origin.SALVAGED):
        return None
    wreck = Wreck.objects.filter(lots__deliveries__unit=unit).select_related("unit").first()
    return Panel("auctions/wreck_panel.html", {"wreck": wreck}) if wreck else None
