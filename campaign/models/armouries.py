from fractions import Fraction

from django.db import models
from django.db.models.functions import Lower
from django.utils.text import capfirst

from campaign.designs.plain.design import CORE_NUMBER, MOST_PART_TONS, MOST_SHOTS, PlainComponent
from campaign.designs.sheet import WEAPON_CATEGORIES, Category
from campaign.models.armies import Faction
from campaign.models.base import InCampaign, between
from campaign.rules.armament.armouries import ArmouryItem
from campaign.rules.inputs import NAME_LENGTH


class Armament(InCampaign):
    """F9: a weapon, or a ton of ammunition, in a faction's armoury."""

    CATEGORIES = [*((kind.value, capfirst(kind.value)) for kind in WEAPON_CATEGORIES), ("ammo", "Ammunition")]

    faction = models.ForeignKey(Faction, models.CASCADE, related_name="armoury")
    name = models.CharField(max_length=NAME_LENGTH)
    category = models.CharField(max_length=20, choices=CATEGORIES)
    price = models.PositiveBigIntegerField(help_text="The price of one weapon, or one ton of ammunition.")
    tons = models.DecimalField(
        max_digits=6,
        decimal_places=3,
        null=True,
        blank=True,
        validators=between(0, MOST_PART_TONS),
        help_text="The weight of a weapon, for shipping costs.",
    )
    shots = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=between(1, MOST_SHOTS),
        help_text="Shots per ton, for ammunition only.",
    )
    feeds = models.CharField("ammunition for", max_length=NAME_LENGTH, blank=True)
    is_made_up = models.BooleanField(default=False)

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint("faction", Lower("name"), name="one_armament_of_a_name"),
            models.CheckConstraint(
                name="only_ammunition_has_shots",
                condition=models.Q(category=Category.AMMO.value, shots__isnull=False)
                | (~models.Q(category=Category.AMMO.value) & models.Q(shots=None)),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def listing(self) -> ArmouryItem:
        return ArmouryItem(self.name, Category(self.category), self.price, self.tons, self.shots, self.feeds)

    @property
    def component(self) -> PlainComponent:
        """As it would be on a plain design, but for its number and section."""
        return PlainComponent(
            0,
            CORE_NUMBER,
            self.name,
            Category(self.category),
            self.price,
            self.shots or 0,
            tons=None if self.tons is None else Fraction(self.tons),
            feeds=self.feeds,
        )
