"""What a 'Mech costs, line by line."""

from collections.abc import Iterator
from fractions import Fraction

from campaign.designs.catalogue.equipment import (
    CLAN_CASE,
    NO_APPRAISALS,
    Appraisals,
    catalogue,
    ton_of_armor,
)
from campaign.designs.catalogue.traits import Trait
from campaign.designs.catalogue.unknowns import repriced
from campaign.designs.costing import Charge, Costing, CostLine, add_up, counted_charges, sum_of
from campaign.designs.mech.design import Body, MechDesign
from campaign.designs.mech.frame import Frame, frame_of
from campaign.designs.mech.mounts import Mount, mounts, slotless
from campaign.designs.sheet import Role
from campaign.designs.tonnage import format_tons

_OMNI_MULTIPLIER = Fraction(5, 4)
_FREE_SINGLE_HEAT_SINKS = 10
_ARMAMENT = (Role.WEAPON, Role.AMMO)
_CONVERSION_PERCENT = {Body.LAM: 75, Body.BIMODAL_LAM: 65, Body.QUADVEE: 50}


def price_mech(design: MechDesign, appraisals: Appraisals = NO_APPRAISALS) -> Costing:
    frame = frame_of(design, appraisals)
    fitted = mounts(frame)
    own, equipment = list(_frame_charges(frame, fitted)), list(_equipment_charges(frame, fitted))
    items = (charge.item for charge in (*own, *equipment))
    multiplier = 1 + Fraction(design.tons, 400 if design.is_industrial else 100)
    multiplier *= _OMNI_MULTIPLIER if design.is_omni else 1

    own_lines = [charge.line for charge in own]
    lines = (*own_lines, *_with_conversion_gear(frame, equipment))
    unarmed = _with_conversion_gear(frame, [c for c in equipment if c.item.role not in _ARMAMENT])
    return add_up(lines, items, multiplier, unarmed=(*own_lines, *unarmed))


def _with_conversion_gear(frame: Frame, equipment: list[Charge]) -> list[CostLine]:
    lines = [charge.line for charge in equipment]
    if percent := _CONVERSION_PERCENT.get(frame.design.body):
        base = sum_of([Charge(frame.structure).line, *lines])
        label = f"Conversion gear, {percent}% of the structure and equipment"
        lines.append(CostLine(label, None if base is None else base * percent / 100))
    return lines


def _frame_charges(frame: Frame, fitted: list[Mount]) -> Iterator[Charge]:
    design = frame.design
    yield from map(Charge, (frame.cockpit, frame.life_support, frame.sensors, frame.myomer, frame.structure))
    yield from counted_charges(mount.item for mount in fitted if mount.item.role is Role.ACTUATOR)
    yield from map(Charge, (frame.engine, frame.gyro))
    yield from (Charge(extra) for extra in slotless(frame) if not extra.listing)
    for jets in counted_charges(mount.item for mount in fitted if mount.item.is_priced_as_a_set):
        yield jets._replace(quantity=jets.quantity and jets.quantity**2)
    # As in MegaMek, a 'Mech with fewer than ten single heat sinks is cheaper for it.
    free_sinks = _FREE_SINGLE_HEAT_SINKS if design.heat_sink_type == "single" else 0
    yield Charge(frame.heat_sink, design.heat_sinks - free_sinks, f"Heat sinks, {design.heat_sink_label}")
    for key, tons in frame.patch_tons.items():
        ton = repriced(ton_of_armor(key), frame.appraisals)
        yield Charge(ton, tons, f"{ton.name}, {format_tons(round(tons, 3))}")
    if not frame.patch_tons:
        yield Charge(frame.armor, frame.armor_tons, frame.armor_label)
    yield from counted_charges(
        frame.component_armor(mount.item, mount.armored) for mount in fitted if mount.armored
    )


def _equipment_charges(frame: Frame, fitted: list[Mount]) -> Iterator[Charge]:
    items = [m.item for m in fitted if not m.fitting.is_built_in and not m.item.is_priced_as_a_set]
    items += [extra for extra in slotless(frame) if extra.listing]
    for role in (Role.WEAPON, Role.AMMO, Role.EQUIPMENT):
        yield from counted_charges(item for item in items if item.role is role)
    yield from counted_charges(item for item in items if Trait.PROTOTYPE_SINK in item.traits)
    if frame.design.clan_chassis:
        yield from counted_charges(catalogue()[CLAN_CASE] for _ in _sections_needing_case(fitted))


def _sections_needing_case(fitted: list[Mount]) -> set[str]:
    """A Clan 'Mech has CASE wherever something can explode, whether or not its file lists it."""
    explosive = {slot.section for m in fitted if Trait.EXPLOSIVE in m.item.traits for slot in m.slots}
    return explosive - {mount.home for mount in fitted if Trait.CASE in mount.item.traits}
