"""A vehicle as the library shows it: in a row of the list, and on its own page."""

from dataclasses import replace

from campaign.designs.catalogue.equipment import Appraisals
from campaign.designs.catalogue.traits import Trait
from campaign.designs.quirk_names import named_quirks
from campaign.designs.readout import Carried, Readout, hardest_hitting_first, performances_of, readout_of
from campaign.designs.summary import DesignSummary
from campaign.designs.tonnage import format_tons
from campaign.designs.vehicle.design import VehicleDesign
from campaign.designs.vehicle.state import VehicleMovement, VehicleState
from campaign.designs.vehicle.vehicle_sheet import is_part_of_the_chassis, vehicle_sheet


def vehicle_summary(design: VehicleDesign) -> DesignSummary:
    vehicle = VehicleState(design)
    firing = (each for each in vehicle.weapons if each.can_fire and Trait.DEFENSIVE not in each.item.traits)
    return DesignSummary(
        armor=design.armor_points,
        weapons=tuple(weapon.item.name for weapon in hardest_hitting_first(vehicle.weapons)),
        damage=None if vehicle.unknown else sum(weapon.most_damage for weapon in firing),
        walk_mp=vehicle.movement.cruise,
        run_mp=vehicle.movement.flank,
        jump_mp=vehicle.movement.jump,
        role=design.lore.role,
    )


def vehicle_readout(design: VehicleDesign, appraisals: Appraisals) -> Readout:
    vehicle = VehicleState(design)
    from_sheet = readout_of(vehicle_sheet(design, appraisals), performances_of(vehicle.weapons))
    return replace(
        from_sheet,
        equipment=(*from_sheet.equipment, *map(Carried, built_in(vehicle))),
        facts=facts(design),
        quirks=quirk_names(design),
    )


def built_in(vehicle: VehicleState) -> list[str]:
    """Its bays, and the modifications of its chassis."""
    modifications = (mount.item.name for mount in vehicle.frame.mounts if is_part_of_the_chassis(mount))
    return [*(bay.label for bay in vehicle.design.bays), *modifications]


def quirk_names(design: VehicleDesign) -> tuple[str, ...]:
    return named_quirks(design.lore, design.section_names, clan=design.clan_chassis)


def facts(design: VehicleDesign) -> dict[str, str]:
    """By label. A support vehicle's crew, heat sinks and turrets go by rules that we do not have."""
    vehicle, kind = VehicleState(design), design.type_label
    frame, is_combat = vehicle.frame, not design.is_support
    turrets = " and ".join(format_tons(frame.turret_tons(code)) for code in design.turrets)
    every = {
        "Type": kind[0].upper() + kind[1:],
        "Technology": f"{design.tech_base}, {design.rules_level.label.lower()} rules",
        "Movement": _movement(vehicle.movement),
        "Engine": design.engine_label,
        "Heat sinks": is_combat and frame.heat_sinks,
        "Armor": design.armor_label,
        "Turrets" if design.turrets[1:] else "Turret": is_combat and turrets,
        "Crew": is_combat and design.crew_size,
        "MUL id": design.lore.mul_id,
    }
    return {label: str(fact) for label, fact in every.items() if fact}


def _movement(moves: VehicleMovement) -> str:
    boosted = f" ({moves.fastest} boosted)" if moves.is_boosted else ""
    return f"Cruises {moves.cruise}, flanks {moves.flank}{boosted}" + f", jumps {moves.jump}" * bool(
        moves.jump
    )
