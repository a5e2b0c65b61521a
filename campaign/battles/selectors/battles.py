"""Battles, and who can fight in them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Count, Prefetch, Q, QuerySet

from campaign.designs.machine import Machine, State
from campaign.models import Battle, Campaign, Combatant, Fielding, Membership, RolledUnit, Unit
from campaign.rules.battles.damage import after_battle
from campaign.rules.battles.limits import NO_LIMITS, Gauge, totals_to_show
from campaign.rules.factions import is_enemy_vehicle
from campaign.rules.jobs import Job


def battles(campaign: Campaign) -> QuerySet[Battle]:
    combatants = Combatant.objects.select_related("army__faction", "army__player")
    return (
        Battle.objects.filter(campaign=campaign)
        .select_related("site")
        .prefetch_related(Prefetch("combatants", combatants))
    )


def likeliest_site_id(campaign: Campaign) -> int | None:
    """Where the players have the most units."""
    units = Unit.objects.filter(campaign=campaign, army__is_opposition=False, site__isnull=False)
    by_site = units.values("site").annotate(count=Count("pk")).order_by("-count", "site")
    return by_site.values_list("site", flat=True).first()


def order_of_battle(battle: Battle) -> list[Combatant]:
    fielded = Fielding.objects.select_related("unit__design__faction", "unit__pilot", "unit__site")
    return list(
        battle.combatants.select_related("army__faction", "army__player", "lent_to__user").prefetch_related(
            Prefetch("fieldings", fielded),
            Prefetch("rolled_units", RolledUnit.objects.select_related("design")),
        )
    )


def sides_without_units(combatants: Sequence[Combatant]) -> list[str]:
    """The armies of any side that has picked nothing, though another has."""
    armed = {
        combatant.side
        for combatant in combatants
        if combatant.fieldings.all() or combatant.rolled_units.all()
    }
    return [c.army.name for c in combatants if armed and c.has_picked and c.side not in armed]


@dataclass(frozen=True)
class Force:
    """A combatant from `order_of_battle`, as its battle's page shows it to one member."""

    combatant: Combatant
    member: Membership

    @property
    def is_seen(self) -> bool:
        return self.combatant.is_seen_by(self.member)

    @property
    def is_withheld(self) -> bool:
        """V4: until the battle starts, only those who play a rolled force see its units."""
        is_rolled = bool(self.combatant.rolled_units.all())
        return not self.is_seen or (is_rolled and not self.combatant.is_played_by(self.member))

    @property
    def units(self) -> list[Unit | RolledUnit]:
        fielded = (each.unit for each in self.combatant.fieldings.all())
        return [] if self.is_withheld else [*fielded, *self.combatant.rolled_units.all()]

    @property
    def has_unit_pages(self) -> bool:
        return self.member.sees(self.combatant.army) and not self.combatant.rolled_units.all()

    @property
    def is_yet_to_fight(self) -> bool:
        """After its report, its units' figures are no longer those that it fought with."""
        return self.combatant.battle.is_planned or self.combatant.owes_report

    @property
    def totals(self) -> list[Gauge]:
        """The opposition is not held up to the limits, since it often has to match several armies."""
        limits = NO_LIMITS if self.combatant.army.is_opposition else self.combatant.battle.limits
        return totals_to_show(self.units, limits)

    @property
    def in_the_mul(self) -> list[Unit | RolledUnit]:
        return [unit for unit in self.units if unit.design.goes_into_a_mul]

    @property
    def has_mul(self) -> bool:
        return bool(self.in_the_mul and (self.combatant.owes_report or self.combatant.rolled_units.all()))


def side_totals(forces: Sequence[Force]) -> dict[int, list[Gauge]]:
    """V3, for each side that the member sees all of. Without allies, each army's own totals say it all."""
    sides = {side: list(allies) for side, allies in groupby(forces, key=lambda force: force.combatant.side)}
    if len(sides) == len(forces):
        return {}
    return {
        side: totals_to_show(units)
        for side, allies in sides.items()
        if (units := [unit for force in allies for unit in force.units])
        and all(not force.is_withheld and (force.is_yet_to_fight or not force.units) for force in allies)
    }


def as_marked(fielding: Fielding) -> Machine:
    """The unit as it will be if the report is filed as it stands."""
    before = fielding.unit.machine
    return Machine(before.sheet, after_battle(before, fielding.marked_condition))


def left_with(combatant: Combatant) -> QuerySet[Fielding]:
    """The units that an army fielded and did not lose as salvage, and those that it was awarded."""
    kept = Q(combatant=combatant, casualty__awarded_to=None)
    return Fielding.objects.filter(
        kept | Q(casualty__awarded_to=combatant.army_id), combatant__battle=combatant.battle_id
    )


def enemy_factions(combatant: Combatant, everyone: Iterable[Combatant]) -> set[str]:
    enemies = (other.army for other in everyone if other.side != combatant.side)
    return {army.faction.name for army in enemies if army.faction}


@dataclass(frozen=True)
class Candidate:
    unit: Unit
    is_picked: bool
    obstacle: str | None

    @property
    def warning(self) -> str | None:
        if self.unit.risks_its_rolls:
            return "It still has repair rolls to make. When the battle starts, they count as failed."
        return "It has no weapons." if self.unit.is_unarmed else None


def candidates(combatant: Combatant) -> list[Candidate]:
    """Each of the army's units, and what stops it from fighting in this battle."""
    battle = combatant.battle
    enemies = enemy_factions(combatant, battle.combatants.select_related("army__faction"))
    picked = set(combatant.fieldings.values_list("unit_id", flat=True))
    return [
        Candidate(unit, unit.pk in picked, _obstacle(unit, battle, enemies, is_picked=unit.pk in picked))
        for unit in combatant.army.units.select_related("design__faction", "pilot", "site")
    ]


def _obstacle(unit: Unit, battle: Battle, enemies: Collection[str], *, is_picked: bool) -> str | None:
    """Completes “The unit cannot fight: …”."""
    if unit.state == State.WRECK:
        return "it is a wreck"
    if not unit.is_free and not is_picked:
        return (
            "it is picked for another battle" if unit.job == Job.PICKED else f"it is {unit.job_description}"
        )
    if unit.out_of_action_until:
        return f"it is out of action until {unit.out_of_action_until}"
    if unit.site_id != battle.site_id:
        return f"it is at {unit.site}, and the battle is at {battle.site}"
    if why_disabled := unit.machine.why_disabled:
        return why_disabled
    if is_enemy_vehicle(unit.design.faction_name, own=unit.army.faction_name, enemies=enemies):
        return f"a {unit.design.faction} vehicle cannot be used against its own faction"
    if unit.lacks_pilot:
        return f"it has no {unit.design.unit_kind.crew.noun}"
    return None


def enemies_of(fielding: Fielding) -> QuerySet[Fielding]:
    own = fielding.combatant
    everyone = Fielding.objects.filter(combatant__battle=own.battle_id)
    return everyone.exclude(combatant__side=own.side).select_related("unit", "combatant__army")
