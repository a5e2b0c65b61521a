"""Hiring, training and seating pilots."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from random import Random
from typing import Annotated

from django.db.models import F
from pydantic import AfterValidator

from campaign.armies.selectors.pilots import experience_by_step, quote_skills, quote_training
from campaign.armies.services import running_costs, units
from campaign.armies.services.units import UnitName
from campaign.core import ledger
from campaign.core.boundary import Act
from campaign.core.commands import command, player_of
from campaign.designs.kinds import USUAL_CREW_KIND, keys_where
from campaign.designs.machine import State
from campaign.market.selectors import market
from campaign.models import Army, Pilot, Site, Unit
from campaign.rules.economy.pilots import FATAL_WOUNDS, REGULAR, Skills
from campaign.rules.economy.running_costs import Salary
from campaign.rules.inputs import Key, Name, Seal
from campaign.rules.jobs import Job
from campaign.rules.pilot_names import made_up_names
from campaign.rules.quote import Quote
from campaign.rules.refusal import Refusal
from campaign.rules.words import a_or_an, listed


def _crew_kind(key: str) -> str:
    if key not in (offered := keys_where(lambda kind: kind.needs_pilot)):
        raise ValueError(f"should be {listed(offered, 'or')}")
    return key


CrewKind = Annotated[Key, AfterValidator(_crew_kind)]


@command(player_of("army"))
def hire(
    act: Act,
    *,
    army: Army,
    skills: Skills,
    agreed: Seal,
    name: Name | None = None,
    unit: Unit | None = None,
    kind: CrewKind = USUAL_CREW_KIND,
    waived: bool = False,
) -> Pilot:
    """A recruit joins their unit, trained for it. With no unit they wait at Outreach, trained for `kind`."""
    if unit and (unit.pilot_id or unit.state == State.WRECK):
        raise Refusal(f"{unit} is wrecked or already has a crew. Choose another unit.", field="unit")
    site: Site = (unit and unit.site) or market.outreach(act.campaign)
    kind = (unit and unit.design.crew_kind) or kind
    pilot = Pilot(
        campaign=act.campaign, army=army, name=name or next(unused_names(army)), kind=kind, site=site
    )
    if waived:
        act.require_gm()
    quote = quote_skills(act.campaign, army=army, now=pilot.skills, wanted=skills, waived=waived)
    _train(act, pilot, skills, quote, agreed=agreed)
    if unit:
        _seat(unit, pilot)
    act.log(f"{army} hired {pilot} ({skills}){f' for {unit}' if unit else ''}.", army=army, unit=unit)
    act.mention([pilot])
    return pilot


def crew(uncrewed: Iterable[Unit]) -> None:
    """The opposition's units come with regular crews, whom the GM can rename or retrain."""
    for unit in uncrewed:
        enlist(unit, name=next(unused_names(unit.army)), skills=REGULAR)


def enlist(unit: Unit, *, name: str, skills: Skills) -> None:
    """A new crew for the unit, at no charge."""
    pilot = unit.army.pilots.create(
        campaign=unit.campaign, name=name, kind=unit.design.kind, site=unit.site, **asdict(skills)
    )
    _seat(unit, pilot)


def unused_names(army: Army) -> Iterator[str]:
    return made_up_names(Random(), taken=set(army.pilots.values_list("name", flat=True)))


@command(player_of("pilot.army"))
def train(
    act: Act,
    *,
    pilot: Pilot,
    name: Name,
    skills: Skills,
    agreed: Seal,
    waived: bool = False,
    salary: Salary | None = None,
) -> None:
    army = pilot.army
    if pilot.is_dead:
        raise Refusal(f"{pilot} is dead.")
    if skills != pilot.skills and Unit.objects.filter(pilot=pilot, job=Job.FIELDED).exists():
        raise Refusal(f"{pilot} is in a battle, and can train once the battle report is filed.")
    before = f"{pilot} ({pilot.skills})"
    if waived:
        act.require_gm()
    quote = quote_training(pilot, wanted=skills, waived=waived)
    spent = sum(experience_by_step(pilot, wanted=skills, waived=waived).values())
    pilot.name, pilot.experience = name, pilot.experience - spent
    _train(act, pilot, skills, quote, agreed=agreed)
    price = f", for {spent:,} experience" if spent else ""
    act.log(f"{before} of {army} is now {pilot} ({skills}){price}.", army=army)
    act.mention([pilot])
    if salary:
        running_costs.set_salary(act, pilot=pilot, salary=salary.amount)


def _train(act: Act, pilot: Pilot, skills: Skills, quote: Quote, *, agreed: str) -> None:
    ledger.charge(
        act, pilot.army, quote, agreed=agreed, kind=ledger.Kind.PILOTS, memo=f"Training for {pilot}"
    )
    pilot.gunnery, pilot.piloting = skills.gunnery, skills.piloting
    pilot.save()


@command(player_of("unit.army"))
def assign(act: Act, *, unit: Unit, pilot: Pilot | None) -> None:
    if pilot == unit.pilot:
        return
    concerned = list(filter(None, (unit.pilot, pilot)))
    _seat(unit, pilot)
    noun = unit.design.unit_kind.crew.noun
    act.log(f"{pilot} is now the {noun} of {unit}." if pilot else f"{unit} now has no {noun}.", unit=unit)
    act.mention(concerned)


@command(player_of("unit.army"))
def edit_unit(
    act: Act, *, unit: Unit, name: UnitName, pilot: Pilot | None, quality: Unit.Quality | None = None
) -> None:
    """Its name, its pilot and, for a GM, its quality, all at once."""
    units.rename(act, unit=unit, name=name)
    assign(act, unit=unit, pilot=pilot)
    if quality:
        units.set_quality(act, unit=unit, quality=quality)


def _seat(unit: Unit, pilot: Pilot | None) -> None:
    former = Unit.objects.filter(pilot=pilot).first() if pilot else None
    for busy in filter(None, (unit, former)):
        if busy.job == Job.FIELDED or busy.trip_id:
            noun = busy.design.unit_kind.crew.noun
            raise Refusal(f"{busy} is {busy.job_description}, so its {noun} cannot be changed.")
    if pilot:
        if pilot.army_id != unit.army_id or pilot.is_dead:
            raise Refusal(f"{pilot} is not one of {unit.army}’s living pilots.")
        if not pilot.can_crew(unit.design):
            needed = unit.design.unit_kind.crew.title
            raise Refusal(f"{unit} needs {a_or_an(needed)}, and {pilot} is {a_or_an(pilot.words.title)}.")
        if pilot.trip_id or pilot.site_id != unit.site_id:
            raise Refusal(f"{pilot} is not at {unit.site}, or is about to leave it. Ship them there first.")
        Unit.objects.filter(pilot=pilot).update(pilot=None)
    unit.pilot = pilot
    unit.save(update_fields=["pilot"])


def heal(act: Act) -> None:
    wounded = Pilot.objects.filter(campaign=act.campaign, wounds__gt=0, wounds__lt=FATAL_WOUNDS)
    healed = []
    for pilot in wounded.select_related("army"):
        act.log(f"{pilot} of {pilot.army} healed a wound.", army=pilot.army)
        act.mention([pilot])
        healed.append(pilot.pk)
    Pilot.all_objects.filter(pk__in=healed).update(wounds=F("wounds") - 1)
