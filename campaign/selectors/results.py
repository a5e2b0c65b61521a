"""A battle's result files, read together against the units that were fielded."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from campaign.designs.mul import Deployed, Kind
from campaign.designs.mul.entities import Crew
from campaign.models import Battle, Combatant, Fielding, ResultFile
from campaign.rules.matching import Entrant, Matching, match
from campaign.rules.sightings import Sighting, on_foot, pilot_tag, sightings


def force(combatant: Combatant) -> list[Deployed]:
    """The 'Mechs that an army fields, as they go in. MegaMek cannot be told of a plain design."""
    fieldings = combatant.fieldings.select_related("unit__design", "unit__pilot")
    return [_deployed(fielding) for fielding in fieldings if fielding.unit.design.is_mech]


def _deployed(fielding: Fielding) -> Deployed:
    unit, pilot, tag, wounds = fielding.unit, fielding.unit.pilot, fielding.tag, fielding.old_wounds
    crew = Crew(pilot.name, pilot_tag(tag), pilot.gunnery, pilot.piloting, wounds) if pilot else None
    return Deployed(unit.design.mech, unit.machine, tag, crew, fielding.temporary_slots)


class Reading:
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
    def entrants(self) -> list[Entrant]:
        return [_entrant(fielding) for fielding in self.fieldings if fielding.unit.design.is_mech]

    @cached_property
    def seen(self) -> list[Sighting]:
        return sightings((file.name, file.entities) for file in self.files)

    @cached_property
    def matching(self) -> Matching:
        return match(self.entrants, self.seen) if self.files else Matching({}, {}, [])

    @cached_property
    def unlisted_enemy(self) -> Combatant | None:
        """Whose a 'Mech is taken to be if no army fielded it: the opposition's, or an empty-handed army's."""
        armed = {fielding.combatant_id for fielding in self.fieldings if not fielding.is_stray}
        possible = [each for each in self.combatants if each.army.is_opposition or each.pk not in armed]
        return max(possible, key=lambda each: (each.army.is_opposition, each.side), default=None)

    @property
    def unsupported(self) -> list[Sighting]:
        return [each for each in self.seen if each.entity.kind not in (Kind.MECH, Kind.EJECTED_PILOT)]

    def fieldings_of(self, combatant: Combatant) -> list[Fielding]:
        return [fielding for fielding in self.fieldings if fielding.combatant_id == combatant.pk]

    def account_of(self, fielding: Fielding) -> Sighting | None:
        return self.matching.found.get(fielding.tag)

    def options_for(self, fielding: Fielding) -> Sequence[Sighting]:
        return self.matching.options.get(fielding.tag, ())

    def ejected_from(self, fielding: Fielding) -> Crew | None:
        """A 'Mech of which nothing is left is in no unit list, but its pilot may be."""
        crews, pilot = on_foot(self.seen), fielding.unit.pilot
        return crews.get(pilot_tag(fielding.tag)) or (crews.get(pilot.name) if pilot else None)

    def in_question(self, fieldings: Iterable[Fielding]) -> list[Fielding]:
        """Once there are files, a unit that they leave out or leave in doubt is not taken as unhurt."""
        return [fielding for fielding in fieldings if self.files and fielding.marked is None]


def _entrant(fielding: Fielding) -> Entrant:
    unit, is_reported = fielding.unit, fielding.combatant.has_reported
    pilot = fielding.pilot if is_reported else unit.pilot
    return Entrant(
        tag=fielding.tag,
        army=fielding.combatant.army_id,
        design=fielding.fielded_as,
        pilot=pilot.name if pilot else "",
        sheet=None if is_reported else unit.design.sheet,
        answer=fielding.known_as,
    )
