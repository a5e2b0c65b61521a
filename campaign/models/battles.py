import secrets
from decimal import Decimal
from typing import TypedDict

from django.db import models
from django.urls import reverse

from campaign.designs.condition import Condition
from campaign.designs.machine import Machine, State
from campaign.designs.sheet import Slot
from campaign.models.armies import Army, LedgerEntry
from campaign.models.base import InCampaign
from campaign.models.library import Design
from campaign.models.people import Membership
from campaign.models.sites import Site
from campaign.models.units import Pilot, Unit
from campaign.rules.battles.force_value import unit_value
from campaign.rules.battles.limits import BattleLimits
from campaign.rules.battles.reported_units import TAG_PREFIX
from campaign.rules.battles.story import DRAW, Winner
from campaign.rules.economy.pilots import FATAL_WOUNDS, Skills
from campaign.rules.inputs import NAME_LENGTH


class Battle(InCampaign):
    class Status(models.TextChoices):
        PLANNED = "planned"
        UNDER_WAY = "under way"
        OVER = "over"
        CALLED_OFF = "called off"

    name = models.CharField(max_length=NAME_LENGTH)
    site = models.ForeignKey(Site, models.RESTRICT, related_name="battles")
    status = models.CharField(max_length=20, choices=Status, default=Status.PLANNED)
    week = models.PositiveIntegerField(null=True)  # The one it started in.
    is_closed = models.BooleanField(default=False)  # It is over, and its salvage has been settled.
    passed_over = models.JSONField(default=list)  # Units seen only in its files, that the GM gave to nobody.
    added_to_salvage = models.JSONField(default=list)  # Such units that came through, but the GM has listed.
    # W8. Until the GM gives the result, it has no winner and is not a draw.
    winning_side = models.PositiveSmallIntegerField(null=True)
    is_draw = models.BooleanField(default=False)
    decided_week = models.PositiveIntegerField(null=True)  # That week's digest tells its story.
    briefing = models.TextField(blank=True)
    starts_at = models.DateTimeField(null=True)  # When the players meet for the game.
    # V3, for each army.
    most_bv = models.PositiveIntegerField(null=True)
    most_tons = models.PositiveIntegerField(null=True)
    most_units = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.CheckConstraint(
                name="a_draw_has_no_winner", condition=models.Q(is_draw=False) | models.Q(winning_side=None)
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign:battle", args=[self.campaign_id, self.pk])

    @property
    def is_planned(self) -> bool:
        return self.status == self.Status.PLANNED

    @property
    def is_under_way(self) -> bool:
        return self.status == self.Status.UNDER_WAY

    @property
    def awaits_closing(self) -> bool:
        return self.status == self.Status.OVER and not self.is_closed

    @property
    def is_over(self) -> bool:
        return self.status == self.Status.OVER

    @property
    def is_open(self) -> bool:
        return not self.is_closed and self.status != self.Status.CALLED_OFF

    @property
    def limits(self) -> BattleLimits:
        return BattleLimits(self.most_bv, self.most_tons, self.most_units)

    @limits.setter
    def limits(self, limits: BattleLimits) -> None:
        self.most_bv, self.most_tons, self.most_units = limits.bv, limits.tons, limits.units

    @property
    def winner(self) -> Winner | None:
        return DRAW if self.is_draw else self.winning_side

    @property
    def has_result(self) -> bool:
        return self.winner is not None


class Combatant(InCampaign):
    """An army's part in a battle. Armies with the same side number are allies."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="combatants")
    army = models.ForeignKey(Army, models.CASCADE, related_name="combats")
    side = models.PositiveSmallIntegerField()
    has_picked = models.BooleanField(default=False)
    awaits_confirmation = models.BooleanField(default=False)  # Its report is handed in, and with the GM.
    has_reported = models.BooleanField(default=False)  # Or it fielded nothing, and has nothing to report.
    reopened_because = models.CharField(max_length=200, blank=True)
    no_recovery = models.BooleanField(default=False)
    munitions_payment = models.ForeignKey(LedgerEntry, models.RESTRICT, null=True, related_name="+")  # R7
    after_action_note = models.TextField(blank=True)  # W8
    lent_to = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")  # W9

    class Meta:
        ordering = ["side", "pk"]
        constraints = [models.UniqueConstraint(name="one_side_per_army", fields=["battle", "army"])]

    def __str__(self) -> str:
        return f"{self.army} in {self.battle}"

    @property
    def has_won(self) -> bool:
        return self.side == self.battle.winning_side

    def is_lent_to(self, member: Membership | None) -> bool:
        """W9: a loan ends when the battle is closed or called off."""
        return member is not None and self.lent_to_id == member.pk and self.battle.is_open

    def is_seen_by(self, member: Membership) -> bool:
        return member.sees(self.army) or self.is_lent_to(member)

    def is_played_by(self, member: Membership) -> bool:
        """Whether they may download its MUL and report for it."""
        return member.answers_for(self.army) or self.is_lent_to(member)

    @property
    def owes_report(self) -> bool:
        return self.battle.is_under_way and not self.has_reported

    @property
    def is_writing_report(self) -> bool:
        return not self.has_reported and not self.awaits_confirmation


def new_tag() -> str:
    """Not made from ids, which change when a campaign moves to another server."""
    return TAG_PREFIX + secrets.token_hex(6)


class RolledUnit(InCampaign):
    """V4: a unit that the opposition will field. Its army has it only from the start of the battle."""

    combatant = models.ForeignKey(Combatant, models.CASCADE, related_name="rolled_units")
    design = models.ForeignKey(Design, models.RESTRICT, related_name="+")
    tag = models.CharField(max_length=30, default=new_tag)  # Its fielding will have the same.
    pilot_name = models.CharField(max_length=NAME_LENGTH, blank=True)  # Empty if it needs no pilot.
    gunnery = models.PositiveSmallIntegerField()
    piloting = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.design)

    @property
    def skills(self) -> Skills:
        return Skills(self.gunnery, self.piloting)

    @property
    def machine(self) -> Machine:
        return Machine(self.design.sheet, Condition())

    @property
    def bv(self) -> int | None:
        design = self.design
        skills = self.skills if design.unit_kind.needs_pilot else None
        return unit_value(design.bv, State.READY, skills, design.fixed_piloting)

    @property
    def tons(self) -> Decimal | None:
        return self.design.tons


class PaidMunitionChange(TypedDict):
    """R7: what a filed report did to the stores for one bin. Munitions go by their keys."""

    stored: str  # Empty unless a full bin was unloaded.
    loaded: str
    is_bought: bool
    paid: int  # Now, or when it came into the stores.


class Fielding(InCampaign):
    """A unit's part in a battle, with the damage marked on its sheet so far."""

    combatant = models.ForeignKey(Combatant, models.CASCADE, related_name="fieldings")
    unit = models.ForeignKey(Unit, models.CASCADE, related_name="fieldings")
    tag = models.CharField(max_length=30, default=new_tag)
    # As the battle began. By the time a file comes in, a week may have healed a wound, or a refit renamed it.
    fielded_as = models.TextField(blank=True)  # Its design's name.
    old_wounds = models.PositiveSmallIntegerField(default=0)
    is_stray = models.BooleanField(default=False)  # Only the result files showed it, and it became salvage.
    marked = models.JSONField(null=True)
    pilot_wounds = models.PositiveSmallIntegerField(null=True)  # Taken in this battle.
    is_killed_in_cockpit = models.BooleanField(default=False)  # R2. Apart from the wounds that were typed.
    temporary_hits = models.JSONField(default=list)  # K3: slots that are out for this game only.
    is_abandoned = models.BooleanField(default=False)  # Its pilot ejected or was killed.
    is_marked_by_hand = models.BooleanField(default=False)  # Then no result file changes the marks.
    known_as = models.CharField(max_length=20, blank=True)  # In the result files: see `FieldedUnit.answer`.
    victims = models.JSONField(default=list)  # W6: by name. Each becomes a `Kill` when the report is filed.
    has_typed_victims = models.BooleanField(default=False)  # Then no result file changes them.
    # The unit just before and just after its report was filed, so that the report can be reopened.
    pilot = models.ForeignKey(Pilot, models.SET_NULL, null=True, related_name="fieldings")
    experience = models.PositiveIntegerField(default=0)  # What the report gave its pilot.
    went_in = models.JSONField(null=True)
    came_out = models.JSONField(null=True)
    munition_changes = models.JSONField(default=list)  # Each is a `PaidMunitionChange`.
    settled_faults = models.JSONField(default=dict)  # W4: how much of its damage has since been seen to.

    class Meta:
        ordering = ["unit_id"]
        constraints = [models.UniqueConstraint(name="fielded_once", fields=["combatant", "unit"])]

    def __str__(self) -> str:
        return str(self.unit)

    @property
    def temporary_slots(self) -> frozenset[Slot]:
        return frozenset(map(Slot.parse, self.temporary_hits))

    @property
    def fatal_wounds(self) -> int:
        """W6: how many its pilot would have to take in this battle to be killed."""
        return FATAL_WOUNDS - self.old_wounds

    @property
    def is_pilot_killed(self) -> bool:
        return self.is_killed_in_cockpit or (self.pilot_wounds or 0) >= self.fatal_wounds

    @property
    def has_ejected(self) -> bool:
        return self.is_abandoned and not self.is_pilot_killed

    @property
    def marked_condition(self) -> Condition:
        return self.unit.condition if self.marked is None else Condition.from_data(self.marked)

    @property
    def starting_machine(self) -> Machine:
        """R7: until its report is filed, the unit as it began the game, with the munitions marked."""
        return self.unit.machine.reloaded(self.marked_condition.munitions)
