"""'Mechs in the workshop."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import cast

from campaign.designs.catalogue.equipment import Appraisals
from campaign.designs.mech import construction
from campaign.designs.mech.anatomy import ARM_ACTUATORS
from campaign.designs.mech.battle_value import value_mech
from campaign.designs.mech.design import Fitting, MechDesign
from campaign.designs.mech.editing.layout import SlotLayout
from campaign.designs.mech.firepower import firepower
from campaign.designs.mech.frame import Frame
from campaign.rules.refusal import Refusal
from workshop.rules.combat_figures import CombatFigures
from workshop.rules.kinds import PriceLists, WorkshopKind
from workshop.rules.mech.classes import mech_changes
from workshop.rules.mech.editor import MechEditor
from workshop.rules.mech.pieces import heat_sinks_among, mech_pieces
from workshop.rules.refits.changes import RefitChange, Wording
from workshop.rules.refits.matching import PieceMatching
from workshop.rules.refits.pieces import Piece


class MechRules(WorkshopKind[MechDesign]):
    draft_template = "workshop/kinds/mech/draft.html"
    forms = {
        "name": "workshop.forms.drafts.ChassisNameForm",
        "armor": "workshop.forms.mech.ArmorForm",
        "systems": "workshop.forms.mech.SystemsForm",
    }

    def editor(self, design: MechDesign, prices: PriceLists) -> MechEditor:
        return MechEditor(design, prices.appraisals)

    def require_same_chassis(self, old: MechDesign, new: MechDesign) -> None:
        was, now = _chassis_names(old), _chassis_names(new)
        if old.tons != new.tons:
            fault = f"weighs {new.tons} t, and a refit cannot change the tonnage"
        elif old.leg_count != new.leg_count:
            fault = f"is a {_stance(new)}, and a refit cannot change the number of legs"
        elif old.body != new.body:
            fault = f"is a {_stance(new)}, and a refit cannot add, remove or change conversion gear"
        elif was[0] not in now and now[0] not in was:
            fault = "has a different chassis"
        else:
            return
        raise Refusal(
            f"The {new.name} {fault}. Choose a {old.tons} t {_stance(old)} {old.full_chassis}, "
            "or have this design fabricated."
        )

    def pieces(self, design: MechDesign, appraisals: Appraisals) -> list[Piece]:
        return mech_pieces(Frame(design, appraisals))

    def changes(
        self, old: MechDesign, new: MechDesign, matching: PieceMatching, words: Wording
    ) -> Iterator[RefitChange]:
        return mech_changes(old, new, matching, words)

    def with_pieces(
        self, old: MechDesign, new: MechDesign, before: list[Piece], after: list[Piece]
    ) -> MechDesign:
        layout = SlotLayout(old, without=(slot for piece in before for slot in piece.slots))
        layout.design = replace(
            old,
            chassis=new.chassis,
            clan_name=new.clan_name,
            model=new.model,
            year=new.year,
            heat_sinks=old.heat_sinks + heat_sinks_among(after) - heat_sinks_among(before),
            extras=tuple(extra for extra in old.extras if extra in new.extras),
        )
        for piece in after:
            fitting, item = cast(Fitting, piece.fitting), piece.fitting.item
            for code, count in Counter(slot.section for slot in piece.slots).items():
                at = [*map(str, ARM_ACTUATORS)].index(item) if item in ARM_ACTUATORS else None
                layout.put(code, [fitting] * count, name=piece.name, at=at)
        return layout.finish()

    def highlights(self, design: MechDesign) -> list[str]:
        return [
            f"moves {design.walk_mp}/{design.run_mp}/{design.jump_mp}",
            f"{design.heat_sink_label.lower()} heat sinks",
            f"{design.armor_points} armor",
        ]

    def combat_figures(self, design: MechDesign) -> CombatFigures:
        return _combat_figures(design)

    def tons_left(self, design: MechDesign, appraisals: Appraisals) -> Fraction:
        return construction.tons_left(design, appraisals)


@lru_cache(maxsize=64)  # Each search in the picker asks again about the same two designs.
def _combat_figures(design: MechDesign) -> CombatFigures:
    fire = firepower(design)
    return {
        "Battle Value": value_mech(design).total,
        "Firepower": fire.damage,
        "Heat generated": fire.heat_made,
        "Heat dissipated": fire.heat_sunk,
    }


def _stance(design: MechDesign) -> str:
    return design.body or design.layout


def _chassis_names(design: MechDesign) -> list[str]:
    """A Clan 'Mech may go by either of two names, or by both: "Mad Cat (Timber Wolf)"."""
    names = [name.strip() for name in re.split(r"[()]", design.full_chassis.casefold())]
    return [name for name in names if name] or names


MECH_RULES = MechRules()
