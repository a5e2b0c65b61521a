"""Which unit in the result files is which fielded 'Mech: by our id, else by name, else by asking."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from campaign.designs.errors import UnreadableFile
from campaign.designs.mul import Entity, Kind
from campaign.designs.mul.names import goes_by
from campaign.designs.mul.slots import placed_slots
from campaign.designs.mul.writer import name_for_megamek
from campaign.designs.names import simplified
from campaign.designs.sheet import Sheet
from campaign.rules.battles.reported_units import Sighting, is_tagged


class Absence(StrEnum):
    """What a player can say of a fielded unit that is in none of the files."""

    UNHURT = "unhurt"
    DESTROYED = "destroyed"  # Wholly: with no account of it, there are no parts to strip or sell.


@dataclass(frozen=True, eq=False)
class Entrant:
    """A fielded 'Mech."""

    tag: str
    army: int
    design: str
    pilot: str
    sheet: Sheet | None  # None once it is reported, for it may have been refitted since.
    answer: str = ""  # A sighting's key, or an `Absence`.

    def is_named_in(self, entity: Entity) -> bool:
        if entity.kind not in (Kind.MECH, Kind.UNREADABLE):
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
            return f"{entity.name} has the id of a unit that was fielded as a {self.design}."
        try:
            placed_slots(entity, self.sheet)
        except UnreadableFile as problem:
            return str(problem)
        return ""

    def could_be(self, entity: Entity) -> bool:
        return self.is_named_in(entity) and not self.misfit(entity)


@dataclass(frozen=True)
class Matching:
    """All but `unfielded` are by tag. Nobody is offered a unit that is known to be another army's."""

    found: Mapping[str, Sighting] = field(default_factory=dict)
    options: Mapping[str, Sequence[Sighting]] = field(default_factory=dict)  # The likely ones.
    others: Mapping[str, Sequence[Sighting]] = field(default_factory=dict)  # The rest that can be chosen.
    unfielded: Sequence[Sighting] = ()  # The 'Mechs that are nobody's.


def match(entrants: Sequence[Entrant], seen: Sequence[Sighting]) -> Matching:
    mechs = [each for each in seen if each.entity.is_mech]
    possible = {entrant: [each for each in mechs if entrant.could_be(each.entity)] for entrant in entrants}
    takers: dict[str, Entrant] = {}
    undecided = list(entrants)

    def pair_off(agrees: Callable[[Entrant, Sighting], bool], *, among_all: bool = False) -> None:
        """Takes only the pairs in which each is the other's one candidate."""
        among = dict.fromkeys(entrants, mechs) if among_all else possible
        wanted = {e: [s.key for s in among[e] if s.key not in takers and agrees(e, s)] for e in undecided}
        for entrant, keys in wanted.items():
            if len(keys) == 1 and sum(keys[0] in others for others in wanted.values()) == 1:
                takers[keys[0]] = entrant
                undecided.remove(entrant)

    by_tag = {entrant.tag: entrant for entrant in entrants}
    tagged = {each.key: owner for each in mechs if (owner := by_tag.get(each.entity.external_id))}
    pair_off(lambda entrant, each: each.key == entrant.answer, among_all=True)
    pair_off(lambda entrant, each: each.entity.external_id == entrant.tag)
    known_owners = tagged | takers
    undecided[:] = [entrant for entrant in undecided if entrant.answer not in tuple(Absence)]
    pair_off(lambda entrant, each: entrant.has_pilot_of(each.entity))
    # Where an army's other units carry our ids, a namesake with none is as likely to be the enemy's.
    used_our_file = {entrant.army for entrant in tagged.values()}
    pair_off(lambda entrant, _: entrant.army not in used_our_file)

    def is_likely(entrant: Entrant, each: Sighting) -> bool:
        fits = each in possible[entrant] or tagged.get(each.key) is entrant
        return fits and takers.get(each.key, entrant).army == entrant.army

    def is_choosable(entrant: Entrant, each: Sighting) -> bool:
        return known_owners.get(each.key, entrant).army == entrant.army and not is_likely(entrant, each)

    options = {who.tag: [each for each in mechs if is_likely(who, each)] for who in entrants}
    in_doubt = {each.key for entrant in undecided for each in options[entrant.tag]}
    return Matching(
        found={takers[each.key].tag: each for each in mechs if each.key in takers},
        options=options,
        others={who.tag: [each for each in mechs if is_choosable(who, each)] for who in entrants},
        unfielded=[each for each in mechs if each.key not in takers and each.key not in in_doubt],
    )
