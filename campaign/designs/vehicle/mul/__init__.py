"""A vehicle in a MUL."""

from campaign.designs.mul.entities import EntityKind
from campaign.designs.mul_format import MulFormat
from campaign.designs.vehicle.anatomy import LOCATIONS, section_name
from campaign.designs.vehicle.mul.describe import describe_sections, describe_systems
from campaign.designs.vehicle.mul.reader import read_damage
from campaign.designs.vehicle.mul.writer import write_entity

VEHICLE_IN_A_MUL = MulFormat(
    EntityKind.VEHICLE,
    section_names={code: section_name(code) for code in LOCATIONS},
    vital_sections=tuple(LOCATIONS),
    read=read_damage,
    write=write_entity,
    describe=describe_sections,
    more_facts=describe_systems,
    crew_on_foot="Vehicle Crew",
)
