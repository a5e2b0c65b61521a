"""Everything on a vehicle's record sheet that only a vehicle knows."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from campaign.designs.catalogue.traits import Trait
from campaign.designs.machine import Machine
from campaign.designs.paper.drawing import Drawing, mark
from campaign.designs.paper.layout import HitTrack, PaperLayout, Speed
from campaign.designs.paper.weapon_table import (
    PlacedWeapon,
    Shot,
    WeaponLine,
    WeaponTable,
    aiming_notes,
    loaded_rounds,
    signed,
    weapon_table,
)
from campaign.designs.sheet import Role
from campaign.designs.vehicle import anatomy
from campaign.designs.vehicle.anatomy import MOST_SENSOR_HITS, ROTOR, SENSOR_HITS
from campaign.designs.vehicle.design import PINTLE, SPONSON, VehicleDesign
from campaign.designs.vehicle.hit_tables import critical_columns, hit_table
from campaign.designs.vehicle.motion import Motion
from campaign.designs.vehicle.paper import silhouettes
from campaign.designs.vehicle.readout import built_in, quirk_names
from campaign.designs.vehicle.state import VehicleMovement, VehicleState, cruising_mp
from campaign.designs.vehicle.vehicle_sheet import is_part_of_the_chassis

_MOUNTS = {SPONSON: " (S)", PINTLE: " (P)", "": ""}
_MOTIVE_MODIFIERS = {Motion.WHEELED: 2, Motion.HOVER: 3, Motion.HYDROFOIL: 3, Motion.WIGE: 4}
_ARMORED_MOTIVE_MODIFIER = -2
_MOTIVE_ROLLS = (3, 4, 5, 9)


@dataclass(frozen=True, kw_only=True)
class VehiclePaper(PaperLayout):
    mp_lost: int
    driving_penalty: int
    motive_modifier: str | None  # Its own, to a roll for motive damage. A VTOL makes none.
    hits_from_the_front: dict[int, str]  # By the total of two dice.
    critical_headings: list[str]
    critical_rows: dict[int, tuple[str, ...]]


def vehicle_paper(design: VehicleDesign, machine: Machine) -> VehiclePaper:
    vehicle, codes = VehicleState(design, machine.condition), {code: code for code in design.codes}
    lost = {effect.key: effect.points - machine.points_left(effect) for effect in machine.sheet.effects}
    views = [mark(view, machine, codes) for view in silhouettes.views(design.motion, design.codes)]
    now, whole = _speeds(vehicle.movement), _speeds(VehicleState(design).movement)
    columns, names = critical_columns(design.codes), _names(design)
    return VehiclePaper(
        drawing=Drawing(silhouettes.WIDTH, silhouettes.HEIGHT, views),
        speeds=[Speed(label, now.get(label, "0"), figure) for label, figure in whole.items()],
        weapons=_weapons(vehicle, lost[SENSOR_HITS]),
        loaded_rounds=loaded_rounds(vehicle.weapons, names),
        hit_tracks=list(_hit_tracks(vehicle, lost[SENSOR_HITS])),
        remarks=_remarks(vehicle),
        codes=names,
        mp_lost=min(lost[anatomy.MP_LOST], cruising_mp(design)),
        driving_penalty=lost[anatomy.MOTIVE_PENALTY],
        motive_modifier=_motive_modifier(vehicle),
        hits_from_the_front=_hits_from_the_front(design),
        critical_headings=list(columns),
        critical_rows=dict(enumerate(zip(*columns.values(), strict=True), start=6)),
    )


def _names(design: VehicleDesign) -> dict[str, str]:
    """Only the drawing and its table of hits use codes, since they have no room for words."""
    return {code: anatomy.location_name(code, design.codes).capitalize() for code in design.codes}


def _speeds(moves: VehicleMovement) -> dict[str, str]:
    flank = f"{moves.flank} [{moves.fastest}]" if moves.is_boosted else str(moves.flank)
    return {"Cruise": str(moves.cruise), "Flank": flank} | ({"Jump": str(moves.jump)} if moves.jump else {})


def _weapons(vehicle: VehicleState, sensor_hits: int) -> WeaponTable:
    mounts, is_aimed = {m.slot: m for m in vehicle.equipment}, bool(vehicle.count(Trait.TARGETING_COMPUTER))
    is_blind = sensor_hits >= MOST_SENSOR_HITS
    modifier, names = 0 if is_blind else sensor_hits, _names(vehicle.design)
    placed = [
        PlacedWeapon(
            each, names[each.slot.section] + _MOUNTS[mounts[each.slot].fitting.mount], modifier, is_aimed
        )
        for each in vehicle.weapons
    ]
    # An unknown item may be a weapon, so it gets a line to fill in by hand.
    blank_lines = (
        WeaponLine(Shot(mount.item.name), names[mount.home], "" if vehicle.works(mount) else "out")
        for mount in vehicle.equipment
        if mount.item.unknown and mount.item.role is Role.EQUIPMENT
    )
    included = {"targeting computer, where that helps": -is_aimed, "sensors": modifier}
    return weapon_table(placed, unknown=blank_lines, notes=aiming_notes(included, is_blind=is_blind))


def _hit_tracks(vehicle: VehicleState, sensor_hits: int) -> Iterator[HitTrack]:
    design = vehicle.design
    yield HitTrack("Engine", ("Out",), vehicle.is_out(anatomy.ENGINE))
    yield HitTrack("Sensors", (*map(signed, range(1, MOST_SENSOR_HITS)), "Out"), sensor_hits, "to hit")
    yield HitTrack("Pilot" if ROTOR in design.codes else "Driver", ("+2",), 0, "to drive")
    yield HitTrack("Co-pilot" if ROTOR in design.codes else "Commander", ("+1",), 0, "to hit and drive")
    for code in design.turrets:
        yield HitTrack(design.section_names[code], ("Lock",), vehicle.is_out(anatomy.TURRET_DRIVES[code]))
    armed = {weapon.slot.section for weapon in vehicle.weapons}
    for code in design.codes[1:]:
        is_hit = vehicle.is_out(anatomy.stabiliser(code))
        if code == ROTOR:
            yield HitTrack(
                "Flight stabiliser", (signed(anatomy.FLIGHT_STABILISER_PENALTY),), is_hit, "to drive"
            )
        elif code in armed:
            yield HitTrack(f"{_names(design)[code]} stabiliser", ("× 2",), is_hit, "own movement")


def _motive_modifier(vehicle: VehicleState) -> str | None:
    motion = vehicle.design.motion
    is_armored = any(mount.item.formula.startswith("armored-motive") for mount in vehicle.working)
    modifier = _MOTIVE_MODIFIERS.get(motion, 0) + _ARMORED_MOTIVE_MODIFIER * is_armored
    return None if motion is Motion.VTOL else signed(modifier)


def _hits_from_the_front(design: VehicleDesign) -> dict[int, str]:
    """Empty for a vehicle whose own table we do not have."""
    if "RS" not in design.codes or design.turrets[1:]:
        return {}
    marks = dict.fromkeys(() if design.motion is Motion.VTOL else _MOTIVE_ROLLS, " M") | {2: " C", 12: " C"}
    return {total: code + marks.get(total, "") for total, code in enumerate(hit_table(design.codes), start=2)}


def _remarks(vehicle: VehicleState) -> dict[str, str]:
    design = vehicle.design
    carried = (
        m for m in vehicle.equipment if not (m.item.attack or m.item.shots or is_part_of_the_chassis(m))
    )
    places = {code: name.lower() for code, name in _names(design).items()}
    equipment = Counter(
        f"{m.item.name} ({places[m.home]}{'' if vehicle.works(m) else ', out'})" for m in carried
    )
    remarks = {
        "Engine": design.engine_label,
        "Armor": design.armor_label
        + ", and each circle takes 2 points of damage" * design.armor.endswith("hardened"),
        "Equipment": ", ".join(
            name if count == 1 else f"{count} × {name}" for name, count in equipment.items()
        ),
        "Built in": ", ".join(built_in(vehicle)),
        "Quirks": "; ".join(quirk_names(design)),
        "No figures for": ", ".join(vehicle.unknown),
    }
    return {heading: remark for heading, remark in remarks.items() if remark}
