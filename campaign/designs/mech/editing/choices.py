"""What the editor's menus offer, with the tons, slots and price that each has on this 'Mech."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

from campaign.designs.catalogue import systems
from campaign.designs.catalogue.equipment import NO_APPRAISALS, Appraisals, Equipment, catalogue
from campaign.designs.catalogue.traits import Trait
from campaign.designs.catalogue.unknowns import repriced
from campaign.designs.errors import EditRefused
from campaign.designs.mech import placement
from campaign.designs.mech.anatomy import section_name
from campaign.designs.mech.design import MechDesign
from campaign.designs.mech.editing import items
from campaign.designs.mech.editing.derived import has_a_fixed_frame
from campaign.designs.mech.editing.frame import System, rating_for, walk_range, with_type
from campaign.designs.mech.frame import Frame, frame_of
from campaign.designs.mech.mounts import mounts
from campaign.designs.menus import FittedItem, MenuOption
from campaign.designs.sheet import Role, Slot


def contents(design: MechDesign, appraisals: Appraisals = NO_APPRAISALS) -> list[FittedItem]:
    """Everything that has a slot, in the order of the sheet."""
    return [
        FittedItem(
            mount.item.name if mount.fitting.is_built_in else mount.item.full_name,
            mount.slots,
            mount.item.role,
            mount.item.tons,
            mount.fitting.rear,
            mount.fitting.pod,
            may_remove=not mount.fitting.is_built_in or mount.fitting.item in placement.OPTIONAL_ACTUATORS,
            may_move=items.may_move(mount),
            may_turn=mount.fitting.rear or items.may_turn(design, mount),
        )
        for mount in mounts(frame_of(design, appraisals))
    ]


def equipment_choices(
    design: MechDesign,
    section: str | None = None,
    appraisals: Appraisals = NO_APPRAISALS,
    *,
    chosen: Collection[str] = (),
) -> list[MenuOption]:
    """What `add` and `swap` take, in any section or in one.

    Ammunition is for the weapons that it carries, and for those that have been `chosen` to go in.
    """
    carried = {*chosen, *(fitting.item for _, fitting in design.fittings())}
    sink = systems.HEAT_SINKS.get(design.heat_sink_type)
    offered = [
        key
        for key, item in catalogue().items()
        if Trait.BUILDABLE in item.traits
        and (item.role is not Role.AMMO or key in chosen or not carried.isdisjoint(item.ammo_for))
        and (item.role is not Role.HEAT_SINK or key == sink)
    ]
    choices = []
    for key in (*offered, *map(str, placement.OPTIONAL_ACTUATORS)):
        item = repriced(items.item_on(design, key), appraisals)
        allowed, _ = placement.allowed_sections(key, item, design)
        if allowed and section in (None, *allowed):
            choices.append(_choice(key, item.full_name, item, item.slots))
    return choices


def system_choices(design: MechDesign, system: System) -> list[MenuOption]:
    """What `set_system` takes. Armor and heat sinks are figured at the design's present points and number."""
    if has_a_fixed_frame(design):
        return []
    return [
        _system_choice(with_type(design, system, key), system, key, name)
        for key, name in system.types.items()
    ]


def walk_choices(design: MechDesign) -> list[MenuOption]:
    """What `set_walk` takes, with the engine for each. A key is a walking MP in digits."""
    if design.engine not in systems.ENGINES:
        return []
    speeds = (replace(design, engine_rating=rating_for(design, walk)) for walk in walk_range(design))
    return [
        _system_choice(
            d, System.ENGINE, str(d.walk_mp), f"Walk {d.walk_mp}, run {d.run_mp} ({d.engine_label})"
        )
        for d in speeds
    ]


def places_to_move(design: MechDesign, slot: Slot, appraisals: Appraisals = NO_APPRAISALS) -> dict[str, str]:
    """The other places where `move` would succeed, each with its name."""
    mount = next((each for each in mounts(frame_of(design, appraisals)) if slot in each.slots), None)
    if mount is None:
        return {}

    def fits(place: str) -> bool:
        try:
            items.laid_out_at(design, mount, place)
        except EditRefused:
            return False
        return True

    names = {code: section_name(code, quad=design.is_quad) for code in design.section_codes}
    places = {code: name for code, name in names.items() if fits(code)}
    for first, second in filter(placement.may_span, permutations(design.section_codes, 2)):
        if first not in places and fits(place := first + items.SPLIT + second):
            places[place] = f"{names[first]}, split with the {names[second].lower()}"
    return {
        place: name for place, name in places.items() if set(place.split(items.SPLIT)) != set(mount.sections)
    }


def _system_choice(design: MechDesign, system: System, key: str, label: str) -> MenuOption:
    frame = Frame(design, NO_APPRAISALS)
    match system:
        case System.ENGINE:
            centre, side = placement.engine_slots(design) or (0, 0)
            return _choice(key, label, frame.engine, centre + 2 * side)
        case System.GYRO:
            return _choice(key, label, frame.gyro, systems.GYROS[key].slots)
        case System.COCKPIT:
            return _choice(key, label, frame.cockpit, sum(map(len, placement.COCKPIT_SLOTS[key].values())))
        case System.STRUCTURE:
            return _choice(key, label, frame.structure, systems.STRUCTURES[key].slots)
        case System.MYOMER:
            return _choice(key, label, frame.myomer, systems.MYOMERS[key].slots)
        case System.ARMOR:
            tons = frame.armor_tons or Fraction(0)
            armor = replace(frame.armor, tons=tons, price=tons * systems.ARMORS[key].price)
            return _choice(key, label, armor, systems.ARMORS[key].slots)
        case System.HEAT_SINKS:
            sink, count = frame.heat_sink, design.heat_sinks
            tons = (count - placement.free_heat_sinks(design)) * sink.tons
            sinks = replace(sink, tons=tons, price=sink.price and sink.price * count)
            return _choice(key, label, sinks, placement.heat_sinks_outside(design) * sink.slots)


def _choice(key: str, label: str, item: Equipment, slots: int) -> MenuOption:
    return MenuOption(key, label, item.loose_part, slots, item)
