from decimal import Decimal
from typing import ClassVar

from django.db import models
from django.urls import reverse
from django.utils.text import capfirst

from campaign.designs.condition import Condition
from campaign.designs.crew_words import CrewWords
from campaign.designs.kinds import USUAL_CREW_KIND, kinds
from campaign.designs.machine import Machine, State
from campaign.designs.mul.abilities import title_of
from campaign.designs.mul.entities import LONGEST_CALLSIGN
from campaign.models.armies import Army
from campaign.models.base import InCampaign, NotRetired, Retirable, between, choices_of
from campaign.models.library import MOST_NAME_LENGTH, Design
from campaign.models.sites import Site, Trip
from campaign.rules.battles.force_value import unit_value
from campaign.rules.economy.pilots import (
    FATAL_WOUNDS,
    MOST_EXPERIENCE,
    MOST_IN_A_CAREER,
    RECRUIT_SKILL,
    WORST_SKILL,
    Skills,
)
from campaign.rules.inputs import NAME_LENGTH
from campaign.rules.jobs import AWAY, Job, describe_job

LONGEST_NOTES = 2000

_SOMEWHERE = models.Q(site__isnull=False) | models.Q(trip__isnull=False)


class InActiveArmies(NotRetired["Pilot"]):
    def get_queryset(self) -> models.QuerySet["Pilot"]:
        return super().get_queryset().filter(army__retired_week=None)


def crew_choices() -> list[tuple[str, str]]:
    return [(key, capfirst(kind.crew.title)) for key, kind in kinds().items() if kind.needs_pilot]


class Pilot(Retirable):
    """A ’Mech's pilot, or the whole crew of any other unit (U2)."""

    army = models.ForeignKey(Army, models.CASCADE, related_name="pilots")
    name = models.CharField(max_length=NAME_LENGTH)
    kind = models.CharField("trained as", max_length=20, choices=crew_choices, default=USUAL_CREW_KIND)
    gunnery = models.PositiveSmallIntegerField(default=RECRUIT_SKILL, validators=between(0, WORST_SKILL))
    piloting = models.PositiveSmallIntegerField(default=RECRUIT_SKILL, validators=between(0, WORST_SKILL))
    wounds = models.PositiveSmallIntegerField(default=0, validators=between(0, FATAL_WOUNDS))
    salary = models.PositiveBigIntegerField(null=True, blank=True)  # W7. Empty follows the house rule.
    callsign = models.CharField(max_length=LONGEST_CALLSIGN, blank=True)
    notes = models.TextField(
        max_length=LONGEST_NOTES, blank=True, help_text="Everyone in the campaign can read these."
    )
    abilities = models.JSONField(default=list)  # As a MUL spells them.
    experience = models.PositiveIntegerField(
        "experience to spend", default=0, validators=between(0, MOST_EXPERIENCE)
    )
    earlier_games = models.PositiveIntegerField(
        "games before this campaign", default=0, validators=between(0, MOST_IN_A_CAREER)
    )
    earlier_kills = models.PositiveIntegerField(
        "kills before this campaign", default=0, validators=between(0, MOST_IN_A_CAREER)
    )
    site = models.ForeignKey(Site, models.RESTRICT, null=True, related_name="+")
    trip = models.ForeignKey(Trip, models.RESTRICT, null=True, related_name="pilots")

    objects: ClassVar[models.Manager["Pilot"]] = InActiveArmies()

    class Meta:
        ordering = ["name", "pk"]
        constraints = [models.CheckConstraint(name="pilot_is_somewhere", condition=_SOMEWHERE)]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign:pilot", args=[self.campaign_id, self.pk])

    @property
    def full_name(self) -> str:
        """MekHQ writes the callsign into some names, in quotes, and then it is not said twice."""
        is_said = any(quoted.format(self.callsign) in self.name for quoted in ('"{}"', "“{}”"))
        return f"{self.name} “{self.callsign}”" if self.callsign and not is_said else self.name

    @property
    def ability_titles(self) -> list[str]:
        return sorted(map(title_of, self.abilities))

    @property
    def skills(self) -> Skills:
        return Skills(self.gunnery, self.piloting)

    @property
    def words(self) -> CrewWords:
        return kinds()[self.kind].crew

    def can_crew(self, design: Design) -> bool:
        return design.crew_kind in (None, self.kind)

    @property
    def is_dead(self) -> bool:
        return self.wounds >= FATAL_WOUNDS


class InService(models.Manager["Unit"]):
    def get_queryset(self) -> models.QuerySet["Unit"]:
        return super().get_queryset().filter(fate="")


class Unit(InCampaign):
    RETIRED_WITH_ARMY = "retired with its army"  # A unit comes back from this fate with its army,
    WIPED_OUT = "wiped out in battle"  # and from this one if the report is reopened (U4).

    class Origin(models.TextChoices):
        BOUGHT = "bought"
        GRANTED = "granted"
        FIXERS = "fixers"
        FABRICATED = "fabricated"
        SALVAGED = "salvaged"

    class Quality(models.TextChoices):
        A = "A", "A (worst)"
        B = "B"
        C = "C"
        D = "D", "D (average)"
        E = "E"
        F = "F", "F (best)"

    army = models.ForeignKey(Army, models.CASCADE, related_name="units")
    design = models.ForeignKey(Design, models.RESTRICT, related_name="units")
    name = models.CharField(max_length=MOST_NAME_LENGTH)
    pilot = models.OneToOneField(Pilot, models.SET_NULL, null=True, blank=True, related_name="unit")
    lance = models.CharField(max_length=NAME_LENGTH, blank=True)  # W9: a lance is the units that name it.
    origin = models.CharField(max_length=20, choices=Origin)
    paid = models.PositiveBigIntegerField()  # For the machine itself; for a gift, its cost on arrival.
    fitted = models.BigIntegerField(default=0)  # Paid for the parts put on since, less those taken off.
    quality = models.CharField(max_length=1, choices=Quality, default=Quality.D)

    # A unit that is waiting to leave has both; one in transit has no site.
    site = models.ForeignKey(Site, models.RESTRICT, null=True, related_name="units")
    trip = models.ForeignKey(Trip, models.RESTRICT, null=True, related_name="units")
    job = models.CharField(max_length=20, choices=choices_of(Job), default=Job.NONE.value)
    job_until_week = models.PositiveIntegerField(null=True)
    last_fought_week = models.PositiveIntegerField(null=True)
    no_recovery = models.BooleanField(default=False)
    # C3: when it is back, such as “week 5”. This is no job, since the unit can still be shipped and repaired.
    out_of_action_until = models.CharField(max_length=40, blank=True)

    quirk = models.CharField(max_length=40, blank=True)  # Its name. The workshop keeps its state.

    # Written together by `services.units.set_condition`, so that lists need not open each sheet.
    damage = models.JSONField(default=dict)
    state = models.CharField(max_length=20, choices=choices_of(State), default=State.READY.value)
    awaits_rolls = models.BooleanField(default=False)
    is_unarmed = models.BooleanField(default=False)
    damaged_bv = models.PositiveIntegerField(null=True)  # Without its crew. Empty if it is its design's.

    # Both complete “It was …”. A unit with a fate has left play, and its row stays for the records.
    first_use = models.CharField(max_length=20, blank=True)
    fate = models.CharField(max_length=100, blank=True)

    objects = InService()
    all_objects: ClassVar[models.Manager["Unit"]] = models.Manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(name="unit_is_somewhere", condition=_SOMEWHERE),
            models.CheckConstraint(
                name="only_travellers_have_no_site",
                condition=models.Q(site=None, job=Job.TRAVELLING.value)
                | (models.Q(site__isnull=False) & ~models.Q(job=Job.TRAVELLING.value)),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign:unit", args=[self.campaign_id, self.pk])

    @property
    def condition(self) -> Condition:
        return Condition.from_data(self.damage)

    @property
    def machine(self) -> Machine:
        return Machine(self.design.sheet, self.condition)

    @property
    def bv(self) -> int | None:
        """V2: as it stands, with its pilot."""
        without_crew = self.design.bv if self.damaged_bv is None else self.damaged_bv
        return unit_value(
            without_crew, self.state, self.pilot.skills if self.pilot else None, self.design.fixed_piloting
        )

    @property
    def tons(self) -> Decimal | None:
        return self.design.tons

    @property
    def outlay(self) -> int:
        """W5: the most that a sale's rate applies to."""
        return self.paid + self.fitted

    @property
    def has_bare_mounts(self) -> bool:
        return bool(self.condition.bare)

    @property
    def lacks_mounts(self) -> bool:
        """A Fixer vehicle that the GM has yet to describe."""
        design = self.design
        return (
            self.origin == self.Origin.FIXERS and design.unit_kind.is_typed_in and not design.sheet.components
        )

    @property
    def is_free(self) -> bool:
        return self.job == Job.NONE

    @property
    def lacks_pilot(self) -> bool:
        return self.pilot_id is None and self.design.unit_kind.needs_pilot

    @property
    def is_away(self) -> bool:
        return self.job in AWAY

    @property
    def risks_its_rolls(self) -> bool:
        """R2: it has repair rolls that it would lose by moving or fighting again."""
        return self.awaits_rolls and not self.no_recovery

    @property
    def occupation(self) -> str | None:
        """What is being done with it, if anything. Completes “It is …”."""
        if not self.is_free:
            return self.job_description
        until = self.out_of_action_until
        return f"out of action until {until}, after a failed field refit" if until else None

    @property
    def job_description(self) -> str:
        return describe_job(Job(self.job), until_week=self.job_until_week)
