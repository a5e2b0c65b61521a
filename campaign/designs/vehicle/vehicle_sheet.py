"""The record sheet of a vehicle design (U3)."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import ceil

from campaign.designs.catalogue.equipment import NO_APPRAISALS, Appraisals, squash
from campaign.designs.catalogue.traits import Trait
from campaign.designs.sheet import Armor, Category, Component, Effect, Part, Role, Section, Sheet, Slot
from campaign.designs.tonnage import format_tons, up_to_half_ton
from campaign.designs.vehicle import anatomy
from campaign.designs.vehicle.anatomy import BODY, HULL, MOTIVE_PENALTY, MP_LOST, ROTOR, SENSOR_HITS, TURRETS
from campaign.designs.vehicle.cost import TURRET_PRICE_PER_TON
from campaign.designs.vehicle.design import VehicleDesign, VehicleSection
from campaign.designs.vehicle.diagram import diagram_of
from campaign.designs.vehicle.frame import VehicleFrame, frame_of
from campaign.designs.vehicle.hit_tables import critical_tables, hit_table
from campaign.designs.vehicle.sizing import VehicleMount
from campaign.designs.vehicle.state import cruising_mp
from campaign.designs.vehicle.systems import NO_ENGINE

_ROTOR_PRICE_PER_TON = 4_000  # Of the VTOL.


def vehicle_sheet(design: VehicleDesign, appraisals: Appraisals = NO_APPRAISALS) -> Sheet:
    frame = frame_of(design, appraisals)
    return Sheet(
        tons=design.tons,
        armor=Armor(frame.armor.part, frame.armor_points_per_ton),
        sections=tuple(_section(section, frame) for section in design.sections),
        components=(*map(_component, frame.mounts), *_systems(frame)),
        diagram=diagram_of(design.codes),
        effects=(
            Effect(MP_LOST, "Cruising speed", BODY, cruising_mp(design)),
            Effect(
                MOTIVE_PENALTY,
                "Driving penalty",
                BODY,
                anatomy.MOST_MOTIVE_PENALTY,
                counts_up=True,
                hinders_piloting=True,
            ),
            Effect(SENSOR_HITS, "Sensor damage", BODY, anatomy.MOST_SENSOR_HITS, counts_up=True),
        ),
        hit_table=hit_table(design.codes),
        critical_tables=critical_tables(design.codes, [m.slot for m in frame.mounts if m.item.is_fired]),
    )


def is_part_of_the_chassis(mount: VehicleMount) -> bool:
    """A modification of the chassis, or CASE that a Clan one has anyway, is no spare part."""
    item = mount.item
    return "chassis-mod" in item.key or item.formula == "sealing" or (Trait.CASE in item.traits and item.clan)


def _component(mount: VehicleMount) -> Component:
    item = mount.item
    return Component(
        name=item.name,
        part=item.part,
        role=Role.FILLER if is_part_of_the_chassis(mount) else item.role,
        slots=(mount.slot,),
        hittable=not is_part_of_the_chassis(mount) and Trait.UNHITTABLE not in item.traits,
        shots=item.shots,
        half_ton=item.half_ton,
    )


def _systems(frame: VehicleFrame) -> Iterator[Component]:
    """What a critical hit can break on any vehicle."""
    design = frame.design

    def unpriced(name: str, spare: str, slot: Slot, role: Role = Role.DRIVE) -> Component:
        key, size = f"vehicle-{squash(spare)}:{float(design.tons):g}t", format_tons(design.tons)
        part = Part(
            key, f"{spare} ({size} vehicle)", Category.SYSTEM, Fraction(0), 0, rated_tons=ceil(design.tons)
        )
        return Component(name, part, role, (slot,))

    if design.engine != NO_ENGINE:
        yield Component("Engine", frame.engine.part, Role.ENGINE, (anatomy.ENGINE,), is_vital=True)
    motive = unpriced("Motive system", f"{design.motion} motive system", anatomy.MOTIVE_SYSTEM)
    yield replace(motive, effects=(MP_LOST, MOTIVE_PENALTY))
    yield replace(unpriced("Sensors", "Sensors", anatomy.SENSORS, Role.SENSORS), effects=(SENSOR_HITS,))
    for code in design.turrets:
        yield unpriced(f"{design.section_names[code]} drive", "Turret drive", anatomy.TURRET_DRIVES[code])
    for code in design.codes[1:]:
        own = unpriced("Stabiliser", "Stabiliser", anatomy.stabiliser(code))
        in_flight = replace(own, name="Flight stabiliser", piloting_penalty=anatomy.FLIGHT_STABILISER_PENALTY)
        yield in_flight if code == ROTOR else own


def _section(section: VehicleSection, frame: VehicleFrame) -> Section:
    """Nothing strikes the body. It is lost when a hit destroys the vehicle outright."""
    code, design = section.code, frame.design
    return Section(
        code=code,
        name=design.section_names[code],
        armor=section.armor,
        rear=None,
        structure=0 if code == BODY else design.structure_points,
        slot_count=design.first_number(code) + len(section.items) - 1,
        part=_bare_section(code, frame),
        is_core=code in HULL,
        is_vital=code not in HULL,
    )


def _bare_section(code: str, frame: VehicleFrame) -> Part | None:
    if code in TURRETS:
        tons = max(frame.turret_tons(code), Fraction(1, 2))
        name, price = f"Turret ({format_tons(tons)})", ceil(TURRET_PRICE_PER_TON * tons)
        return Part(f"section:turret:{float(tons):g}t", name, Category.SECTION, tons, price)
    if code == ROTOR:
        tons = frame.design.tons
        name, price = f"Rotor ({format_tons(tons)} VTOL)", ceil(_ROTOR_PRICE_PER_TON * tons)
        return Part(
            f"section:rotor:{float(tons):g}t", name, Category.SECTION, up_to_half_ton(tons / 10), price
        )
    return None
