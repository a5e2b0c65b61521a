"""A 'Mech as the library shows it: in a row of the list, and on its own page."""

from dataclasses import replace

from campaign.designs.catalogue import systems
from campaign.designs.catalogue.equipment import Appraisals
from campaign.designs.mech.anatomy import section_name
from campaign.designs.mech.design import MechDesign
from campaign.designs.mech.firepower import Firepower, firepower
from campaign.designs.mech.frame import frame_of
from campaign.designs.mech.mech_sheet import mech_sheet
from campaign.designs.mech.mounts import slotless
from campaign.designs.mech.movement import airmech_mp, movement
from campaign.designs.mech.state import MechState
from campaign.designs.quirk_names import named_quirks
from campaign.designs.readout import (
    Carried,
    HeatBalance,
    Readout,
    hardest_hitting_first,
    performances_of,
    readout_of,
)
from campaign.designs.summary import DesignSummary


def mech_summary(design: MechDesign) -> DesignSummary:
    fire, moves = firepower(design), movement(MechState(design))
    return DesignSummary(
        armor=design.armor_points,
        weapons=tuple(weapon.item.name for weapon in hardest_hitting_first(fire.weapons)),
        damage=fire.damage,
        walk_mp=moves.walk,
        run_mp=moves.run,
        jump_mp=moves.jump,
        role=design.lore.role,
    )


def mech_readout(design: MechDesign, appraisals: Appraisals) -> Readout:
    fire = firepower(design)
    performances = performances_of(fire.weapons)
    from_sheet = readout_of(mech_sheet(design, appraisals), performances)
    without_slots = (Carried(item.full_name) for item in slotless(frame_of(design, appraisals)))
    return replace(
        from_sheet,
        equipment=(*from_sheet.equipment, *without_slots),
        facts={label: fact for label, fact in _facts(design).items() if fact},
        heat=_heat_balance(fire),
        quirks=quirk_names(design),
    )


def quirk_names(design: MechDesign) -> tuple[str, ...]:
    sections = {code: section_name(code, quad=design.is_quad) for code in design.section_codes}
    return named_quirks(design.lore, sections, clan=design.clan_chassis)


def _heat_balance(fire: Firepower) -> HeatBalance | None:
    if fire.weapon_heat is None or fire.other_heat is None or fire.heat_sunk is None:
        return None
    return HeatBalance(fire.weapon_heat, fire.other_heat, fire.heat_sunk)


def _facts(design: MechDesign) -> dict[str, str]:
    """An empty one is left out."""
    kind, mech = design.type_label, MechState(design)
    frame = mech.frame
    gyro = systems.type_name(systems.GYROS, design.gyro)
    cockpit = systems.type_name(systems.COCKPITS, design.cockpit)
    return {
        "Type": kind[0].upper() + kind[1:],
        "Technology": f"{design.tech_base}, {design.rules_level.label.lower()} rules",
        "Movement": _movement(mech),
        "Engine": design.engine_label,
        "Heat sinks": design.heat_sink_label,
        "Armor": design.armor_label,
        "Structure": design.structure_label,
        "Gyro": "" if design.gyro == systems.STANDARD else f"{gyro} gyro",
        "Cockpit": "" if design.cockpit == systems.STANDARD else cockpit,
        "Myomer": "" if frame.myomer_type == systems.STANDARD else frame.myomer.name,
        "Master Unit List number": str(design.lore.mul_id or ""),
    }


def _movement(mech: MechState) -> str:
    moves, flight = movement(mech), airmech_mp(mech)
    ways = (
        f"Walks {moves.walk}",
        f"runs {moves.run}" + (f" ({moves.boosted_run} boosted)" if moves.boosted_run else ""),
        f"jumps {moves.jump}" if moves.jump else "",
        f"swims {moves.underwater}" if moves.underwater else "",
        f"flies up to {flight} as an AirMech" if flight else "",
    )
    return ", ".join(filter(None, ways))
