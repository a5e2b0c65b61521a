from django.conf import settings
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse

from campaign.models.base import AppendOnly, RepairModifier, Retirable, between, choices_of
from campaign.rules.inputs import NAME_LENGTH
from campaign.rules.livery import STORY_LENGTH, Colour

MAX_ARMIES = 50


class Faction(Retirable):
    name = models.CharField(max_length=NAME_LENGTH)
    uses_vehicles = models.BooleanField(default=True)
    has_drivers = models.BooleanField("has soldiers to drive them", default=True)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint("campaign", Lower("name"), name="one_faction_of_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign:faction", args=[self.campaign_id, self.pk])


class Army(Retirable, RepairModifier):
    name = models.CharField(max_length=NAME_LENGTH)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    faction = models.ForeignKey(Faction, models.RESTRICT, null=True, blank=True, related_name="armies")
    is_opposition = models.BooleanField(default=False)
    is_hidden = models.BooleanField("hidden from the players", default=False)
    treasury = models.BigIntegerField(default=0)
    weekly_grant = models.PositiveBigIntegerField(
        default=0, help_text="The army gets this much each time the week advances."
    )

    colour = models.CharField(max_length=20, choices=choices_of(Colour), default=Colour.GREY.value)
    story = models.TextField(max_length=STORY_LENGTH, blank=True)
    insignia_seal = models.SlugField(blank=True, db_index=False)  # Empty if it has no `Insignia`.

    # Empty follows the faction.
    uses_vehicles_override = models.BooleanField("uses vehicles", null=True, blank=True)
    has_drivers_override = models.BooleanField("has soldiers to drive them", null=True, blank=True)

    tech_assistants = models.PositiveSmallIntegerField(
        "assistants in a tech team", default=6, validators=between(0, 6), help_text="Six is a full team."
    )
    tech_teams = models.PositiveSmallIntegerField(
        default=1,
        validators=between(1, 3),
        help_text="Each extra team lowers the target number of repair rolls by 1.",
    )

    class Meta:
        ordering = ["is_opposition", "pk"]
        verbose_name_plural = "armies"
        constraints = [
            models.UniqueConstraint("campaign", Lower("name"), name="one_army_of_a_name"),
            models.CheckConstraint(
                name="only_opposition_hides",
                condition=models.Q(is_opposition=True) | models.Q(is_hidden=False),
            ),
            models.CheckConstraint(
                name="opposition_has_no_player",
                condition=models.Q(is_opposition=False) | models.Q(player=None),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign:army", args=[self.campaign_id, self.pk])

    @property
    def awaits_a_player(self) -> bool:
        """The GM runs it, and could hand it over."""
        return self.player_id is None and not self.is_opposition and self.retired_week is None

    @property
    def is_secret(self) -> bool:
        return self.is_hidden

    @property
    def faction_name(self) -> str | None:
        return self.faction.name if self.faction else None

    @property
    def uses_vehicles(self) -> bool:
        if self.uses_vehicles_override is not None:
            return self.uses_vehicles_override
        return self.faction is None or self.faction.uses_vehicles

    @property
    def has_drivers(self) -> bool:
        if self.has_drivers_override is not None:
            return self.has_drivers_override
        return self.faction is None or self.faction.has_drivers


class LedgerEntry(AppendOnly):
    class Kind(models.TextChoices):
        GRANT = "grant"
        UNITS = "units"
        EQUIPMENT = "equipment"
        PILOTS = "pilots"
        FREIGHT = "freight"
        AUCTION = "auction"
        FINE = "fine"
        REPAIRS = "repairs"
        FACTORY = "factory"
        CONTRACT = "contract"
        UPKEEP = "upkeep"
        SALARIES = "salaries"
        SALE = "sale"
        TRADE = "trade"
        SPENDING = "spending"
        CORRECTION = "correction"

    army = models.ForeignKey(Army, models.CASCADE, related_name="ledger")
    kind = models.CharField(max_length=20, choices=Kind)
    amount = models.BigIntegerField()
    balance = models.BigIntegerField()
    memo = models.TextField()
    lines = models.JSONField(default=list)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    reverses = models.OneToOneField("self", models.RESTRICT, null=True, related_name="reversal")
    refunds = models.ForeignKey("self", models.RESTRICT, null=True, related_name="refunded_by")
    # Money from another army: that army's entry for it.
    paid_by = models.OneToOneField("self", models.RESTRICT, null=True, related_name="paid_to")

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "ledger entries"

    def __str__(self) -> str:
        return f"{self.amount:+,} {self.memo}"

    @property
    def is_reversed(self) -> bool:
        return hasattr(self, "reversal")

    @property
    def refundable(self) -> int:
        """What could still come back: the amount paid less its refunds, or nothing once it is reversed."""
        if self.is_reversed:
            return 0
        return max(-self.amount - sum(refund.amount for refund in self.refunded_by.all()), 0)

    @property
    def both_sides(self) -> list["LedgerEntry"]:
        """This entry, and if the money passed between two armies, the other's."""
        other = self.paid_by or getattr(self, "paid_to", None)
        return [self, other] if other else [self]


class ForceValue(AppendOnly):
    """What an army's units were worth as a week ended. Unlike a treasury, it cannot be worked out later."""

    army = models.ForeignKey(Army, models.CASCADE, related_name="+")
    value = models.PositiveBigIntegerField()
    bv = models.PositiveIntegerField(null=True)  # Empty if it was not recorded, or not known.

    class Meta:
        constraints = [models.UniqueConstraint(name="one_force_value_a_week", fields=["army", "week"])]

    def __str__(self) -> str:
        return f"{self.value:,} in week {self.week}"
