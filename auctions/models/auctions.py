"""An auction with the terms it was opened on, its seats, and their standing orders."""

from datetime import datetime
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models
from django.urls import reverse

from auctions.rules.clock import Clock
from auctions.rules.standing_orders import Orders, valuation
from auctions.rules.terms import LotGoods, Party
from auctions.rules.turn_order import Call, Totals
from campaign.models import Army, Battle, Site
from campaign.models.base import InCampaign, choices_of
from campaign.models.clocks import TurnClock
from campaign.rules.inputs import NAME_LENGTH

if TYPE_CHECKING:
    from auctions.models.lots import Lot


class Auction(InCampaign, TurnClock):
    DUE_KIND = "turn"

    class Stage(models.TextChoices):
        CALL = "call"
        ROLL_OFF = "roll-off"
        SELLING = "selling"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    OPEN = (Stage.CALL, Stage.ROLL_OFF, Stage.SELLING)

    name = models.CharField(max_length=2 * NAME_LENGTH)
    battle = models.ForeignKey(Battle, models.RESTRICT, null=True, related_name="auctions")
    site = models.ForeignKey(Site, models.RESTRICT, related_name="+")  # Where lots are delivered.
    week = models.PositiveIntegerField()
    step = models.PositiveBigIntegerField()
    reserve_percent = models.PositiveSmallIntegerField(default=0)
    lots_one_at_a_time = models.BooleanField()
    has_guarantee = models.BooleanField()
    lot_dice = models.JSONField()
    stage = models.CharField(max_length=20, choices=Stage)
    # Only ever rises. A move names the one it answers, which is how a stale page is caught.
    turn_number = models.PositiveIntegerField(default=1)
    time_zone = models.CharField(max_length=64)  # That of its quiet hours.
    deadline = models.DateTimeField(null=True)
    is_paused = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("auctions:room", args=[self.campaign_id, self.pk])

    @property
    def is_open(self) -> bool:
        return self.stage in self.OPEN

    @property
    def lot_count(self) -> int:
        """F2."""
        return int(sum(self.lot_dice))

    @property
    def clock(self) -> Clock:
        return Clock(self.turn_limit, self.quiet_from, self.quiet_until)

    def opening_bid(self, goods: LotGoods) -> int:
        """F5, F12: the lowest first bid on such a lot."""
        return max(self.step, goods.reserve(self.reserve_percent))

    def is_overdue(self, now: datetime) -> bool:
        return self.deadline is not None and self.deadline <= now


class Bidder(InCampaign):
    """An army's part in an auction."""

    auction = models.ForeignKey(Auction, models.CASCADE, related_name="bidders")
    army = models.ForeignKey(Army, models.RESTRICT, related_name="+")
    faction = models.CharField(max_length=NAME_LENGTH, blank=True)
    enemies = models.JSONField()  # The names of the factions it is about to fight.
    seat = models.PositiveSmallIntegerField()
    call = models.CharField(max_length=10, choices=choices_of(Call), blank=True)
    rolls = models.JSONField(default=list)  # F4: the faces of each of its rolls for the bidding order.
    is_awaited = models.BooleanField(default=False)
    # Its treasury when the first lot opened, and when the auction last looked.
    opening_funds = models.BigIntegerField()
    funds = models.BigIntegerField()

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint(name="one_seat_per_army", fields=["auction", "army"])]

    def __str__(self) -> str:
        return str(self.army)

    @property
    def totals(self) -> Totals:
        return tuple(map(sum, self.rolls))

    def party(self, funds: int) -> Party:
        return Party(self.army.name, self.faction or None, funds, frozenset(self.enemies))

    @property
    def orders(self) -> "StandingOrders":
        if not Bidder.standing_orders.is_cached(self):
            # Django would keep them on this row, which every visitor's page may be sharing.
            raise LookupError("This bidder was read without its standing orders.")
        return self.in_force(getattr(self, "standing_orders", None))

    def in_force(self, left: "StandingOrders | None") -> "StandingOrders":
        """Blank if it has left none. They lapse if the army changes hands, and so stay secret."""
        return left if left and left.player_id == self.army.player_id else StandingOrders()


class StandingOrders(InCampaign):
    """A secret of the army's player and deputies, or else of the GMs. The row goes when the auction ends."""

    IS_EXPORTED = False

    bidder = models.OneToOneField(Bidder, models.CASCADE, related_name="standing_orders")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    maximums = models.JSONField(default=dict)  # By lot number.
    pays_for_maximums = models.BooleanField(default=True)  # For a lot on which it has a maximum.
    pays = models.BooleanField(default=False)  # For any lot.
    passes_when_short = models.BooleanField(default=False)
    bids_by_itself = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "standing orders"

    def __str__(self) -> str:
        return "standing orders"

    def maximum_on(self, lot: "Lot") -> int | None:
        maximum: int | None = self.maximums.get(str(lot.number))
        return maximum

    def on(self, lot: "Lot", party: Party) -> Orders:
        maximum = self.maximum_on(lot)
        if maximum is None and self.bids_by_itself:
            maximum = valuation(lot.goods, party)
        pays = self.pays or self.bids_by_itself or (self.pays_for_maximums and bool(maximum))
        return Orders(maximum, pays, self.passes_when_short)
