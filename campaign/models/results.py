"""What came of a battle: its result files, its kills and its casualties."""

import zlib
from functools import cached_property

from django.db import models

from campaign.designs.machine import State
from campaign.designs.mul import MAX_MUL_BYTES, Entity
from campaign.models.armies import Army
from campaign.models.base import InCampaign, choices_of
from campaign.models.battles import Battle, Combatant, Fielding
from campaign.models.library import MOST_NAME_LENGTH
from campaign.models.units import Pilot
from campaign.rules.battles.salvage import LISTED_BY_THE_GM, SalvageOutcome, misfortune


class ResultFile(InCampaign):
    """What a MUL from a battle says. Whichever army brought it, it speaks for every unit in it."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="result_files")
    brought_by = models.ForeignKey(Combatant, models.CASCADE, related_name="+")
    name = models.CharField(max_length=255)
    digest = models.CharField(max_length=64)  # Of what it says, so a copy saved again is the same file.
    listed = models.JSONField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(name="one_battle_to_a_result", fields=["campaign", "digest"])]

    def __str__(self) -> str:
        return self.name

    @cached_property
    def entities(self) -> list[Entity]:
        return [Entity.from_data(data) for data in self.listed]


class OriginalFile(InCampaign):
    """A result file as it was uploaded, for a later version that can read more of it.

    It has a table of its own so that no page loads it, and is in the database so that it goes wherever the
    campaign goes.
    """

    result_file = models.OneToOneField(ResultFile, models.CASCADE, related_name="original")
    checksum = models.CharField(max_length=64)
    packed = models.BinaryField()

    def __str__(self) -> str:
        return str(self.result_file)

    @property
    def content(self) -> bytes:
        """A campaign file could hold anything here, so it unpacks no further than a MUL may be long."""
        return zlib.decompressobj().decompress(self.packed, MAX_MUL_BYTES + 1)


class Kill(InCampaign):
    """W6: an enemy that a pilot put out of a battle. It is recorded when the army's report is filed."""

    pilot = models.ForeignKey(Pilot, models.CASCADE, related_name="kills")
    fielding = models.ForeignKey(Fielding, models.CASCADE, related_name="kills")  # The pilot's own unit.
    victim = models.CharField(max_length=MOST_NAME_LENGTH)  # By name, since no army need have fielded it.

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.pilot} destroyed {self.victim}"


class Casualty(InCampaign):
    """A unit that a battle left on the salvage list, as it was then, and what became of it."""

    fielding = models.OneToOneField(Fielding, models.CASCADE, related_name="casualty")
    state = models.CharField(max_length=20, choices=choices_of(State))
    damage = models.JSONField()
    outcome = models.CharField(max_length=20, choices=choices_of(SalvageOutcome), blank=True)
    awarded_to = models.ForeignKey(Army, models.RESTRICT, null=True, related_name="+")

    class Meta:
        ordering = ["fielding_id"]
        verbose_name_plural = "casualties"

    def __str__(self) -> str:
        return str(self.fielding)

    @property
    def owner(self) -> Army:
        """The army that fielded it."""
        return self.fielding.combatant.army

    @property
    def misfortune(self) -> str:
        """Completes “It was …”."""
        return misfortune(self.state, is_abandoned=self.fielding.is_abandoned) or LISTED_BY_THE_GM
