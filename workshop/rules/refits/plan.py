"""A refit, worked out from the unit as it is and the design it is to become."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from campaign.designs.catalogue.equipment import NO_APPRAISALS, Appraisals
from campaign.designs.condition import Condition, SectionState
from campaign.designs.mech import construction
from campaign.designs.mech.anatomy import SECTION_CODES, section_name
from campaign.designs.mech.design import MechDesign
from campaign.designs.mech.frame import Frame
from campaign.designs.plain.design import CORE_NUMBER, PlainDesign, plain_sheet
from campaign.designs.sheet import Armor, Role
from campaign.rules.refusal import Refusal
from campaign.rules.words import listed
from workshop.rules.refits.bill import Bill, Plating, bill_of_parts
from workshop.rules.refits.carried_damage import ArmorPoints, carried_over, points_left
from workshop.rules.refits.changes import RefitChange, RefitClass, Wording
from workshop.rules.refits.classes import mech_changes, plain_changes
from workshop.rules.refits.matching import PieceMatching, match
from workshop.rules.refits.pieces import mech_pieces, plain_pieces

Design = MechDesign | PlainDesign
WRECK_REFUSAL = "A wreck cannot be refitted. Strip it for parts, or sell it."


@dataclass(frozen=True)
class Refit:
    """It may be one that is not allowed, so that a draft can be shown: see `problems`."""

    old: Design
    new: Design
    changes: tuple[RefitChange, ...]  # The highest class first.
    reloads: tuple[RefitChange, ...]  # R7: bins that only take another munition. They have no class.
    condition_before: Condition
    appraisals: Appraisals = field(repr=False)
    matching: PieceMatching = field(repr=False, compare=False)

    @property
    def refit_class(self) -> RefitClass | None:
        """None if nothing changes, or only munitions do."""
        return self.changes[0].refit_class if self.changes else None

    @property
    def work(self) -> tuple[RefitChange, ...]:
        return (*self.changes, *self.reloads)

    @cached_property
    def condition_after(self) -> Condition:
        return carried_over(self.condition_before, self.matching, _armor_points(self.new))

    @cached_property
    def bill(self) -> Bill:
        return bill_of_parts(self.matching, self.condition_before, *self._platings)

    @cached_property
    def problems(self) -> tuple[str, ...]:
        """Why it cannot be done, as sentences. Empty if it can."""
        return (*self._construction_problems(), *self._lost_section_problems(), *self._armor_problems())

    def require_allowed(self) -> None:
        if self.problems:
            raise Refusal(" ".join(self.problems))

    @cached_property
    def _platings(self) -> tuple[Plating, Plating]:
        def plating(design: Design) -> Plating:
            armor = _armor_points(design)
            left = points_left(self.condition_before, armor)
            # A plain design's armor is named after the design, and is the same armor under a new name.
            kind = _armor(design if isinstance(design, MechDesign) else self.old, self.appraisals)
            return Plating(kind, left, whole=isinstance(design, MechDesign) and left == design.armor_points)

        return plating(self.old), plating(self.new)

    def _construction_problems(self) -> Iterator[str]:
        if isinstance(self.new, MechDesign):
            yield from construction.problems(self.new, self.appraisals)
            return
        removed, added = (
            [piece.name for piece in pieces if piece.role is Role.VITAL]
            for pieces in (self.matching.removed, self.matching.added)
        )
        if len(removed) > len(added):
            yield f"It cannot run without its {listed(removed)}. Put that back, or fit another vital part."

    def _lost_section_problems(self) -> Iterator[str]:
        touched = {code for change in self.work for code in change.sections}
        for code, name in _section_names(self.old).items():
            if self.condition_before.section(code).state is SectionState.PRESENT:
                continue
            if code in ("CT", f"S{CORE_NUMBER}"):
                yield WRECK_REFUSAL
            elif code in touched:
                yield f"A refit cannot touch the lost {name.lower()}. Leave it as it is, or replace it first."

    def _armor_problems(self) -> Iterator[str]:
        was, now = self._platings
        if (was.armor, was.points) != (now.armor, now.points):
            for name in {p.armor.part.name for p in (was, now) if p.armor.points_per_ton is None}:
                yield f"Nobody has said how many points a ton of {name} gives. Ask the GM to."


def plan_refit(
    old: Design, new: Design, condition: Condition | None = None, appraisals: Appraisals = NO_APPRAISALS
) -> Refit:
    """Refuses only a design that no refit can lead to: one of another kind, tonnage or chassis."""
    condition, words = condition or Condition(), Wording(_section_names(old))
    if isinstance(old, MechDesign) and isinstance(new, MechDesign):
        _require_same_mech(old, new)
        matching = match(mech_pieces(Frame(old, appraisals)), mech_pieces(Frame(new, appraisals)), condition)
        changes = mech_changes(old, new, matching, words)
    elif isinstance(old, PlainDesign) and isinstance(new, PlainDesign):
        _require_same_hull(old, new)
        matching = match(plain_pieces(old), plain_pieces(new), condition)
        changes = plain_changes(old, new, matching, words)
    else:
        raise Refusal(f"The {new.name} is another kind of machine. Choose a variant of the {old.name}.")
    # Replacing a bin that has been hit is more than reloading it.
    work = [replace(c, is_reload=c.is_reload and not c.before[0].is_hit(condition)) for c in changes]
    ranked = sorted((c for c in work if not c.is_reload), key=lambda c: c.refit_class, reverse=True)
    reloads = tuple(change for change in work if change.is_reload)
    return Refit(old, new, tuple(ranked), reloads, condition, appraisals, matching)


def _require_same_mech(old: MechDesign, new: MechDesign) -> None:
    was, now = _chassis_names(old), _chassis_names(new)
    if old.tons != new.tons:
        fault = f"weighs {new.tons} t, and a refit keeps the tonnage"
    elif old.is_quad != new.is_quad:
        fault = f"is a {_stance(new)}, and a refit keeps the number of legs"
    elif was[0] not in now and now[0] not in was:
        fault = "is another chassis"
    else:
        return
    raise Refusal(
        f"The {new.name} {fault}. Choose a {old.tons} t {_stance(old)} {old.full_chassis}, "
        "or have this design fabricated."
    )


def _stance(design: MechDesign) -> str:
    return "quad" if design.is_quad else "biped"


def _chassis_names(design: MechDesign) -> list[str]:
    """A Clan 'Mech may go by either of two names, or by both: "Mad Cat (Timber Wolf)"."""
    names = [name.strip() for name in re.split(r"[()]", design.full_chassis.casefold())]
    return [name for name in names if name] or names


def _require_same_hull(old: PlainDesign, new: PlainDesign) -> None:
    def hull(design: PlainDesign) -> object:
        sections = sorted((s.number, s.name.casefold(), s.structure) for s in design.sections)
        return design.tons, design.armor_points_per_ton, sections

    # Designs with no figures yet all have the same hull, so the name has to tell them apart.
    if old.chassis.casefold() != new.chassis.casefold():
        raise Refusal(
            f"The {new.name} is another chassis. Choose a variant of the {old.chassis}, "
            "or have this design fabricated."
        )
    if hull(old) != hull(new):
        raise Refusal(
            f"The {new.name} is another chassis. A refit keeps the tons, the kind of armor and the sections "
            f"of the {old.name}: {listed(section.name for section in old.sections)}."
        )


def _section_names(design: Design) -> dict[str, str]:
    if isinstance(design, PlainDesign):
        return {section.code: section.name for section in design.sections}
    return {code: section_name(code, quad=design.is_quad) for code in SECTION_CODES}


def _armor_points(design: Design) -> ArmorPoints:
    if isinstance(design, PlainDesign):
        return {section.code: (section.armor, 0) for section in design.sections}
    return {section.code: (section.armor, section.rear_armor or 0) for section in design.sections}


def _armor(design: Design, appraisals: Appraisals) -> Armor:
    if isinstance(design, PlainDesign):
        return plain_sheet(design).armor
    frame = Frame(design, appraisals)
    return Armor(frame.armor.part, frame.armor_points_per_ton)
