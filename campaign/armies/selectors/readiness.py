"""How much each army could field, read without opening a sheet."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from campaign.core.prepared import prepared
from campaign.designs.kinds import kinds
from campaign.designs.machine import State
from campaign.models import Army, Unit
from campaign.rules.battles.force_value import ForceTotal, force_total, unit_value
from campaign.rules.economy.pilots import Skills
from campaign.rules.jobs import AWAY


class _UnitFigures(NamedTuple):
    state: str
    job: str
    out_of_action_until: str
    kind: str
    bv_without_crew: int | None
    gunnery: int | None  # None if it has no crew.
    piloting: int
    fixed_piloting: int | None
    is_unarmed: bool

    @property
    def lacks_pilot(self) -> bool:
        return self.gunnery is None and kinds()[self.kind].needs_pilot

    @property
    def bv(self) -> int | None:
        skills = None if self.gunnery is None else Skills(self.gunnery, self.piloting)
        return unit_value(self.bv_without_crew, self.state, skills, self.fixed_piloting)


@dataclass(frozen=True)
class Readiness:
    """An army, with its units counted by what they are fit for."""

    army: Army
    total: ForceTotal
    unit_count: int
    ready: int
    away: int
    pilotless: int
    unarmed: int
    damaged: int
    out: int
    lacking: str  # Whom the pilotless need, such as “pilot or crew”.


def readiness(armies: Iterable[Army]) -> list[Readiness]:
    return [_readiness(army, units) for army, units in _units_of(armies).items()]


def force_totals(armies: Iterable[Army]) -> dict[int, ForceTotal]:
    """V2, by army id."""
    return {army.pk: force_total(unit.bv for unit in units) for army, units in _units_of(armies).items()}


def _readiness(army: Army, units: Sequence[_UnitFigures]) -> Readiness:
    whole = [unit for unit in units if unit.state == State.READY]
    at_hand = [unit for unit in whole if unit.job not in AWAY and not unit.out_of_action_until]
    pilotless = [unit.kind for unit in at_hand if unit.lacks_pilot]
    unarmed = sum(unit.is_unarmed and not unit.lacks_pilot for unit in at_hand)
    damaged = sum(unit.state == State.DAMAGED for unit in units)
    return Readiness(
        army,
        force_total(unit.bv for unit in units),
        unit_count=len(units),
        ready=len(at_hand) - len(pilotless) - unarmed,
        away=len(whole) - len(at_hand),
        pilotless=len(pilotless),
        unarmed=unarmed,
        damaged=damaged,
        out=len(units) - len(whole) - damaged,
        lacking=" or ".join(
            dict.fromkeys(kind.crew.noun for key, kind in kinds().items() if key in pilotless)
        ),
    )


def _units_of(armies: Iterable[Army]) -> dict[Army, list[_UnitFigures]]:
    """For armies of one campaign."""
    armies, by_army = list(armies), defaultdict(list)
    for army_id, *figures in _all_units(armies[0].campaign_id) if armies else ():
        by_army[army_id].append(_UnitFigures(*figures))
    return {army: by_army[army.pk] for army in armies}


@prepared
def _all_units(campaign_id: int) -> QuerySet[Unit, Any]:
    return Unit.objects.filter(campaign=campaign_id).values_list(
        "army",
        "state",
        "job",
        "out_of_action_until",
        "design__kind",
        Coalesce("damaged_bv", "design__own_bv", "design__stated_bv"),
        "pilot__gunnery",
        "pilot__piloting",
        "design__fixed_piloting",
        "is_unarmed",
    )
