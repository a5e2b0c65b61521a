"""Which unit in the result files is which fielded unit: by our id, else by name, else by asking."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from campaign.designs.errors import UnreadableFile
from campaign.designs.mul import Entity, EntityKind
from campaign.designs.mul.names import goes_by
from campaign.designs.mul.slots import placed_slots
from campaign.designs.mul.writer import name_for_megamek
from campaign.designs.names import simplified
from campaign.designs.sheet import Sheet
from campaign.designs.unit_kind import UnitKind
from campaign.rules.battles.reported_units import ReportedUnit, is_tagged


class Absence(StrEnum):
    """What a player can say of a fielded unit that is in none of the files."""

    UNHURT = "unhurt"
    DESTROYED = "destroyed"  # Wholly: with no account of it, there are no parts to strip or sell.


@dataclass(frozen=True, eq=False)
class FieldedUnit:
    """A fielded unit of a kind that MULs carry."""

    tag: str
    army: int
    design: str
    kind: UnitKind[Any]
    pilot: str
    sheet: Sheet | None  # None once it is reported, for it may have been refitted since.
    answer: str = ""  # The key of a reported unit, or an `Absence`.

    def is_named_in(self, entity: Entity) -> bool:
        if not entity.is_supported and entity.kind is not EntityKind.UNREADABLE:
            return False
        return entity.external_id == self.tag if is_tagged(entity) else goes_by(entity, self.design)

    def resembles(self, entity: Entity) -> bool:
        """Enough to think that the file is from this battle, if not to match the two unasked."""
        has_same_chassis = simplified(self.design).startswith(simplified(entity.chassis))
        return self.is_named_in(entity) or has_same_chassis or self.has_pilot_of(entity)

    def has_pilot_of(self, entity: Entity) -> bool:
        ours, theirs = (name_for_megamek(name).casefold() for name in (self.pilot, entity.crew.name))
        return bool(ours) and ours == theirs

    def misfit(self, entity: Entity) -> str:
        """Why its sheet cannot take all that the entity says, if it cannot."""
        if entity.problem:
            return f"{entity.name} cannot be read. {entity.problem}"
        if self.sheet is None:
            return ""
        if not goes_by(entity, self.design):
            return f"{entity.name} does not match the unit that was downloaded, which was a {self.design}."
        try:
            placed_slots(entity.taken_as(self.kind), self.sheet)
        except UnreadableFile as problem:
            return str(problem)
        return ""

    def could_be(self, entity: Entity) -> bool:
        return self.is_named_in(entity) and not self.misfit(entity)


@dataclass(frozen=True)
class UnitMatching:
    """All but `unfielded` are by tag. Nobody is offered a unit that is known to be another army's."""

    found: Mapping[str, ReportedUnit] = field(default_factory=dict)
    options: Mapping[str, Sequence[ReportedUnit]] = field(default_factory=dict)  # The likely ones.
    others: Mapping[str, Sequence[ReportedUnit]] = field(default_factory=dict)  # The rest that can be chosen.
    unfielded: Sequence[ReportedUnit] = ()  # Those that are nobody's.


def match(fielded_units: Sequence[FieldedUnit], seen: Sequence[ReportedUnit]) -> UnitMatching:
    units = [each for each in seen if each.entity.is_supported]
    possible = {
        fielded_unit: [each for each in units if fielded_unit.could_be(each.entity)]
        for fielded_unit in fielded_units
    }
    takers: dict[str, FieldedUnit] = {}
    undecided = list(fielded_units)

    def pair_off(agrees: Callable[[FieldedUnit, ReportedUnit], bool], *, among_all: bool = False) -> None:
        """Takes only the pairs in which each is the other's one candidate."""
        among = dict.fromkeys(fielded_units, units) if among_all else possible
        wanted = {e: [s.key for s in among[e] if s.key not in takers and agrees(e, s)] for e in undecided}
        for fielded_unit, keys in wanted.items():
            if len(keys) == 1 and sum(keys[0] in others for others in wanted.values()) == 1:
                takers[keys[0]] = fielded_unit
                undecided.remove(fielded_unit)

    by_tag = {fielded_unit.tag: fielded_unit for fielded_unit in fielded_units}
    tagged = {each.key: owner for each in units if (owner := by_tag.get(each.entity.external_id))}
    pair_off(lambda fielded_unit, each: each.key == fielded_unit.answer, among_all=True)
    pair_off(lambda fielded_unit, each: each.entity.external_id == fielded_unit.tag)
    known_owners = tagged | takers
    undecided[:] = [fielded_unit for fielded_unit in undecided if fielded_unit.answer not in tuple(Absence)]
    pair_off(lambda fielded_unit, each: fielded_unit.has_pilot_of(each.entity))
    # Where an army's other units carry our ids, a namesake with none is as likely to be the enemy's.
    used_our_file = {fielded_unit.army for fielded_unit in tagged.values()}
    pair_off(lambda fielded_unit, _: fielded_unit.army not in used_our_file)

    def is_likely(fielded_unit: FieldedUnit, each: ReportedUnit) -> bool:
        fits = each in possible[fielded_unit] or tagged.get(each.key) is fielded_unit
        return fits and takers.get(each.key, fielded_unit).army == fielded_unit.army

    def is_choosable(fielded_unit: FieldedUnit, each: ReportedUnit) -> bool:
        return known_owners.get(each.key, fielded_unit).army == fielded_unit.army and not is_likely(
            fielded_unit, each
        )

    options = {who.tag: [each for each in units if is_likely(who, each)] for who in fielded_units}
    in_doubt = {each.key for fielded_unit in undecided for each in options[fielded_unit.tag]}
    return UnitMatching(
        found={
            taker.tag: replace(each, entity=each.entity.taken_as(taker.kind))
            for each in units
            if (taker := takers.get(each.key))
        },
        options=options,
        others={who.tag: [each for each in units if is_choosable(who, each)] for who in fielded_units},
        unfielded=[each for each in units if each.key not in takers and each.key not in in_doubt],
    )
