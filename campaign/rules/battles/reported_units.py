"""The units that a battle's result files show, each once, whatever order the files came in."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from campaign.designs.mul import Entity, EntityKind
from campaign.designs.mul.entities import Crew
from campaign.rules.battles.results import wear
from campaign.rules.seals import seal_of_text
from campaign.rules.words import listed

TAG_PREFIX = "stormcrow-"  # Of our id for a unit in one battle. MegaMek keeps it through the game.


def pilot_tag(tag_of_unit: str) -> str:
    return f"{tag_of_unit}-pilot"


def is_tagged(entity: Entity) -> bool:
    return entity.external_id.startswith(TAG_PREFIX)


def is_from_another_battle(entity: Entity, tags: Collection[str]) -> bool:
    ids = (entity.external_id, entity.crew.external_id.removesuffix(pilot_tag("")))
    return any(each.startswith(TAG_PREFIX) and each not in tags for each in ids)


@dataclass(frozen=True)
class ReportedUnit:
    key: str  # The same in every file that shows the unit.
    entity: Entity
    file: str

    @property
    def gist(self) -> str:
        """Enough of its damage to tell it from a namesake."""
        places = [(code, self.entity.location(code)) for code in self.entity.section_names]
        lost = [code for code, place in places if place.is_destroyed or place.is_blown_off]
        points = {code: (place.armor, place.rear, place.structure) for code, place in places}
        struck = [code for code in points if code not in lost and points[code] != (None, None, None)]
        phrases = [f"{verb} {listed(codes)}" for verb, codes in (("lost", lost), ("hit in", struck)) if codes]
        return "; ".join(phrases) or "not hit"


def reported_units(files: Iterable[tuple[str, Sequence[Entity]]]) -> list[ReportedUnit]:
    """Of several accounts of one unit, the latest counts. `files` pairs a name with what it holds."""
    accounts = [ReportedUnit(key, entity, name) for name, held in files for key, entity in keyed(held)]
    latest = {each.key: each for each in sorted(accounts, key=lambda each: (wear(each.entity), each.file))}
    seen = sorted(latest.values(), key=lambda each: (each.entity.name, each.entity.crew.name, each.key))
    crews = on_foot(seen)
    # Only its own side's record lists a unit's kills, and that need not be the latest account of it.
    by_kills = sorted(accounts, key=lambda each: (len(each.entity.kills), each.entity.kills))
    kills = {each.key: each.entity.kills for each in by_kills}
    return [
        replace(each, entity=replace(_with_later_wounds(each.entity, crews), kills=kills[each.key]))
        for each in seen
    ]


def keyed(entities: Iterable[Entity]) -> Iterator[tuple[str, Entity]]:
    """Where one file says the same of two units, they are told apart by their order."""
    earlier: Counter[tuple[str, ...]] = Counter()
    for entity in entities:
        known_by = (entity.external_id,) if entity.external_id else (entity.game_id, entity.crew.name)
        marks = (entity.name, *known_by)
        yield seal_of_text(repr((marks, earlier[marks])))[:16], entity  # Stored, as `Fielding.known_as`.
        earlier[marks] += 1


def on_foot(seen: Iterable[ReportedUnit]) -> Mapping[str, Crew]:
    """The pilots who ejected, by their ids and by those names that only one of them has."""
    crews = [each.entity.crew for each in seen if each.entity.kind is EntityKind.EJECTED_PILOT]
    names = Counter(crew.name for crew in crews)
    by_name = {crew.name: crew for crew in crews if names[crew.name] == 1}
    return by_name | {crew.external_id: crew for crew in crews if crew.external_id}


def _with_later_wounds(entity: Entity, crews: Mapping[str, Crew]) -> Entity:
    """A pilot can be hit again after ejecting."""
    crew = entity.crew
    if crew.has_ejected and (later := crews.get(crew.external_id or crew.name)):
        return replace(entity, crew=replace(crew, hits=max(crew.hits, later.hits)))
    return entity
