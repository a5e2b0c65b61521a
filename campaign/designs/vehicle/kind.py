"""Vehicles as a kind of unit."""

from dataclasses import replace
from fractions import Fraction

from campaign.designs.arsenal import Suppliers
from campaign.designs.blk.file_format import blk_format
from campaign.designs.crew_words import CrewWords
from campaign.designs.machine import Machine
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
from campaign.designs.vehicle.paper.layout import vehicle_paper
from campaign.designs.vehicle.readout import facts, vehicle_readout, vehicle_summary
from campaign.designs.vehicle.samples import sample_vehicles
from campaign.designs.vehicle.state import VehicleState, cruising_mp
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

    sheet = staticmethod(vehicle_sheet)
    cost = staticmethod(price_vehicle)
    construction = staticmethod(construction_facts)
    problems = staticmethod(problems)
    battle_value = staticmethod(value_vehicle)
    summary = staticmethod(vehicle_summary)
    readout = staticmethod(vehicle_readout)
    paper_layout = staticmethod(vehicle_paper)
    samples = staticmethod(sample_vehicles)
    names_in_slots = staticmethod(rereading.names_in_slots)
    as_stored = staticmethod(rereading.as_stored)
    successors = staticmethod(rereading.successors)

    def with_model(self, design: VehicleDesign, model: str) -> VehicleDesign:
        return replace(design, model=model).as_variant_of(design)

    def arsenal(self, design: VehicleDesign, suppliers: Suppliers) -> VehicleArsenal:
        return VehicleArsenal(suppliers.appraisals, suppliers.limits, design)

    def share_of_speed(self, design: VehicleDesign, machine: Machine) -> Fraction:
        """A trailer has all the speed that it ever had, until it is disabled."""
        if machine.why_disabled or not (whole := cruising_mp(design)):
            return super().share_of_speed(design, machine)
        return Fraction(VehicleState(design, machine.condition).movement.cruise, whole)


VEHICLE = VehicleKind()
