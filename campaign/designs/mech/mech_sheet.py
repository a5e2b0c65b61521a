"""The record sheet of a 'Mech design."""

from fractions import Fraction
from math import ceil

from campaign.designs.catalogue import systems
from campaign.designs.catalogue.equipment import NO_APPRAISALS, Appraisals
from campaign.designs.catalogue.traits import Trait
from campaign.designs.mech.anatomy import (
    ARMS,
    INWARD,
    SHARED_SLOT_OFFSET,
    TORSOS,
    is_leg,
    section_name,
    slot_count,
    structure_points,
)
from campaign.designs.mech.design import Body, MechDesign, MechSection
from campaign.designs.mech.diagram import BIPED, QUAD, TRIPOD
from campaign.designs.mech.frame import Frame, frame_of
from campaign.designs.mech.mounts import Mount, mounts
from campaign.designs.sheet import Armor, Category, Component, Part, Section, Sheet, Slot

# A bare section costs this share of the whole structure and myomer. We weigh it by the same share.
_SECTION_SHARE = Fraction(1, 10)
_HIT_TABLE = ("CT", "RA", "RA", "RL", "RT", "CT", "LT", "LL", "LA", "LA", "HD")


def mech_sheet(design: MechDesign, appraisals: Appraisals = NO_APPRAISALS) -> Sheet:
    frame = frame_of(design, appraisals)
    return Sheet(
        tons=Fraction(design.tons),
        armor=Armor(frame.armor.part, frame.armor_points_per_ton),
        sections=tuple(_section(section, frame) for section in design.sections),
        components=tuple(map(_component, mounts(frame))),
        diagram={"biped": BIPED, "quad": QUAD, "tripod": TRIPOD}[design.layout],
        has_numbered_slots=True,
        hit_table=_HIT_TABLE,
    )


def _component(mount: Mount) -> Component:
    item, (code, number) = mount.item, mount.slots[0]
    return Component(
        name=item.name,
        part=item.part,
        role=item.role,
        slots=mount.slots,
        hittable=Trait.UNHITTABLE not in item.traits,
        rear=mount.fitting.rear,
        shots=item.shots,
        half_ton=item.half_ton,
        shares=Slot(code, number - SHARED_SLOT_OFFSET) if number > SHARED_SLOT_OFFSET else None,
    )


def _section(section: MechSection, frame: Frame) -> Section:
    code, tons, quad = section.code, frame.design.tons, frame.design.is_quad
    name = section_name(code, quad=quad)
    return Section(
        code=code,
        name=name,
        armor=section.armor,
        rear=section.rear_armor,
        structure=structure_points(code, tons, quad=quad),
        slot_count=slot_count(code, quad=quad),
        part=None if code == "CT" else _bare_section(name, frame),
        is_core=code == "CT",
        is_vital=code == "HD",
        is_limb=code not in TORSOS,
        is_leg=is_leg(code, quad=quad),
        hangs_from=INWARD[code] if code in ARMS else None,
        passes_hits_to=None if code == "HD" else INWARD.get(code),
    )


def _bare_section(name: str, frame: Frame) -> Part:
    design, structure, myomer = frame.design, frame.structure, frame.myomer
    # A structure that both sides build belongs to the side that built the chassis.
    shared = systems.type_key(systems.STRUCTURES, design.structure, clan=True) == design.structure
    clan = structure.clan or (shared and design.clan_chassis)
    kind = design.structure.removeprefix(systems.CLAN_PREFIX)
    traits = [f"{design.tons} t {'Clan ' if clan else ''}'Mech"]
    is_tripod = design.body is Body.TRIPOD
    if is_tripod:
        traits.append(design.layout)
    if kind != systems.STANDARD:
        traits.append(systems.type_name(systems.STRUCTURES, kind).lower())
    if frame.myomer_type != systems.STANDARD:
        traits.append(myomer.name.lower())
    price = None
    if structure.price is not None and myomer.price is not None:
        price = ceil((structure.price + myomer.price) * _SECTION_SHARE)
    place = name.lower().replace(" ", "-")
    return Part(
        key=f"section:{place}:{design.tons}t:{'cl' if clan else 'is'}-{kind}:{frame.myomer_type}"
        + (":tripod" if is_tripod else ""),
        name=f"{name} ({', '.join(traits)})",
        category=Category.SECTION,
        tons=structure.tons * _SECTION_SHARE,
        price=price,
        clan=clan,
    )
