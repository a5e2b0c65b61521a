"""Which unit in the result files is which fielded 'Mech: by our id, else by name, else by asking."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from campaign.designs.errors import UnreadableFile
from campaign.designs.mul import Entity
from campaign.designs.mul.names import goes_by
from campaign.designs.mul.slots import placed_slots
from campaign.designs.sheet import Sheet
from campaign.rules.sightings import Sighting, is_tagged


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
        if not entity.is_mech:
            return False
        return entity.external_id == self.tag if is_tagged(entity) else goes_by(entity, self.design)

    def misfit(self, entity: Entity) -> str:
        """Why its sheet cannot take what the entity says, if it cannot."""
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
    found: Mapping[str, Sighting]  # By tag, as are the options.
    options: Mapping[str, Sequence[Sighting]]  # What each could be, leaving out what other armies have.
    unfielded: Sequence[Sighting]  # The 'Mechs that are nobody's.


def match(entrants: Sequence[Entrant], seen: Sequence[Sighting]) -> Matching:
    mechs = [each for each in seen if each.entity.is_mech]
    possible = {entrant: [each for each in mechs if entrant.could_be(each.entity)] for entrant in entrants}
    takers: dict[str, Entrant] = {}
    undecided = list(entrants)

    def options(entrant: Entrant) -> list[Sighting]:
        return [each for each in possible[entrant] if each.key not in takers]

    def pair_off(agrees: Callable[[Entrant, Sighting], bool]) -> None:
        """Takes only the pairs in which each is the other's one candidate."""
        wanted = {each: [s.key for s in options(each) if agrees(each, s)] for each in undecided}
        for entrant, keys in wanted.items():
            if len(keys) == 1 and sum(keys[0] in others for others in wanted.values()) == 1:
                takers[keys[0]] = entrant
                undecided.remove(entrant)

    pair_off(lambda entrant, each: each.entity.external_id == entrant.tag)
    used_our_file = {entrant.army for entrant in takers.values()}
    pair_off(lambda entrant, each: each.key == entrant.answer)
    undecided[:] = [entrant for entrant in undecided if entrant.answer not in tuple(Absence)]
    pair_off(lambda entrant, each: each.entity.crew.name.casefold() == entrant.pilot.casefold())
    # Where an army's other units carry our ids, a namesake with none is as likely to be the enemy's.
    pair_off(lambda entrant, _: entrant.army not in used_our_file)

    in_doubt = {each.key for entrant in undecided for each in options(entrant)}
    return Matching(
        found={takers[each.key].tag: each for each in mechs if each.key in takers},
        options={
            entrant.tag: [each for each in could_be if takers.get(each.key, entrant).army == entrant.army]
            for entrant, could_be in possible.items()
        },
        unfielded=[each for each in mechs if each.key not in takers and each.key not in in_doubt],
    )
