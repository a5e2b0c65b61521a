"""Whose each unit of a full record is. No attribute says so, and wrecks of every side are listed together."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from campaign.designs.mul.entities import Allegiance, Entity, Heading

# A kill is named as the game showed it: “Tollkeeper TLK-5A #2 (Red)”, perhaps with its number in the game.
_AFTER_THE_NAME = re.compile(r"( ID:\d+| #\d+)* \(.*\)|")
_ALLEGIANCES = {
    Heading.SURVIVORS: Allegiance.OWN,
    Heading.ALLIES: Allegiance.OWN,
    Heading.RETREATED: Allegiance.ENEMY,
}


def with_allegiances(entities: Sequence[Entity], kills: Iterable[str]) -> list[Entity]:
    """`kills` names the enemies that the player who saved the record put out of the fight."""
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
