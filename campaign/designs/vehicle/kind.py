"""Vehicles as a kind of unit."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from campaign.designs.arsenal import Suppliers
from campaign.designs.battle_value.statement import BattleValue
from campaign.designs.blk.file_format import blk_format
from campaign.designs.catalogue.equipment import Appraisals
from campaign.designs.condition import Condition
from campaign.designs.costing import Costing
from campaign.designs.crew_words import CrewWords
from campaign.designs.machine import Machine
from campaign.designs.readout import Readout
from campaign.designs.sheet import Sheet
from campaign.designs.summary import DesignSummary
from campaign.designs.tonnage import format_tons
from campaign.designs.unit_kind import UnitKind
from campaign.designs.vehicle import rereading
from campaign.designs.vehicle.arsenal import VehicleArsenal
from campaign.designs.vehicle.battle_value import value_vehicle
from campaign.designs.vehicle.blk.reader import UNIT_TYPES, read_vehicle
from campaign.designs.vehicle.blk.writer import write_blk
from campaign.designs.vehicle.construction import problems
from campaign.designs.vehicle.cost import price_vehicle
from campaign.designs.vehicle.design import VehicleDesign
from campaign.designs.vehicle.identity import construction_facts
from campaign.designs.vehicle.mul import VEHICLE_IN_A_MUL
from campaign.designs.vehicle.paper.layout import VehiclePaper, vehicle_paper
from campaign.designs.vehicle.readout import facts, vehicle_readout, vehicle_summary
from campaign.designs.vehicle.samples import sample_vehicles
from campaign.designs.vehicle.standing import StandingVehicle, cruising_mp
from campaign.designs.vehicle.vehicle_sheet import vehicle_sheet


def _describe(design: VehicleDesign) -> list[tuple[str, str]]:
    return list(
        (facts(design) | {"Type": f"{format_tons(design.tons)} {design.type_label}, {design.year}"}).items()
    )


class VehicleKind(UnitKind[VehicleDesign]):
    key = "vehicle"
    label = "vehicle"
    design_class = VehicleDesign
    file = blk_format(UNIT_TYPES, read_vehicle, write_blk, _describe)
    mul = VEHICLE_IN_A_MUL
    design_template = "campaign/kinds/vehicle/design.html"
    paper_template = "campaign/kinds/vehicle/paper.html"
    speed_label = "Cruise/flank/jump"
    crew = CrewWords("crew", "vehicle crew", "Driving", "bailed out")

    samples = staticmethod(sample_vehicles)
    names_in_slots = staticmethod(rereading.names_in_slots)
    as_stored = staticmethod(rereading.as_stored)
    successors = staticmethod(rereading.successors)

    def sheet(self, design: VehicleDesign, appraisals: Appraisals) -> Sheet:
        return vehicle_sheet(design, appraisals)

    def cost(self, design: VehicleDesign, appraisals: Appraisals) -> Costing:
        return price_vehicle(design, appraisals)

    def construction(self, design: VehicleDesign) -> list[Any]:
        return construction_facts(design)

    def with_model(self, design: VehicleDesign, model: str) -> VehicleDesign:
        return replace(design, model=model).as_variant_of(design)

    def arsenal(self, design: VehicleDesign, suppliers: Suppliers) -> VehicleArsenal:
        return VehicleArsenal(suppliers.appraisals, suppliers.limits, design)

    def problems(self, design: VehicleDesign, appraisals: Appraisals) -> list[str]:
        return problems(design, appraisals)

    def battle_value(self, design: VehicleDesign, condition: Condition) -> BattleValue:
        return value_vehicle(design, condition)

    def summary(self, design: VehicleDesign) -> DesignSummary:
        return vehicle_summary(design)

    def readout(self, design: VehicleDesign, appraisals: Appraisals) -> Readout:
        return vehicle_readout(design, appraisals)

    def share_of_speed(self, design: VehicleDesign, machine: Machine) -> Fraction:
        """A trailer has all the speed that it ever had, until it is disabled."""
        if machine.why_disabled or not (whole := cruising_mp(design)):
            return super().share_of_speed(design, machine)
        return Fraction(StandingVehicle(design, machine.condition).movement.cruise, whole)

    def paper_layout(self, design: VehicleDesign, machine: Machine) -> VehiclePaper:
        return vehicle_paper(design, machine)


VEHICLE = VehicleKind()
