"""What `stormcrow inspect` says of one entity. Without its design, what the file leaves out is unknown."""

from dataclasses import dataclass
from typing import Any

from campaign.designs.catalogue.equipment import NO_APPRAISALS
from campaign.designs.errors import UnreadableFile
from campaign.designs.kinds import kind_of
from campaign.designs.mul.entities import DEAD, Entity
from campaign.designs.mul.remarks import remarks
from campaign.designs.mul.slots import placed_slots
from campaign.designs.unit_kind import Blueprint


@dataclass(frozen=True)
class Description:
    file: str
    entity: Entity
    sections: dict[str, dict[str, Any]]
    has_design: bool
    remarks: list[str]
    more_facts: dict[str, Any]

    def as_json(self) -> dict[str, Any]:
        entity = self.entity
        names = {"external_id": entity.external_id or None, "chassis": entity.chassis, "model": entity.model}
        if not entity.unit_kind:
            return {"file": self.file, **names, "skipped": f"Not a supported kind: {entity.kind}."}
        return {
            "file": self.file,
            **names,
            "kind": entity.unit_kind.key,
            "pilot": entity.crew.name,
            "pilot_hits": entity.crew.hits,
            "ejected": entity.crew.has_ejected,
            "design_found": self.has_design,
            "sections": self.sections,
            **self.more_facts,
            "remarks": self.remarks,
        }

    def as_text(self) -> str:
        entity, crew = self.entity, self.entity.crew
        title = f"{self.file}: {entity.name}" + (f" (id {entity.external_id})" if entity.external_id else "")
        if not entity.is_supported:
            return f"{title}\n  Skipped. Not a supported kind: {entity.kind}."
        health = "dead" if crew.hits == DEAD else f"{crew.hits} of {DEAD} hits"
        pilot = f"{crew.name or 'Unnamed'} {crew.gunnery}/{crew.piloting}, {health}"
        lines = [f"Pilot  {pilot}{', ejected' if crew.has_ejected else ''}"]
        lines += [f"{code:<7}{words}" for code, facts in self.sections.items() if (words := _words(facts))]
        lines += [_in_words(key, fact) for key, fact in self.more_facts.items() if fact]
        if not self.has_design:
            why = entity.design_problem or "Name a folder or zip that has it with --designs."
            lines.append(f"Without its design, only what the file lists is known. {why}")
        return "\n  ".join([title, *lines, *self.remarks])


def describe(file: str, entity: Entity, design: Blueprint | None) -> Description:
    """Raises `UnreadableFile` if the entity could not be read, or does not fit the design."""
    if entity.problem:
        raise UnreadableFile(f"{entity.name}: {entity.problem}")
    entity = entity.taken_as(kind_of(design)) if design else entity
    sheet = kind_of(design).sheet(design, NO_APPRAISALS) if design else None
    if sheet:
        placed_slots(entity, sheet)  # Refuses another version of the design.
    sections = entity.format.describe(entity, sheet) if entity.format else {}
    more = entity.format.more_facts(entity, sheet) if entity.format else {}
    return Description(file, entity, sections, design is not None, remarks(entity, sheet), more)


def _in_words(key: str, fact: object) -> str:
    label = key.replace("_", " ").capitalize().replace("Mp ", "MP ")
    return label if fact is True else f"{label}: {fact}"


def _words(facts: dict[str, Any]) -> str:
    if facts["state"] == "destroyed":
        return "destroyed"
    words = ["detached"] if facts["state"] == "detached" else []
    words += [f"{name} {facts[name]}" for name in ("armor", "rear", "structure") if facts[name] is not None]
    words += [f"slot {number} hit" for number in facts["hit_slots"]]
    words += ["stabiliser hit"] if facts.get("stabiliser_hit") else []
    words += [f"slot {number} has {shots} left" for number, shots in facts["ammo"].items()]
    return ", ".join(words)
