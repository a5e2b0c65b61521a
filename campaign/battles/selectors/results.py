"""A battle's result files, read together against the units that were fielded."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from campaign.designs.mul import Deployed, Entity, EntityKind
from campaign.designs.mul.entities import Crew
from campaign.designs.mul.writer import name_for_megamek
from campaign.models import Battle, Combatant, Fielding, Pilot, ResultFile, RolledUnit
from campaign.models.library import MOST_NAME_LENGTH
from campaign.rules.battles.matching import FieldedUnit, UnitMatching, match
from campaign.rules.battles.reported_units import ReportedUnit, is_tagged, on_foot, pilot_tag, reported_units
from campaign.rules.battles.sides import FileSides


def force(combatant: Combatant) -> list[Deployed]:
    """The units that an army fields, as they go in, but for those that no MUL carries."""
    fieldings = combatant.fieldings.select_related("unit__design", "unit__pilot")
    return [_deployed(fielding) for fielding in fieldings if fielding.unit.design.goes_into_a_mul]


def force_to_download(combatant: Combatant) -> list[Deployed]:
    """A rolled force has its MUL before the battle starts, since it has no damage or kinks to wait for."""
    if combatant.owes_report:
        return force(combatant)
    rolled = combatant.rolled_units.select_related("design")
    return [_deployed_as_rolled(each) for each in rolled if each.design.goes_into_a_mul]


def _deployed_as_rolled(rolled: RolledUnit) -> Deployed:
    crew = Crew(rolled.pilot_name, pilot_tag(rolled.tag), rolled.gunnery, rolled.piloting, 0)
    return Deployed(rolled.design.blueprint, rolled.machine, rolled.tag, crew if rolled.pilot_name else None)


def _deployed(fielding: Fielding) -> Deployed:
    unit = fielding.unit
    crew = _crew(unit.pilot, fielding) if unit.pilot else None
    return Deployed(unit.design.blueprint, unit.machine, fielding.tag, crew, fielding.temporary_slots)


def _crew(pilot: Pilot, fielding: Fielding) -> Crew:
    return Crew(
        pilot.name,
        pilot_tag(fielding.tag),
        pilot.gunnery,
        pilot.piloting,
        fielding.old_wounds,
        callsign=pilot.callsign,
        abilities=tuple(pilot.abilities),
    )


class BattleResults:
    """Each part is read when it is first asked for, and then kept."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle

    @cached_property
    def files(self) -> list[ResultFile]:
        return list(ResultFile.objects.filter(battle=self.battle).select_related("brought_by__army"))

    @cached_property
    def combatants(self) -> list[Combatant]:
        return list(self.battle.combatants.select_related("army"))

    @cached_property
    def fieldings(self) -> list[Fielding]:
        rows = Fielding.objects.filter(combatant__battle=self.battle)
        return list(
            rows.select_related(
                "combatant", "pilot", "unit__army", "unit__design", "unit__pilot", "unit__site"
            )
        )

    @cached_property
    def fielded_units(self) -> list[FieldedUnit]:
        return [_fielded_unit(fielding) for fielding in self.fieldings if fielding.unit.design.unit_kind.mul]

    @cached_property
    def seen(self) -> list[ReportedUnit]:
        """U1: a unit that went in by name alone is marked by hand, whatever the files say of it."""
        by_name = {each.tag for each in self.fieldings if each.unit.design.name_in_megamek}
        reported = reported_units((file.name, file.entities) for file in self.files)
        return [each for each in reported if each.entity.external_id not in by_name]

    @cached_property
    def matching(self) -> UnitMatching:
        return match(self.fielded_units, self.seen) if self.files else UnitMatching()

    @cached_property
    def unlisted_enemy(self) -> Combatant | None:
        """Whose a 'Mech is taken to be if no army fielded it: the opposition's, or an empty-handed army's."""
        armed = {fielding.combatant_id for fielding in self.fieldings if not fielding.is_stray}
        possible = [each for each in self.combatants if each.army.is_opposition or each.pk not in armed]
        return max(possible, key=lambda each: (each.army.is_opposition, each.side), default=None)

    @cached_property
    def _file_sides(self) -> list[FileSides]:
        fielded_by = {seen.key: f.combatant.side for f in self.fieldings if (seen := self.account_of(f))}
        sides = {combatant.side for combatant in self.combatants}
        return [FileSides(f.name, f.entities, f.brought_by.side, fielded_by, sides) for f in self.files]

    @cached_property
    def salvage_keys(self) -> set[str]:
        """Of the units that a file lists as salvage."""
        return {key for file in self._file_sides for key in file.salvage()} if self.files else set()

    @cached_property
    def _sides_of_units(self) -> dict[str, int]:
        return {key: side for file in self._file_sides for key, side in file.sides_of_units()}

    @property
    def unlisted_enemies(self) -> list[ReportedUnit]:
        return [each for each in self.matching.unfielded if not self._why_no_enemy(each)]

    @property
    def skipped(self) -> list[tuple[ReportedUnit, str]]:
        """Every unit of the files that is put to no use, and why. A pilot on foot is no unit."""
        unfielded = [(each, self._why_no_enemy(each)) for each in self.matching.unfielded]
        unread = [(each, _why_unread(each.entity)) for each in self.seen]
        return [(each, reason) for each, reason in (*unread, *unfielded) if reason]

    def _why_no_enemy(self, unfielded: ReportedUnit) -> str:
        enemy, side = self.unlisted_enemy, self._sides_of_units.get(unfielded.key)
        if is_tagged(unfielded.entity):
            return "it matches a unit in this battle, but a different result was chosen for that unit."
        if side and (enemy is None or side != enemy.side):
            return f"the file has it as an ally on side {side}, but no army fielded it."
        return "" if enemy else "no army fielded it, and the battle has no opposition."

    def fieldings_of(self, combatant: Combatant) -> list[Fielding]:
        return [fielding for fielding in self.fieldings if fielding.combatant_id == combatant.pk]

    def account_of(self, fielding: Fielding) -> ReportedUnit | None:
        return self.matching.found.get(fielding.tag)

    def kills_of(self, fielding: Fielding) -> list[str]:
        account = self.account_of(fielding) if fielding.unit.pilot else None
        return [victim[:MOST_NAME_LENGTH] for victim in account.entity.kills] if account else []

    def options_for(self, fielding: Fielding) -> Sequence[ReportedUnit]:
        return self.matching.options.get(fielding.tag, ())

    def other_options_for(self, fielding: Fielding) -> Sequence[ReportedUnit]:
        return self.matching.others.get(fielding.tag, ())

    def misfits_of(self, fielding: Fielding) -> list[str]:
        """Why the units that have its id or its design's name were not taken for it."""
        fielded_units = [who for who in self.fielded_units if who.tag == fielding.tag]
        reasons = (
            who.misfit(s.entity) for who in fielded_units for s in self.seen if who.is_named_in(s.entity)
        )
        return list(dict.fromkeys(filter(None, reasons)))

    def lists_as_salvage(self, fielding: Fielding) -> bool:
        account = self.account_of(fielding)
        return account is not None and account.key in self.salvage_keys

    def ejected_from(self, fielding: Fielding) -> Crew | None:
        """A 'Mech of which nothing is left is in no unit list, but its pilot may be."""
        crews, name = on_foot(self.seen), fielding.unit.pilot.name if fielding.unit.pilot else ""
        return crews.get(pilot_tag(fielding.tag)) or crews.get(name) or crews.get(name_for_megamek(name))

    def in_question(self, fieldings: Iterable[Fielding]) -> list[Fielding]:
        """Once there are files, a unit that they leave out or leave in doubt is not taken as unhurt."""
        return [fielding for fielding in fieldings if self.files and fielding.marked is None]


def _why_unread(entity: Entity) -> str:
    if entity.problem:
        return f"it cannot be read. {entity.problem}"
    if entity.is_supported or entity.kind is EntityKind.EJECTED_PILOT:
        return ""
    return f"Stormcrow cannot read this type of unit ({entity.kind})."


def _fielded_unit(fielding: Fielding) -> FieldedUnit:
    unit, is_reported = fielding.unit, fielding.combatant.has_reported
    pilot = fielding.pilot if is_reported else unit.pilot
    return FieldedUnit(
        tag=fielding.tag,
        army=fielding.combatant.army_id,
        design=fielding.fielded_as,
        kind=unit.design.unit_kind,
        pilot=pilot.name if pilot else "",
        sheet=None if is_reported else unit.machine.sheet,
        answer=fielding.known_as,
    )
