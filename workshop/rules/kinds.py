"""The kinds of unit that the workshop can refit and fabricate. Any kind at all can be repaired."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from campaign.designs.catalogue.equipment import Appraisals
from campaign.designs.kinds import kind_of
from campaign.designs.sheet import Part
from campaign.designs.unit_kind import Blueprint, UnitKind
from campaign.rules.refusal import Refusal
from workshop.rules.combat_figures import CombatFigures
from workshop.rules.editors import Editor

if TYPE_CHECKING:  # That package looks kinds up here.
    from workshop.rules.refits.changes import RefitChange, Wording
    from workshop.rules.refits.matching import PieceMatching
    from workshop.rules.refits.pieces import Piece

# By the key of each `UnitKind`.
_KINDS = {
    "mech": "workshop.rules.mech.kind.MECH_RULES",
    "vehicle": "workshop.rules.vehicle.kind.VEHICLE_RULES",
    "plain": "workshop.rules.plain.kind.PLAIN_RULES",
}

D = TypeVar("D", bound=Blueprint)


class PriceLists(Protocol):
    """What a campaign has priced. Each is read only if it is asked for."""

    @property
    def appraisals(self) -> Appraisals: ...
    @property
    def components(self) -> Mapping[str, Any]:
        """Those that the GM has typed in, by part key."""


class WorkshopKind(Protocol[D]):
    draft_template: str = "workshop/draft.html"
    forms: Mapping[
        str, str
    ]  # The dotted name of its form for "name", and for "armor" and "systems" if it has them.

    def editor(self, design: D, prices: PriceLists) -> Editor: ...

    def require_same_chassis(self, old: D, new: D) -> None:
        """Refuses a design that no refit can lead to."""

    def pieces(self, design: D, appraisals: Appraisals) -> list["Piece"]: ...

    def changes(self, old: D, new: D, matching: "PieceMatching", words: "Wording") -> Iterable["RefitChange"]:
        """C1: every change, with its class."""

    def with_pieces(self, old: D, new: D, before: list["Piece"], after: list["Piece"]) -> D:
        """The old design with `before` taken out and `after` put in, under the new one's name."""

    def why_not_built(self, design: D) -> str | None:
        return None

    def highlights(self, design: D) -> list[str]:
        """A few phrases that tell it from its variants in a list."""
        return []

    def combat_figures(self, design: D) -> CombatFigures:
        """Battle Value first. A kind that has no such figures gives none."""
        return {}

    def tons_left(self, design: D, appraisals: Appraisals) -> Fraction | None:
        return None

    def at_todays_prices(self, design: D, like: D, prices: PriceLists) -> D:
        """For a kind whose designs hold prices of their own."""
        return design


def why_not_built(design: Blueprint) -> str | None:
    """Completes “It cannot be built: …”."""
    if (kind := kind_of(design)).key not in _KINDS:
        return f"{kind.label}s cannot be refitted or fabricated"
    return _rules_of(kind).why_not_built(design)


def rules_for(design: Blueprint) -> WorkshopKind[Any]:
    if reason := why_not_built(design):
        raise Refusal(f"The workshop cannot take the {design.name}: {reason}.")
    return _rules_of(kind_of(design))


def _rules_of(kind: UnitKind[Any]) -> WorkshopKind[Any]:
    rules: WorkshopKind[Any] = resolve_name(_KINDS[kind.key])
    return rules


def parts_of(design: Blueprint, appraisals: Appraisals) -> list[Part]:
    """Each kind of part that it is built from, with those that take no slot."""
    pieces = rules_for(design).pieces(design, appraisals)
    armor = kind_of(design).sheet(design, appraisals).armor
    return list(dict.fromkeys([*(piece.part for piece in pieces), armor.part]))
