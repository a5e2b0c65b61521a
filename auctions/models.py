"""The Fixer table, and auctions with the terms they were opened on."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse

from auctions.rules import narration
from auctions.rules.clock import Clock
from auctions.rules.moves import Action, Move
from auctions.rules.order import Call, Totals
from auctions.rules.orders import Orders, valuation
from auctions.rules.sale import ON_THE_BLOCK, UNSETTLED, Status
from auctions.rules.terms import LARGEST_LOT, Goods, Party
from campaign.models import Army, Battle, Design, Site, Unit
from campaign.models.base import NAME_LENGTH, InCampaign, choices_of
from campaign.models.clocks import TurnClock


class Cell(InCampaign):
    """F3. A cell can be changed but never emptied, so a hidden lot always finds something."""

    first_die = models.PositiveSmallIntegerField()
    second_die = models.PositiveSmallIntegerField()
    design = models.ForeignKey(Design, models.RESTRICT, related_name="fixer_cells")
    count = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["first_die", "second_die"]
        constraints = [
            models.UniqueConstraint(
                name="one_cell_of_a_roll", fields=["campaign", "first_die", "second_die"]
            ),
            models.CheckConstraint(
                name="cell_is_on_the_table",
                condition=models.Q(first_die__range=(1, 6), second_die__range=(1, 6)),
            ),
            models.CheckConstraint(
                name="cell_holds_a_lot", condition=models.Q(count__range=(1, LARGEST_LOT))
            ),
        ]

    def __str__(self) -> str:
        return str(Goods(self.design.name, None, self.count, None))

    @property
    def dice(self) -> tuple[int, int]:
        return self.first_die, self.second_die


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
        """Blank if it has left none. They lapse if the army changes hands, and so stay secret."""
        left: StandingOrders | None = getattr(self, "standing_orders", None)
        return left if left and left.player_id == self.army.player_id else StandingOrders()


class StandingOrders(InCampaign):
    """A secret of the army's player, or with no player of the GMs. The row goes when the auction ends."""

    bidder = models.OneToOneField(Bidder, models.CASCADE, related_name="standing_orders")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    maximums = models.JSONField(default=dict)  # By lot number.
    pays = models.BooleanField(default=False)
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
        return Orders(maximum, self.pays or self.bids_by_itself, self.passes_when_short)


class QuickAuction(InCampaign):
    """The one auction of a quick campaign."""

    DUE_KIND = "quick expiry"
    LIFE = timedelta(days=30)

    class Seating(models.TextChoices):
        INVITED = "invited"
        TWO_DEVICES = "two devices"
        ONE_DEVICE = "one device"

    auction = models.OneToOneField(Auction, models.CASCADE, related_name="quick")
    host = models.ForeignKey(Army, models.RESTRICT, related_name="+")
    rival = models.ForeignKey(Army, models.RESTRICT, related_name="+")
    seating = models.CharField(max_length=20, choices=Seating)

    def __str__(self) -> str:
        return str(self.auction)

    @property
    def awaits_rival(self) -> bool:
        return self.seating == self.Seating.INVITED

    @property
    def is_on_one_device(self) -> bool:
        return self.seating == self.Seating.ONE_DEVICE


class ProposedCost(InCampaign):
    """F6 with no GM: a normal cost that one player has entered, and the other has yet to confirm."""

    design = models.OneToOneField(Design, models.CASCADE, related_name="+")
    amount = models.PositiveBigIntegerField()
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.design} at {self.amount:,}"


class Wreck(InCampaign):
    """F11: a unit that was left to the Fixers. What they sell is a new unit of its design."""

    unit = models.OneToOneField(Unit, models.RESTRICT, related_name="+")
    history = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.history


class Lot(InCampaign):
    """Made when it is shown, with a copy of what was on offer: the library may change afterwards."""

    auction = models.ForeignKey(Auction, models.CASCADE, related_name="lots")
    number = models.PositiveSmallIntegerField()
    dice = models.JSONField()
    wreck = models.ForeignKey(Wreck, models.RESTRICT, null=True, related_name="lots")  # It has no dice.
    design = models.ForeignKey(Design, models.SET_NULL, null=True, related_name="lots")
    vehicle = models.CharField(max_length=200)
    faction = models.CharField(max_length=NAME_LENGTH, blank=True)
    count = models.PositiveSmallIntegerField()
    normal_cost = models.PositiveBigIntegerField(null=True)
    cost_is_made_up = models.BooleanField()
    status = models.CharField(max_length=20, choices=choices_of(Status), default=Status.COMING.value)
    buyer = models.ForeignKey(Bidder, models.RESTRICT, null=True, related_name="+")
    price = models.PositiveBigIntegerField(null=True)
    is_returned = models.BooleanField(default=False)  # F10. The sale stays on the auction's record.

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="one_lot_of_a_number", fields=["auction", "number"]),
            models.UniqueConstraint(
                name="one_lot_on_the_block",
                fields=["auction"],
                condition=models.Q(status__in=[status.value for status in ON_THE_BLOCK]),
            ),
            models.CheckConstraint(
                name="a_buyer_pays_a_price",
                condition=models.Q(buyer=None, price=None)
                | models.Q(buyer__isnull=False, price__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return str(self.goods)

    @property
    def goods(self) -> Goods:
        return Goods(self.vehicle, self.faction or None, self.count, self.normal_cost)

    @property
    def is_settled(self) -> bool:
        return self.status not in UNSETTLED


class Delivery(InCampaign):
    """F9: a unit that came from a lot."""

    lot = models.ForeignKey(Lot, models.CASCADE, related_name="deliveries")
    unit = models.OneToOneField(Unit, models.RESTRICT, related_name="delivery")
    week = models.PositiveIntegerField()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return str(self.unit)


class Entry(InCampaign):
    """One line of a lot's record: a move, or what the rules made of one."""

    lot = models.ForeignKey(Lot, models.CASCADE, related_name="entries")
    bidder = models.ForeignKey(Bidder, models.RESTRICT, null=True, related_name="+")
    action = models.CharField(max_length=20, choices=choices_of(Action))
    amount = models.BigIntegerField()
    by_gm = models.BooleanField("made by a GM for the army", default=False)
    timed_out = models.BooleanField(default=False)
    folded = models.PositiveBigIntegerField(default=0)  # How many bids a run stands for.

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return self.told(f"{self.amount:,}")

    def told(self, amount: str) -> str:
        return narration.tell_move(
            Action(self.action), army=str(self.bidder), amount=amount, folded=self.folded
        )

    @property
    def move(self) -> Move:
        return Move(Action(self.action), self.bidder.seat if self.bidder else None, self.amount, self.folded)
