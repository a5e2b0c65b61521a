"""The army in a MUL."""

from dataclasses import replace

from campaign.designs.errors import UnreadableFile
from campaign.designs.kinds import USUAL_CREW_KIND, keys_where
from campaign.designs.mul import Entity, EntityKind, read_mul
from campaign.designs.mul.entities import Crew, Heading
from campaign.rules.words import counted
from campaign.transfer.army_files.contents import ArmyFile, ListedPilot, ListedUnit, as_name

_OWN = (Heading.NONE, Heading.SURVIVORS)
_NEVER_BROUGHT_IN = "Any Edge, implants, quirks and C3 networks that the file has."


def read_army_mul(data: bytes, *, name: str) -> ArmyFile:
    entities = read_mul(data).entities
    own = [each for each in entities if each.heading in _OWN]
    if not own:
        raise UnreadableFile("The file lists no units of the player who saved it.")
    machines = [each for each in own if each.kind is not EntityKind.EJECTED_PILOT]
    on_foot = [each for each in own if each.kind is EntityKind.EJECTED_PILOT]
    units = tuple(ListedUnit(each, _pilot_of(each, on_foot)) for each in machines)
    left_behind = [_NEVER_BROUGHT_IN]
    if others := len(entities) - len(own):
        left_behind.insert(0, f"{counted(others, 'unit')} that the record lists as allied, enemy or lost.")
    return ArmyFile(
        as_name(name),
        "a MUL",
        units,
        spare_pilots=tuple(map(_spare_pilot, on_foot)),
        left_behind=tuple(left_behind),
    )


def _pilot_of(entity: Entity, on_foot: list[Entity]) -> ListedPilot:
    """A pilot who ejected is listed again on foot, with their latest wounds. They leave that list."""
    crew = entity.crew
    if crew.has_ejected and (same := next((each for each in on_foot if _is_same(each.crew, crew)), None)):
        on_foot.remove(same)
        crew = replace(crew, hits=max(crew.hits, same.crew.hits))
    return ListedPilot(crew)


def _is_same(one: Crew, other: Crew) -> bool:
    if one.external_id and other.external_id:
        return one.external_id == other.external_id
    return one.name == other.name


def _spare_pilot(entity: Entity) -> ListedPilot:
    crewed = keys_where(lambda kind: kind.mul and kind.mul.crew_on_foot == entity.chassis)
    return ListedPilot(entity.crew, kind=next(iter(crewed), USUAL_CREW_KIND))
