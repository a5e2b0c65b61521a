"""Combat vehicles in the workshop."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from campaign.designs.catalogue.equipment import Appraisals
from campaign.designs.errors import EditRefused
from campaign.designs.tonnage import format_tons
from campaign.designs.vehicle import construction
from campaign.designs.vehicle.battle_value import value_vehicle
from campaign.designs.vehicle.design import VehicleDesign
from campaign.designs.vehicle.frame import frame_of
from campaign.designs.vehicle.readout import vehicle_summary
from campaign.rules.refusal import Refusal
from workshop.rules.combat_figures import CombatFigures
from workshop.rules.kinds import PriceLists, WorkshopKind
from workshop.rules.refits.changes import RefitChange, Wording
from workshop.rules.refits.matching import PieceMatching
from workshop.rules.refits.pieces import Piece
from workshop.rules.vehicle.classes import vehicle_changes
from workshop.rules.vehicle.editor import VehicleEditor
from workshop.rules.vehicle.pieces import vehicle_pieces


class VehicleRules(WorkshopKind[VehicleDesign]):
    draft_template = "workshop/kinds/vehicle/draft.html"
    forms = {
        "name": "workshop.forms.drafts.ChassisNameForm",
        "armor": "workshop.forms.vehicle.VehicleArmorForm",
        "systems": "workshop.forms.vehicle.VehicleSystemsForm",
    }

    def why_not_built(self, design: VehicleDesign) -> str | None:
        return "support vehicles cannot be refitted or fabricated" if design.is_support else None

    def editor(self, design: VehicleDesign, prices: PriceLists) -> VehicleEditor:
        return VehicleEditor(design, prices.appraisals)

    def require_same_chassis(self, old: VehicleDesign, new: VehicleDesign) -> None:
        if old.tons != new.tons:
            fault = f"weighs {format_tons(new.tons)}, and a refit cannot change the tonnage"
        elif (old.type_label, old.has_controls) != (new.type_label, new.has_controls):
            fault = "is another type of vehicle"
        elif old.chassis.casefold() != new.chassis.casefold():
            fault = "has a different chassis"
        else:
            return
        raise Refusal(
            f"The {new.name} {fault}. Choose a {format_tons(old.tons)} {old.chassis} that is a "
            f"{old.type_label}, or have this design fabricated."
        )

    def pieces(self, design: VehicleDesign, appraisals: Appraisals) -> list[Piece]:
        return vehicle_pieces(frame_of(design, appraisals))

    def changes(
        self, old: VehicleDesign, new: VehicleDesign, matching: PieceMatching, words: Wording
    ) -> Iterator[RefitChange]:
        return vehicle_changes(old, new, matching)

    def with_pieces(
        self, old: VehicleDesign, new: VehicleDesign, before: list[Piece], after: list[Piece]
    ) -> VehicleDesign:
        gone, coming = ({slot for piece in pieces for slot in piece.slots} for pieces in (before, after))
        if any(slot.section not in old.codes for slot in coming):
            raise EditRefused("It needs the new turret.")
        fittings = [
            *((slot, fitting) for slot, fitting in old.fittings() if slot not in gone),
            *((slot, fitting) for slot, fitting in new.fittings() if slot in coming),
        ]
        held = {code: [fitting for slot, fitting in fittings if slot.section == code] for code in old.codes}
        named = replace(
            old, model=new.model, year=new.year, tech_base=new.tech_base, rules_level=new.rules_level
        )
        return named.with_items(held).as_variant_of(old)

    def highlights(self, design: VehicleDesign) -> list[str]:
        summary = vehicle_summary(design)
        return [f"moves {summary.walk_mp}/{summary.run_mp}", f"{design.armor_points} armor"]

    def combat_figures(self, design: VehicleDesign) -> CombatFigures:
        return {"Battle Value": value_vehicle(design).total, "Firepower": vehicle_summary(design).damage}

    def tons_left(self, design: VehicleDesign, appraisals: Appraisals) -> Fraction:
        return construction.tons_left(design, appraisals)


VEHICLE_RULES = VehicleRules()
