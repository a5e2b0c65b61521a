"""A unit's arrival in an army, its condition and its job."""

import itertools
import re
from collections.abc import Sequence
from typing import Annotated

from campaign.core import registry
from campaign.core.boundary import Act
from campaign.core.commands import GM, command, player_of
from campaign.designs.condition import Condition
from campaign.designs.machine import Machine
from campaign.models import Army, Design, Site, Unit
from campaign.models.library import MOST_NAME_LENGTH
from campaign.rules.battles.damage import lapse_rolls
from campaign.rules.inputs import text
from campaign.rules.jobs import Job
from campaign.rules.refusal import Refusal

UnitName = Annotated[str, text(MOST_NAME_LENGTH)]

CONDITION_COLUMNS = ("damage", "state", "awaits_rolls", "is_unarmed", "damaged_bv")


def commission(
    act: Act,
    army: Army,
    design: Design,
    *,
    site: Site,
    origin: Unit.Origin,
    paid: int,
    name: str = "",
    condition: Condition | None = None,
) -> Unit:
    """Add a unit to an army. The caller moves the money and writes the log."""
    unit = Unit(
        campaign=act.campaign,
        army=army,
        design=design,
        name=_unused_name(army, name or design.name),
        site=site,
        origin=origin,
        paid=paid,
    )
    set_condition(unit, condition or Condition())
    return unit


def _unused_name(army: Army, name: str) -> str:
    taken = set(army.units.values_list("name", flat=True))
    stem, suffixes = re.sub(r" #\d+$", "", name), (f" #{number}" for number in itertools.count(2))
    numbered = (stem[: MOST_NAME_LENGTH - len(suffix)] + suffix for suffix in suffixes)
    return next(candidate for candidate in itertools.chain([name], numbered) if candidate not in taken)


def set_condition(unit: Unit, condition: Condition) -> None:
    describe(unit, condition)
    unit.save(update_fields=CONDITION_COLUMNS if unit.pk else None)


def describe(unit: Unit, condition: Condition) -> None:
    """Fill in the `CONDITION_COLUMNS`, without saving them."""
    condition = condition.with_bins_sized(unit.design.sheet)
    machine = Machine(unit.design.sheet, condition)
    unit.damage = condition.to_data()
    unit.state = machine.state
    unit.awaits_rolls = machine.awaits_rolls
    unit.is_unarmed = machine.is_unarmed
    design = unit.design
    differs = unit.damage and design.own_bv is not None
    unit.damaged_bv = design.unit_kind.battle_value(design.blueprint, condition).total if differs else None


def rebuild(unit: Unit, design: Design, condition: Condition) -> None:
    """A unit that goes by its design's name takes the new design's."""
    if unit.name.partition(" #")[0] == unit.design.name != design.name:
        unit.name = _unused_name(unit.army, design.name)
    unit.design = design
    unit.save(update_fields=["name", "design"])
    note_use(unit, "refitted")
    set_condition(unit, condition)


def set_out_of_action(unit: Unit, *, until: str) -> None:
    unit.out_of_action_until = until
    unit.save(update_fields=["out_of_action_until"])


def set_quirk(unit: Unit, name: str) -> None:
    unit.quirk = name
    unit.save(update_fields=["quirk"])


def set_job(unit: Unit, job: Job, *, until_week: int | None = None) -> None:
    unit.job = job
    unit.job_until_week = until_week
    unit.save(update_fields=["job", "job_until_week", "site", "trip"])


def lapse_unrolled_hits(act: Act, unit: Unit) -> None:
    """R2: the unit is moving or fighting again. Its hits count as failed, unless R1 barred the roll."""
    if unit.risks_its_rolls:
        set_condition(unit, lapse_rolls(unit.machine))
        act.log(f"The repair rolls for {unit} were not made in time, and now count as failed.", unit=unit)


def come_to_rest(act: Act, units: Sequence[Unit]) -> None:
    registry.units_at_rest(act, units)


def note_use(unit: Unit, how: str) -> None:
    """After this it is no longer as it was delivered. `how` completes “It was …”."""
    if not unit.first_use:
        unit.first_use = how
        unit.save(update_fields=["first_use"])


def require_idle(unit: Unit) -> None:
    """Only a unit that nothing is being done with can leave its army."""
    if unit.occupation:
        raise Refusal(f"{unit} is {unit.occupation}.")


def decommission(act: Act, unit: Unit, *, fate: str) -> None:
    """Take a unit out of play. The caller moves the money and writes the log."""
    _release(act, unit)
    unit.fate = fate
    unit.save(update_fields=["fate", "pilot"])


def transfer(act: Act, unit: Unit, army: Army) -> None:
    """The unit changes hands where it stands. The caller moves the money and writes the log."""
    _release(act, unit)
    unit.army, unit.name, unit.lance = army, _unused_name(army, unit.name), ""
    unit.save(update_fields=["army", "name", "lance", "pilot"])
    note_use(unit, "handed on")


def _release(act: Act, unit: Unit) -> None:
    """Its pilot stays with the army."""
    require_idle(unit)
    unit.pilot = None
    registry.unit_leaving(act, unit)


@command(player_of("unit.army"))
def rename(act: Act, *, unit: Unit, name: UnitName) -> None:
    if name == unit.name:
        return
    if unit.army.units.filter(name=name).exists():
        raise Refusal(f"{unit.army} already has a unit called {name}. Choose another name.")
    act.log(f"{unit.army} renamed {unit} to {name}.", unit=unit)
    unit.name = name
    unit.save(update_fields=["name"])


@command(GM)
def set_quality(act: Act, *, unit: Unit, quality: Unit.Quality) -> None:
    if quality != unit.quality:
        unit.quality = quality
        unit.save(update_fields=["quality"])
        act.log(f"{unit} now has quality {quality}.", unit=unit)


@command(GM)
def lift_no_recovery(act: Act, *, unit: Unit) -> None:
    if not unit.no_recovery:
        raise Refusal(f"{unit} can already be repaired.")
    unit.no_recovery = False
    unit.save(update_fields=["no_recovery"])
    come_to_rest(act, [unit])
    act.log(f"{unit} can be repaired and reloaded again.", unit=unit)
