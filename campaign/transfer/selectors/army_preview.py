"""What a MUL or a MekHQ save would bring in. All of it is new, so nothing in the campaign changes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaign.designs.condition import Condition
from campaign.designs.errors import UnreadableFile
from campaign.designs.kinds import keys_where, kind_of
from campaign.designs.machine import Machine, State
from campaign.designs.mul.entities import DEAD, Entity
from campaign.designs.mul.remarks import remarks
from campaign.designs.mul.slots import misfits
from campaign.designs.unit_kind import Blueprint
from campaign.library.selectors import library
from campaign.library.selectors.design_lookup import DesignFinder, as_options
from campaign.models import Campaign, Design, Pilot
from campaign.rules.battles.results import as_left
from campaign.rules.economy.pilots import MOST_IN_A_CAREER, WORST_SKILL
from campaign.rules.refusal import Refusal
from campaign.rules.words import a_or_an, counted
from campaign.spreadsheets.preview import ImportPreview, RowChange
from campaign.spreadsheets.reader import Place, Problem
from campaign.transfer.army_files.contents import ArmyFile, ListedPilot, ListedUnit, as_name

_NO_NAMES = ("", "Unnamed")  # MegaMek's own, for a pilot whom nobody has named.


@dataclass(frozen=True)
class NewUnit:
    design: Design | Blueprint  # The library's, or else the one that the file carries.
    condition: Condition
    name: str
    lance: str
    pilot: Pilot | None


Item = NewUnit | Pilot  # A pilot is not saved yet. One with no name gets a made-up one.


def compare(campaign: Campaign, file: ArmyFile, answers: Mapping[str, str]) -> ImportPreview[Item]:
    comparison = _Comparison(campaign, ImportPreview(answers))
    for number, unit in enumerate(file.units, start=1):
        comparison.take_unit(Place("", number, "unit"), unit)
    for number, pilot in enumerate(file.spare_pilots, start=1):
        comparison.take_spare_pilot(comparison.pilot(Place("", number, "spare pilot"), pilot, pilot.kind))
    return comparison.preview


class _Comparison:
    def __init__(self, campaign: Campaign, preview: ImportPreview[Item]) -> None:
        self.campaign, self.preview = campaign, preview
        self._designs = DesignFinder(campaign)
        self._appraisals = library.appraisals(campaign)

    def take_unit(self, place: Place, unit: ListedUnit) -> None:
        entity = unit.entity
        try:
            design = self._design(place, entity)
            machine = None if design is None else self._machine(place, entity, design)
        except (Refusal, UnreadableFile) as why:
            self.preview.problems.append(Problem(place, entity.name, str(why)))
            design = machine = None
        if design is None or machine is None:
            # The unit can be granted once its design is here, so its crew need not be typed in again.
            if unit.pilot and entity.unit_kind:
                self.take_spare_pilot(self.pilot(place, unit.pilot, entity.unit_kind.key))
            return
        is_custom = not isinstance(design, Design)
        kind = design.unit_kind if isinstance(design, Design) else kind_of(design)
        pilot = None
        if unit.pilot and (kind.needs_pilot or unit.pilot.crew.name):
            pilot = self.pilot(place, unit.pilot, kind.key if kind.needs_pilot else unit.pilot.kind)
        facts = (
            design.name if unit.name else "",
            f"custom {kind.label}" if is_custom else kind.label,
            "" if machine.state is State.READY else machine.state,
            f"in {unit.lance}" if unit.lance else "",
            f"{kind.crew.noun} {_described(pilot)}" if pilot else f"no {kind.crew.noun}",
        )
        new = NewUnit(design, machine.condition, unit.name, unit.lance, pilot)
        self.preview.added.append(RowChange(unit.name or design.name, " · ".join(filter(None, facts)), new))

    def take_spare_pilot(self, pilot: Pilot | None) -> None:
        if pilot:
            detail = f"{pilot.words.title} {_described(pilot)} · no unit"
            self.preview.added.append(RowChange(pilot.name or "A pilot", detail, pilot))

    def pilot(self, place: Place, listed_pilot: ListedPilot, kind: str) -> Pilot | None:
        crew = listed_pilot.crew
        if crew.hits == DEAD:
            self._warn(place, crew.name, "This pilot is dead, and is not brought in.")
            return None
        if max(crew.gunnery, crew.piloting) > WORST_SKILL:
            self._warn(
                place, crew.name, f"A skill that is worse than {WORST_SKILL} comes in as {WORST_SKILL}."
            )
        return Pilot(
            campaign=self.campaign,
            name="" if crew.name in _NO_NAMES else as_name(crew.name),
            kind=kind,
            gunnery=min(crew.gunnery, WORST_SKILL),
            piloting=min(crew.piloting, WORST_SKILL),
            wounds=crew.hits,
            callsign=crew.callsign,
            abilities=sorted(crew.abilities),
            earlier_kills=min(listed_pilot.kills, MOST_IN_A_CAREER),
        )

    def _design(self, place: Place, entity: Entity) -> Design | Blueprint | None:
        """None if the GM has chosen to leave it out."""
        if entity.problem:
            raise UnreadableFile(entity.problem)
        if entity.design_problem:
            raise UnreadableFile(f"Its design in the file cannot be read. {entity.design_problem}")
        if carried := entity.design:
            namesakes = self._designs.of_kinds([carried.name], [kind_of(carried).key])
            return next((each for each in namesakes if _is_same(each.blueprint, carried)), carried)
        own_kinds = entity.possible_kinds if entity.is_supported else ()
        for kinds in (own_kinds, keys_where(lambda kind: not kind.mul)):
            if found := self._designs.of_kinds(entity.names, kinds):
                return self._among_namesakes(place, entity, found)
        if entity.unit_kind is None:
            raise Refusal(
                f"“{entity.name}” is not in the library. Stormcrow has no rules for it, "
                "so upload its file there as a plain design."
            )
        if renamed := self._designs.with_longer_chassis(entity.chassis, entity.model, [entity.unit_kind.key]):
            doubt = Problem(place, entity.name, "The library has no design with exactly this name.")
            # With a model, a longer name is more often a later machine than the same one.
            usual = "" if entity.model else str(min(renamed, key=lambda each: len(each.name)).pk)
            return self.preview.ask_about(doubt, as_options(self.campaign, renamed), usual=usual)
        raise self._designs.not_found(entity.name, own_kinds)

    def _among_namesakes(self, place: Place, entity: Entity, found: Sequence[Design]) -> Design | None:
        """The one that its damage fits best, or else the latest. The GM is asked only if they differ."""
        likeliest = min(found, key=lambda each: (len(misfits(entity, each.sheet)), -each.pk))
        if all(_is_same(each.blueprint, likeliest.blueprint) for each in found):
            return likeliest
        doubt = Problem(place, entity.name, f"{len(found)} designs have this name.")
        return self.preview.ask_about(doubt, as_options(self.campaign, found), usual=str(likeliest.pk))

    def _machine(self, place: Place, entity: Entity, design: Design | Blueprint) -> Machine:
        blueprint = design.blueprint if isinstance(design, Design) else design
        kind = kind_of(blueprint)
        sheet = design.sheet if isinstance(design, Design) else kind.sheet(design, self._appraisals)
        if not kind.mul:
            self._warn(
                place,
                entity.name,
                "It has a simplified (plain) design, so it is imported undamaged. "
                "Mark any damage by hand afterwards.",
            )
            return Machine(sheet)
        entity = entity.taken_as(kind)
        if entity.unit_kind is not kind:
            raise Refusal(
                f"Its design is {a_or_an(kind.label)}, but the file shows damage for another type of unit."
            )
        machine = as_left(entity, sheet)
        if machine.is_wiped_out:
            raise Refusal("It has no troopers left.")
        if said := remarks(entity, sheet):
            self._warn(place, entity.name, " ".join(said))
        return machine

    def _warn(self, place: Place, about: str, text: str) -> None:
        self.preview.warnings.append(Problem(place, about, text))


def _is_same(one: Blueprint, other: Blueprint) -> bool:
    kind = kind_of(one)
    return kind is kind_of(other) and kind.construction(one) == kind.construction(other)


def _described(pilot: Pilot) -> str:
    facts: Sequence[object] = (
        pilot.skills,
        pilot.wounds and counted(pilot.wounds, "wound"),
        pilot.earlier_kills and counted(pilot.earlier_kills, "kill"),
        *pilot.ability_titles,
    )
    name = pilot.full_name if pilot.name else "with a made-up name"
    return f"{name} ({', '.join(str(fact) for fact in facts if fact)})"
