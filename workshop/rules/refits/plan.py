"""A refit, worked out from the unit as it is and the design it is to become."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from campaign.designs.catalogue.equipment import NO_APPRAISALS, Appraisals
from campaign.designs.catalogue.munitions import loaded_sheet
from campaign.designs.condition import Condition, SectionState
from campaign.designs.kinds import kind_of
from campaign.designs.sheet import Role, Sheet
from campaign.designs.unit_kind import Blueprint
from campaign.rules.refusal import Refusal
from campaign.rules.words import listed
from workshop.rules.kinds import rules_for
from workshop.rules.refits.bill import Bill, Plating, bill_of_parts
from workshop.rules.refits.bins import as_loaded, on_the_old_design, with_loaded_bins_kept
from workshop.rules.refits.carried_damage import ArmorPoints, carried_over, points_left
from workshop.rules.refits.changes import RefitChange, RefitClass, Wording
from workshop.rules.refits.matching import PieceMatching, match

WRECK_REFUSAL = "A wreck cannot be refitted. Strip it for parts, or sell it."


@dataclass(frozen=True)
class Refit:
    """It may be one that is not allowed, so that a draft can be shown: see `problems`."""

    old: Blueprint
    new: Blueprint
    changes: tuple[RefitChange, ...]  # The highest class first.
    reloads: tuple[RefitChange, ...]  # R7: bins that only take another munition. They have no class.
    condition_before: Condition
    appraisals: Appraisals = field(repr=False)
    matching: PieceMatching = field(repr=False, compare=False)
    old_sheet: Sheet = field(repr=False, compare=False)

    @property
    def refit_class(self) -> RefitClass | None:
        """None if nothing changes, or only munitions do."""
        return self.changes[0].refit_class if self.changes else None

    @property
    def work(self) -> tuple[RefitChange, ...]:
        return (*self.changes, *self.reloads)

    @property
    def is_reload(self) -> bool:
        """R7: only munitions change, so the unit keeps its design."""
        return bool(self.reloads) and not self.changes

    @cached_property
    def condition_after(self) -> Condition:
        """On the design that the unit then has."""
        carried = carried_over(self.condition_before, self.matching, _armor_points(self._new_sheet))
        return on_the_old_design(carried, self.matching, self.old_sheet) if self.is_reload else carried

    @property
    def munitions_kept(self) -> list[str]:
        """R7: those in the bins that stay, where the new design has another."""
        condition = self.condition_before
        return [
            before.name for before, after in self.matching.kept if before.munition(condition) != after.key
        ]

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
    def _new_sheet(self) -> Sheet:
        return kind_of(self.new).sheet(self.new, self.appraisals)

    @cached_property
    def _platings(self) -> tuple[Plating, Plating]:
        old, new = self.old_sheet, self._new_sheet
        if kind_of(self.old).is_typed_in:
            # Its armor is named after the design, and is the same armor under a new name.
            was, now = (points_left(self.condition_before, _armor_points(sheet)) for sheet in (old, new))
            return Plating(old.armor, was, whole=False), Plating(old.armor, now, whole=False)
        return self._plating(old), self._plating(new)

    def _plating(self, sheet: Sheet) -> Plating:
        points = _armor_points(sheet)
        left = points_left(self.condition_before, points)
        return Plating(sheet.armor, left, whole=left == sum(map(sum, points.values())))

    def _construction_problems(self) -> Iterator[str]:
        yield from kind_of(self.new).problems(self.new, self.appraisals)
        removed, added = (
            [piece.name for piece in pieces if piece.role is Role.VITAL]
            for pieces in (self.matching.removed, self.matching.added)
        )
        if len(removed) > len(added):
            yield f"It cannot run without its {listed(removed)}. Put that back, or fit another vital part."

    def _lost_section_problems(self) -> Iterator[str]:
        touched = {code for change in self.work for code in change.sections}
        for section in self.old_sheet.sections:
            if self.condition_before.section(section.code).state is SectionState.PRESENT:
                continue
            if section.is_core:
                yield WRECK_REFUSAL
            elif section.code in touched:
                name = section.name.lower()
                yield f"A refit cannot change the lost {name}. Leave it as it is, or replace it first."

    def _armor_problems(self) -> Iterator[str]:
        was, now = self._platings
        if (was.armor, was.points) != (now.armor, now.points):
            for name in {p.armor.part.name for p in (was, now) if p.armor.points_per_ton is None}:
                yield f"Ask the GM to enter how many points a ton of {name} gives."


def plan_refit(
    old: Blueprint, new: Blueprint, condition: Condition | None = None, appraisals: Appraisals = NO_APPRAISALS
) -> Refit:
    """Refuses only a design that no refit can lead to: one of another kind, tonnage or chassis."""
    rules, condition = rules_for(old), condition or Condition()
    if kind_of(new) is not kind_of(old):
        raise Refusal(f"The {new.name} is a different kind of unit. Choose a variant of the {old.name}.")
    rules.require_same_chassis(old, new)
    sheet = kind_of(old).sheet(old, appraisals)
    pieces = as_loaded(rules.pieces(old, appraisals), loaded_sheet(sheet, condition.munitions))
    matching = match(pieces, rules.pieces(new, appraisals), condition)
    words = Wording({each.code: each.name for each in sheet.sections})
    work = list(rules.changes(old, new, matching, words))
    ranked = sorted((c for c in work if not c.is_reload), key=lambda c: c.refit_class, reverse=True)
    reloads = tuple(c for c in work if c.is_reload and c.before[0].munition(condition) != c.after[0].key)
    matching = with_loaded_bins_kept(matching, condition)
    return Refit(old, new, tuple(ranked), reloads, condition, appraisals, matching, sheet)


def _armor_points(sheet: Sheet) -> ArmorPoints:
    return {section.code: (section.armor, section.rear or 0) for section in sheet.sections}
