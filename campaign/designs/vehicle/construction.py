"""The construction rules for combat vehicles. A support vehicle's are not checked."""

from collections.abc import Iterator
from fractions import Fraction
from math import floor

from campaign.designs.catalogue import systems
from campaign.designs.catalogue.attachments import ARTEMIS
from campaign.designs.catalogue.equipment import NO_APPRAISALS, Appraisals
from campaign.designs.catalogue.traits import Trait
from campaign.designs.sheet import Role
from campaign.designs.tonnage import format_tons
from campaign.designs.vehicle.anatomy import ROTOR
from campaign.designs.vehicle.design import VehicleDesign
from campaign.designs.vehicle.frame import VehicleFrame, frame_of, is_hot
from campaign.designs.vehicle.systems import ARMORS, BAYS, ENGINE_SLOTS, STEALTH, TROOP_SPACE

MOST_ROTOR_ARMOR = 2


def problems(design: VehicleDesign, appraisals: Appraisals = NO_APPRAISALS) -> list[str]:
    """The rules that it breaks, as sentences. What has not been appraised counts as weightless."""
    return [] if design.is_support else list(_problems(frame_of(design, appraisals)))


def tons_left(design: VehicleDesign, appraisals: Appraisals = NO_APPRAISALS) -> Fraction:
    frame = frame_of(design, appraisals)
    weights = (
        *(item.tons for item in (frame.engine, *frame.chassis)),
        *(mount.item.tons for mount in frame.mounts),
        *map(frame.turret_tons, design.turrets),
        *(round(bay.size / BAYS[bay.kind].capacity, 3) for bay in design.bays if BAYS[bay.kind].unit),
        frame.armor_tons or 0,
        frame.heat_sinks - frame.free_heat_sinks,
        frame.amplifier_tons,
    )
    return design.tons - sum(weights)


def slots_left(design: VehicleDesign, appraisals: Appraisals = NO_APPRAISALS) -> int:
    """A vehicle's item slots belong to the whole of it, and not to a section."""
    items = [mount.item for mount in frame_of(design, appraisals).mounts]
    # All the bins for one weapon share a slot, and so do all the jump jets, and all the troop space.
    shared = {item.calibre if item.munition else item.key for item in items if item.role is Role.AMMO}
    shared |= {Role.JUMP_JET for item in items if item.role is Role.JUMP_JET}
    shared |= {TROOP_SPACE for bay in design.bays if bay.kind == TROOP_SPACE}
    singles = (item for item in items if item.role not in (Role.AMMO, Role.JUMP_JET))
    used = (
        len(shared)
        + sum((item.listing.vehicle_slots or 0) if item.listing else 1 for item in singles)
        + sum(bay.kind != TROOP_SPACE for bay in design.bays)
        + (ARMORS[design.armor].slots if design.armor in ARMORS else 0)
        + ENGINE_SLOTS.get(design.engine, 0)
    )
    return 5 + floor(design.tons / 5) - used


def most_armor(design: VehicleDesign) -> int:
    return floor(design.tons * 7 / 2) + 40


def _problems(frame: VehicleFrame) -> Iterator[str]:
    design, rules = frame.design, frame.design.motion.rules
    if rules.most_superheavy_tons and design.tons > rules.most_superheavy_tons:
        yield f"A {rules.noun} can weigh at most {rules.most_superheavy_tons} t."
    if design.tons.denominator > 1:
        yield "A combat vehicle must weigh a whole number of tons."
    if (tons := tons_left(design, frame.appraisals)) < 0:
        yield f"It is {format_tons(-tons)} overweight."
    if (slots := slots_left(design, frame.appraisals)) < 0:
        yield f"It needs {-slots} more item slot{'s' * (slots < -1)} than it has."
    if design.armor_points > most_armor(design):
        yield f"It has {design.armor_points} points of armor, and can take at most {most_armor(design)}."
    if ROTOR in design.codes and design.section(ROTOR).armor > MOST_ROTOR_ARMOR:
        yield f"A rotor can take at most {MOST_ROTOR_ARMOR} points of armor."
    if design.engine_rating > systems.TOP_LARGE_RATING:
        yield f"It needs an engine rating of {design.engine_rating}, but no engine is that large."
    for code in design.turrets:
        if (needed := frame.turret_tons_needed(code)) > frame.turret_tons(code):
            name, fixed = design.section_names[code].lower(), format_tons(frame.turret_tons(code))
            yield (
                f"Its {name} is fixed at {fixed}, but its equipment needs a {name} of {format_tons(needed)}."
            )
    yield from _combinations(frame)


def _combinations(frame: VehicleFrame) -> Iterator[str]:
    items, engine = [mount.item for mount in frame.mounts], systems.ENGINES.get(frame.design.engine)
    if not (engine and engine.is_reactor) and any(Trait.FLAMER in i.traits and is_hot(i) for i in items):
        yield "A flamer that has no ammunition needs a fusion or fission engine."
    if frame.design.armor == STEALTH and all(item.listing and Trait.ECM not in item.traits for item in items):
        yield "Stealth armor needs an ECM suite."  # An item that we do not know may be one.
    launchers = [mount.slot for mount in frame.mounts if Trait.TAKES_ARTEMIS in mount.item.traits]
    systems_fitted = sum(not ARTEMIS.isdisjoint(item.traits) for item in items)
    if systems_fitted and not (systems_fitted == len(launchers) and frame.attached.keys() >= set(launchers)):
        yield "If one launcher has Artemis, every launcher that can take it must have it."
