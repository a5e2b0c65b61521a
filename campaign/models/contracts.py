from django.db import models
from django.urls import reverse

from campaign.models.armies import Army, LedgerEntry
from campaign.models.base import InCampaign, between, choices_of
from campaign.models.battles import Combatant
from campaign.models.sites import Site
from campaign.rules.battles.salvage import SalvageRights
from campaign.rules.economy.contracts import LIGHT, MOST_EXPECTED_BATTLES, Terms, by_weight_class
from campaign.rules.inputs import NAME_LENGTH


def _class_retainer(unit: str) -> "models.PositiveBigIntegerField[int | None, int | None]":
    return models.PositiveBigIntegerField(f"retainer for {unit}", null=True, blank=True)


class Contract(InCampaign):
    # A contract that pays one retainer needs none of these.
    FURTHER_TERMS = (
        *("base_pay", "victory_bonus", "medium_retainer", "heavy_retainer", "assault_retainer"),
        *("freight_percent", "repair_percent", "expected_battles"),
    )

    name = models.CharField(max_length=NAME_LENGTH)
    site = models.ForeignKey(Site, models.RESTRICT, related_name="contracts")
    briefing = models.TextField(
        max_length=2000, blank=True, help_text="Optional. Describe the employer, the job and any other terms."
    )
    retainer = models.PositiveBigIntegerField(
        help_text="An army earns this for every unit that it fields, in every battle."
    )
    medium_retainer = _class_retainer("a medium unit")
    heavy_retainer = _class_retainer("a heavy unit")
    assault_retainer = _class_retainer("an assault unit")
    base_pay = models.PositiveBigIntegerField(
        default=0, help_text="Each army that fights under the contract earns this once."
    )
    victory_bonus = models.PositiveBigIntegerField("bonus for each battle won", default=0)
    freight_percent = models.PositiveSmallIntegerField(
        "employer’s share of freight (%)",
        default=0,
        validators=between(0, 100),
        help_text="The employer pays this much of the cost of shipping to and from the site.",
    )
    repair_percent = models.PositiveSmallIntegerField(
        "employer’s share of repairs (%)",
        default=0,
        validators=between(0, 100),
        help_text="The employer pays this much of the repairs and reloads after this contract’s battles.",
    )
    expected_battles = models.PositiveSmallIntegerField(
        "battles expected",
        default=1,
        validators=between(1, MOST_EXPECTED_BATTLES),
        help_text="This is used only to estimate the pay for players who are considering the contract.",
    )
    salvage_rights = models.CharField(
        max_length=10, choices=choices_of(SalvageRights), default=SalvageRights.SHARED.value
    )
    posted_week = models.PositiveIntegerField()
    closed_week = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign:contract", args=[self.campaign_id, self.pk])

    @property
    def is_open(self) -> bool:
        return self.closed_week is None

    @property
    def rights(self) -> SalvageRights:
        return SalvageRights(self.salvage_rights)

    @property
    def terms(self) -> Terms:
        retainers = by_weight_class(
            self.retainer, self.medium_retainer, self.heavy_retainer, self.assault_retainer
        )
        return Terms(retainers, self.base_pay, self.victory_bonus, self.freight_percent, self.repair_percent)

    @property
    def pay_in_words(self) -> str:
        """Its base pay and retainer in brief, or nothing if it has neither."""
        money, retainers = self.campaign.money, self.terms.retainers.values()
        least, most = min(retainers), max(retainers)
        retainer = f"{least:,} to {money(most)}" if least < most else money(most)
        parts = [
            (self.base_pay, f"{money(self.base_pay)} in base pay"),
            (most, f"{retainer} per unit per battle"),
        ]
        return " and ".join(words for amount, words in parts if amount)


class Bonus(InCampaign):
    contract = models.ForeignKey(Contract, models.CASCADE, related_name="bonuses")
    name = models.CharField(max_length=NAME_LENGTH)
    amount = models.PositiveBigIntegerField()

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "bonuses"

    def __str__(self) -> str:
        return self.name


class Engagement(InCampaign):
    """An army's part in a contract."""

    contract = models.ForeignKey(Contract, models.CASCADE, related_name="engagements")
    army = models.ForeignKey(Army, models.CASCADE, related_name="engagements")
    paid_lines = models.JSONField(default=list)  # Written when the contract closes.
    payment = models.ForeignKey(LedgerEntry, models.RESTRICT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(name="one_engagement_per_army", fields=["contract", "army"])]

    def __str__(self) -> str:
        return str(self.army)


class ContractGame(InCampaign):
    """A battle that started at the contract's site while the army held it."""

    engagement = models.ForeignKey(Engagement, models.CASCADE, related_name="games")
    combatant = models.OneToOneField(Combatant, models.CASCADE, related_name="contract_game")
    unit_count = models.PositiveIntegerField()
    heavier_units = models.JSONField(default=dict)  # How many were of each weight class above light.

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.combatant.battle)

    @property
    def units_by_class(self) -> dict[str, int]:
        return {LIGHT: self.unit_count - sum(self.heavier_units.values()), **self.heavier_units}


class Expense(InCampaign):
    """Freight or repairs that an army has paid for, of which the employer owes it a share."""

    engagement = models.ForeignKey(Engagement, models.CASCADE, related_name="expenses")
    label = models.TextField()
    cost = models.PositiveBigIntegerField()
    percent = models.PositiveSmallIntegerField()  # As the terms stood then.
    # Empty for a repair whose parts all came from the stores.
    payment = models.ForeignKey(LedgerEntry, models.RESTRICT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.label
