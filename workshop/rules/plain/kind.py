"""Plain designs in the workshop."""

from collections.abc import Iterator
from dataclasses import replace

from campaign.designs.catalogue.equipment import Appraisals
from campaign.designs.plain.design import PlainDesign, plain_sheet
from campaign.rules.refusal import Refusal
from campaign.rules.words import listed
from workshop.rules.kinds import PriceLists, WorkshopKind
from workshop.rules.plain.editor import PlainEditor
from workshop.rules.refits.changes import RefitChange, RefitClass, Wording
from workshop.rules.refits.matching import PieceMatching
from workshop.rules.refits.pieces import Piece
from workshop.rules.refits.readings import lowest_reading


class PlainRules(WorkshopKind[PlainDesign]):
    draft_template = "workshop/kinds/plain/draft.html"
    forms = {"name": "workshop.forms.drafts.NameForm", "armor": "workshop.forms.plain.PlainArmorForm"}

    def editor(self, design: PlainDesign, prices: PriceLists) -> PlainEditor:
        return PlainEditor(design, prices.components)

    def require_same_chassis(self, old: PlainDesign, new: PlainDesign) -> None:
        def hull(design: PlainDesign) -> object:
            sections = sorted((s.number, s.name.casefold(), s.structure) for s in design.sections)
            return design.tons, design.armor_points_per_ton, sections

        # Designs with no figures yet all have the same hull, so the name has to tell them apart.
        if old.chassis.casefold() != new.chassis.casefold():
            raise Refusal(
                f"The {new.name} has a different chassis. Choose a variant of the {old.chassis}, "
                "or have this design fabricated."
            )
        if hull(old) != hull(new):
            raise Refusal(
                f"The {new.name} has a different chassis. A refit keeps the tons, the kind of armor "
                f"and the sections of the {old.name}: {listed(section.name for section in old.sections)}."
            )

    def pieces(self, design: PlainDesign, appraisals: Appraisals) -> list[Piece]:
        return [
            Piece(f"{c.part.key}:{c.shots}:{c.role}", c.name, c.part, c.role, c.slots)
            for c in plain_sheet(design).components
        ]

    def changes(
        self, old: PlainDesign, new: PlainDesign, matching: PieceMatching, words: Wording
    ) -> Iterator[RefitChange]:
        armor = {section.code: section.armor for section in old.sections}
        if codes := tuple(section.code for section in new.sections if section.armor != armor[section.code]):
            yield RefitChange(
                RefitClass.C, f"Change the armor on {words.sections(codes)}", "a change of armor", codes
            )
        yield from lowest_reading(matching, words, slotless=True)

    def with_pieces(
        self, old: PlainDesign, new: PlainDesign, before: list[Piece], after: list[Piece]
    ) -> PlainDesign:
        gone, coming = {piece.slots[0] for piece in before}, {piece.slots[0] for piece in after}
        design = replace(
            old, name=new.name, components=tuple(c for c in old.components if c.slot not in gone)
        )
        for component in new.components:
            if component.slot in coming:
                design = design.with_component(replace(component, number=design.next_number))
        return design

    def at_todays_prices(self, design: PlainDesign, like: PlainDesign, prices: PriceLists) -> PlainDesign:
        """A draft copies each component with its price, and the GM may have changed that since."""
        own = {component.part.key: component for component in like.components}
        is_all_own = all(component.part.key in own for component in design.components)
        today = own if is_all_own else {**prices.components, **own}
        priced = (replace(c, price=today.get(c.part.key, c).price) for c in design.components)
        return replace(design, components=tuple(priced))


PLAIN_RULES = PlainRules()
