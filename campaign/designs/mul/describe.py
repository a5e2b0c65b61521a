"""What `stormcrow inspect` says of one entity. Without its design, what the file leaves out is unknown."""

from dataclasses import dataclass
from typing import Any

from campaign.designs.errors import UnreadableFile
from campaign.designs.mech.anatomy import SECTION_CODES, TORSOS
from campaign.designs.mech.design import MechDesign
from campaign.designs.mech.mech_sheet import mech_sheet
from campaign.designs.mul.entities import DEAD, Entity, EntityKind, ListedSlot
from campaign.designs.mul.remarks import remarks
from campaign.designs.mul.slots import MatchedSlots, breached_slots, placed_slots
from campaign.designs.sheet import Sheet, Slot

_USUAL_COCKPIT = Slot("HD", 3)


@dataclass(frozen=True)
class Description:
    file: str
    entity: Entity
    sections: dict[str, dict[str, Any]]
    has_design: bool
    remarks: list[str]

    def as_json(self) -> dict[str, Any]:
        entity = self.entity
        names = {"external_id": entity.external_id or None, "chassis": entity.chassis, "model": entity.model}
        if entity.kind is not EntityKind.MECH:
            return {"file": self.file, **names, "skipped": f"Not a supported kind: {entity.kind}."}
        return {
            "file": self.file,
            **names,
            "pilot": entity.crew.name,
            "pilot_hits": entity.crew.hits,
            "ejected": entity.crew.has_ejected,
            "design_found": self.has_design,
            "sections": self.sections,
            "remarks": self.remarks,
        }

    def as_text(self) -> str:
        entity, crew = self.entity, self.entity.crew
        title = f"{self.file}: {entity.name}" + (f" (id {entity.external_id})" if entity.external_id else "")
        if entity.kind is not EntityKind.MECH:
            return f"{title}\n  Skipped. Not a supported kind: {entity.kind}."
        health = "dead" if crew.hits == DEAD else f"{crew.hits} of {DEAD} hits"
        pilot = f"{crew.name or 'Unnamed'} {crew.gunnery}/{crew.piloting}, {health}"
        lines = [f"Pilot  {pilot}{', ejected' if crew.has_ejected else ''}"]
        lines += [f"{code:<7}{words}" for code, facts in self.sections.items() if (words := _words(facts))]
        if not self.has_design:
            why = entity.design_problem or "Name a folder or zip that has it with --designs."
            lines.append(f"Without its design, only what the file lists is known. {why}")
        return "\n  ".join([title, *lines, *self.remarks])


def describe(file: str, entity: Entity, design: MechDesign | None) -> Description:
    """Raises `UnreadableFile` if the entity could not be read, or does not fit the design."""
    if entity.problem:
        raise UnreadableFile(f"{entity.name}: {entity.problem}")
    sheet = mech_sheet(design) if design else None
    placed = placed_slots(entity, sheet) if sheet else []
    sections = {
        code: _section(entity, code, sheet, [each for each in placed if each.slot.section == code])
        for code in SECTION_CODES
    }
    return Description(file, entity, sections, has_design=design is not None, remarks=remarks(entity, sheet))


def _seems_hit(code: str, listed: ListedSlot) -> bool:
    return listed.is_hit or (listed.is_destroyed and Slot(code, listed.number) != _USUAL_COCKPIT)


def _section(entity: Entity, code: str, sheet: Sheet | None, placed: list[MatchedSlots]) -> dict[str, Any]:
    """Slots keep the file's numbers."""
    location = entity.location(code)
    if location.is_destroyed:
        nothing = {"armor": 0, "rear": 0 if code in TORSOS else None, "structure": 0}
        return {**nothing, "state": "destroyed", "hit_slots": [], "ammo": {}}
    points = {"armor": location.armor, "rear": location.rear, "structure": location.structure}
    ammo = {listed.number: listed.shots for listed in location.slots if listed.shots is not None}
    if sheet:
        for name, left in points.items():
            full = getattr(sheet.section(code), name)
            points[name] = full if left is None or full is None else min(left, full)
        listed_bins = {each.slot for each in placed if each.listed.shots is not None}
        full_bins = (c for c in sheet.components_in(code) if c.shots and c.slot not in listed_bins)
        ammo = {component.slot.number: component.shots for component in full_bins} | ammo
        hits = {each.listed.number for each in placed if each.is_critical_hit}
        hits |= {slot.number for slot in breached_slots(entity, sheet) if slot.section == code}
    else:
        hits = {listed.number for listed in location.slots if _seems_hit(code, listed)}
    return {
        **points,
        "state": "detached" if location.is_blown_off else "present",
        "hit_slots": sorted(hits),
        "ammo": {str(number): ammo[number] for number in sorted(ammo)},
    }


def _words(facts: dict[str, Any]) -> str:
    if facts["state"] == "destroyed":
        return "destroyed"
    words = ["detached"] if facts["state"] == "detached" else []
    words += [f"{name} {facts[name]}" for name in ("armor", "rear", "structure") if facts[name] is not None]
    words += [f"slot {number} hit" for number in facts["hit_slots"]]
    words += [f"slot {number} has {shots} left" for number, shots in facts["ammo"].items()]
    return ", ".join(words)
