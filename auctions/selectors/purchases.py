"""A lot after its sale: the units that came from it, and their guarantee (F10)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.db.models import QuerySet, Sum

from auctions.models import Auction, Delivery, Entry, Lot
from auctions.rules.guarantee import WEEKS, Guarantee, armament
from auctions.rules.moves import Action
from campaign.core.registry import Panel, PreviewItem
from campaign.designs.sheet import Part
from campaign.models import Army, Battle, Campaign, Membership, Unit

_RELATED = ("lot__auction__battle", "lot__buyer__army", "unit__design", "unit__pilot")


@dataclass(frozen=True)
class Purchase:
    lot: Lot
    buyer: Army
    price: int
    units: list[Unit]  # Those that have left play or changed hands too.
    guarantee: Guarantee | None

    @property
    def kept(self) -> list[Unit]:
        return [unit for unit in self.units if not unit.fate and unit.army_id == self.buyer.pk]

    @property
    def price_was_reversed(self) -> bool:
        """The GM has given it back from the ledger, so a return pays nothing."""
        return self.lot.entries.filter(action=Action.PAY, payment__reversal__isnull=False).exists()

    @property
    def why_not_returnable(self) -> str | None:
        if self.lot.is_returned:
            return "it has been returned already"
        return self.guarantee.obstacle if self.guarantee else "it was sold with no guarantee"

    @property
    def fittings(self) -> dict[Part, int]:
        return dict(sum((armament(unit.machine) for unit in self.kept), Counter[Part]()))


def of_lot(campaign: Campaign, lot: Lot) -> Purchase | None:
    """None unless the lot stands sold."""
    return _read(campaign, Delivery.objects.filter(lot=lot))


def paid_back_for_returns(auction: Auction) -> dict[int, int]:
    """By the bidder's id."""
    payments = Entry.objects.filter(lot__auction=auction, lot__is_returned=True, action=Action.PAY)
    totals = payments.values_list("bidder").annotate(total=Sum("payment__refunded_by__amount", default=0))
    return dict(totals.order_by())


def unit_panel(member: Membership, unit: Unit) -> Panel | None:
    if unit.origin != Unit.Origin.FIXERS:
        return None
    purchase = _read(member.campaign, Delivery.objects.filter(lot__deliveries__unit=unit))
    return Panel("auctions/guarantee_panel.html", {"purchase": purchase}) if purchase else None


def ending_guarantees(campaign: Campaign) -> Iterator[PreviewItem]:
    last_chance = Delivery.objects.filter(campaign=campaign, week=campaign.week - WEEKS)
    for lot, deliveries in groupby(
        last_chance.select_related(*_RELATED).order_by("lot_id"), lambda each: each.lot
    ):
        purchase = _purchase(campaign, list(deliveries))
        if purchase and purchase.guarantee and not purchase.guarantee.why_lapsed:
            yield PreviewItem(f"The guarantee on {lot} will run out.", purchase.buyer)


def _read(campaign: Campaign, rows: QuerySet[Delivery]) -> Purchase | None:
    return _purchase(campaign, list(rows.select_related(*_RELATED)))


def _purchase(campaign: Campaign, deliveries: Sequence[Delivery]) -> Purchase | None:
    if not deliveries or (lot := deliveries[0].lot).buyer is None or lot.price is None:
        return None
    units, battle = [delivery.unit for delivery in deliveries], lot.auction.battle
    # A unit that has changed hands may now bear a name that only a hidden army knows.
    names = {unit: unit.name if unit.army_id == lot.buyer.army_id else lot.vehicle for unit in units}
    guarantee = Guarantee(
        week=campaign.week,
        sold_week=deliveries[0].week,
        battle=battle.name if battle else None,
        battle_is_over=battle is not None and battle.status in (Battle.Status.OVER, Battle.Status.CALLED_OFF),
        voided_by=next((f"{names[u]} was {use}" for u in units if (use := u.first_use or u.fate)), None),
        held_up_by=next((f"{names[u]} is {u.occupation}" for u in units if u.occupation), None),
    )
    return Purchase(lot, lot.buyer.army, lot.price, units, guarantee if lot.auction.has_guarantee else None)
