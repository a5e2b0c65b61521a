"""What a full record's list of kills tells: who destroyed what, and whose each unit is."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from campaign.designs.mul.entities import ON_FOOT, Allegiance, Entity, Heading

# A kill is named as the game showed it: “Tollkeeper TLK-5A #2 (Red)”, perhaps with its number in the game.
_AFTER_THE_NAME = re.compile(r"( ID:\d+| #\d+)* \(.*\)|")
_ALLEGIANCES = {
    Heading.SURVIVORS: Allegiance.OWN,
    Heading.ALLIES: Allegiance.OWN,
    Heading.RETREATED: Allegiance.ENEMY,
}


class ListedKill(NamedTuple):
    victim: str
    killer: str  # An external id, or "None".


def with_kills(entities: Sequence[Entity], kills: Iterable[ListedKill]) -> list[Entity]:
    """A pilot who is caught on foot does not count as a kill."""
    longest_first = sorted({each.name for each in entities}, key=len, reverse=True)
    on_foot = tuple(f"{chassis} " for chassis in ON_FOOT)
    victims = defaultdict(list)
    for victim, killer in kills:
        if killer and victim and not victim.startswith(on_foot):
            victims[killer].append(next((name for name in longest_first if _names(victim, name)), victim))
    return [replace(each, kills=tuple(victims.pop(each.external_id, ()))) for each in entities]


def with_allegiances(entities: Sequence[Entity], kills: Iterable[str]) -> list[Entity]:
    """`kills` names the enemies that the player who saved the record put out of the fight.

    No attribute says whose a unit is, and the wrecks of every side are listed together.
    """
    on_the_field = Counter(each.name for each in entities if each.heading not in _ALLEGIANCES)
    longest_first = sorted(on_the_field, key=len, reverse=True)
    killed = Counter(next((name for name in longest_first if _names(kill, name)), None) for kill in kills)
    are_all_kills_known = bool(killed) and None not in killed

    def allegiance(entity: Entity) -> Allegiance:
        if entity.heading in _ALLEGIANCES:
            return _ALLEGIANCES[entity.heading]
        if killed[entity.name] >= on_the_field[entity.name]:
            return Allegiance.ENEMY
        is_own_loss = are_all_kills_known and not killed[entity.name] and entity.has_plainly_fallen
        return Allegiance.OWN if is_own_loss else Allegiance.UNKNOWN

    return [replace(entity, allegiance=allegiance(entity)) for entity in entities]


def _names(kill: str, name: str) -> bool:
    return kill.startswith(name) and bool(_AFTER_THE_NAME.fullmatch(kill, len(name)))
