"""What a vehicle costs, line by line."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import prod

from campaign.designs.catalogue.equipment import (
    CLAN_CASE,
    NO_APPRAISALS,
    Appraisals,
    Equipment,
    UnknownKind,
    every_item,
)
from campaign.designs.catalogue.traits import Trait
from campaign.designs.catalogue.unknowns import appraised, repriced
from campaign.designs.costing import Charge, Costing, add_up, counted_charges
from campaign.designs.sheet import Role
from campaign.designs.tonnage import format_tons, up_to_half_ton
from campaign.designs.vehicle.anatomy import TURRETS
from campaign.designs.vehicle.design import Bay, VehicleDesign
from campaign.designs.vehicle.frame import VehicleFrame, frame_of, system
from campaign.designs.vehicle.systems import BAYS, NO_ENGINE

TURRET_PRICE_PER_TON = 5_000
AMPLIFIER_PRICE_PER_TON = 20_000
_FLOATING_SUPPORT_DIVISOR = 100_000
_FLOTATION_HULL, _OFF_ROAD = "combat-vehicle-chassis-mod-flotation-hull", "sv-chassis-mod-off-road"


def price_vehicle(design: VehicleDesign, appraisals: Appraisals = NO_APPRAISALS) -> Costing:
    frame = frame_of(design, appraisals)
    charges = [
        *_frame_charges(frame),
        *_equipment_charges(frame),
        *(Charge(bay_item(b, frame)) for b in design.bays),
    ]
    factors = _factors(design)
    multiplier = prod(factors.values(), start=Fraction(1))
    lines = (charge.line for charge in charges)
    unarmed = (charge.line for charge in charges if charge.item.role not in (Role.WEAPON, Role.AMMO))
    costing = add_up(lines, (charge.item for charge in charges), multiplier, unarmed=unarmed)
    return replace(costing, factors=tuple(factors.items()))


def _factors(design: VehicleDesign) -> dict[str, Fraction]:
    """By the reason for each. A support vehicle's modifications are in the price of its chassis."""
    is_floating_support = design.is_support and design.motion.floats
    divisor = _FLOATING_SUPPORT_DIVISOR if is_floating_support else design.motion.rules.cost_divisor
    keys = set() if design.is_support else {fitting.item for _, fitting in design.fittings()}
    is_sealed = any(key == _FLOTATION_HULL or key.endswith("environmental-sealing") for key in keys)
    return {
        "its tonnage and the way it moves": 1 + design.tons / divisor,
        **({"being an OmniVehicle": Fraction(5, 4)} if design.is_omni else {}),
        **({"its sealed or floating hull": Fraction(5, 4)} if is_sealed else {}),
        **({"its off-road chassis": Fraction(6, 5)} if _OFF_ROAD in keys else {}),
    }


def _frame_charges(frame: VehicleFrame) -> Iterator[Charge]:
    if frame.design.engine != NO_ENGINE:
        yield Charge(frame.engine)
    yield from map(Charge, frame.chassis)
    tons = frame.armor_tons
    yield Charge(frame.armor, tons, f"{frame.armor.name}, {format_tons(round(tons, 3))}" if tons else "")
    if sinks := frame.heat_sinks - frame.free_heat_sinks:
        yield Charge(frame.heat_sink, sinks, f"Heat sinks, {sinks} besides any in the engine")
    # As in MegaMek, turrets are priced by the weapons in them, and not by what they weigh.
    turned = (mount.item for mount in frame.mounts if mount.home in TURRETS)
    weapons = sum((i.tons for i in turned if i.is_fired or Trait.CAPACITOR in i.traits), Fraction(0))
    for key, name, weight, rate in (
        ("power-amplifiers", "Power amplifiers", frame.amplifier_tons, AMPLIFIER_PRICE_PER_TON),
        ("turrets", "Turrets", up_to_half_ton(weapons / 10), TURRET_PRICE_PER_TON),
    ):
        if weight:
            yield Charge(system(key, name, 1, rate), weight, f"{name}, {format_tons(weight)}")


def _equipment_charges(frame: VehicleFrame) -> Iterator[Charge]:
    items = [mount.item for mount in frame.mounts]
    # As in MegaMek, a one-shot launcher is charged for a whole ton of what it holds.
    rounds = [every_item()[i.listing.loaded_round] for i in items if i.listing and i.listing.loaded_round]
    yield from counted_charges(item for item in items if item.role is Role.WEAPON)
    yield from counted_charges(item for item in items if item.role is Role.AMMO)
    for charge in counted_charges(repriced(each, frame.appraisals) for each in rounds):
        yield charge._replace(label=f"{charge.line.label}, loaded in one-shot launchers")
    yield from counted_charges(item for item in items if item.role not in (Role.WEAPON, Role.AMMO))
    if frame.design.clan_chassis:
        places = len({mount.home for mount in frame.mounts if Trait.EXPLOSIVE in mount.item.traits})
        places += any(Trait.EXPLOSIVE in each.traits for each in rounds)
        unlisted = places - sum(Trait.CASE in item.traits for item in items)
        yield from counted_charges([repriced(every_item()[CLAN_CASE], frame.appraisals)] * unlisted)


def bay_item(bay: Bay, frame: VehicleFrame) -> Equipment:
    kind = BAYS[bay.kind]
    price = None if kind.price is None else kind.price * bay.size + kind.door_price * bay.doors
    item = system(f"bay:{bay.kind}:{float(bay.size):g}:{bay.doors}", bay.label, 0, price)
    return appraised(item, UnknownKind.SYSTEM, frame.appraisals) if price is None else item
