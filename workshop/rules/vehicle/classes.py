"""C1, U5: every change between two vehicles, with its class.

Heat sinks, amplifiers and the weight of a turret follow from the weapons. They cost, but have no class.
"""

from collections.abc import Iterator
from dataclasses import replace

from campaign.designs.vehicle.anatomy import BODY
from campaign.designs.vehicle.design import VehicleDesign
from campaign.rules.words import listed
from workshop.rules.refits.armor import armor_change
from workshop.rules.refits.bins import split_off_changes
from workshop.rules.refits.changes import RefitChange, RefitClass, Wording
from workshop.rules.refits.equipment import pod_changes
from workshop.rules.refits.matching import PieceMatching
from workshop.rules.refits.pieces import Piece
from workshop.rules.refits.readings import lowest_reading
from workshop.rules.vehicle.pieces import is_item


def vehicle_changes(old: VehicleDesign, new: VehicleDesign, matching: PieceMatching) -> Iterator[RefitChange]:
    words = Wording(new.section_names | old.section_names)
    staying, rest = split_off_changes(matching.only(is_item))
    frame_changes = [*_system_changes(old, new), *_armor_changes(old, new, words)]
    yield from frame_changes
    if old.is_omni:
        # Files often forget a mark, so the marks decide only where the chassis changes too.
        pods = rest.take(lambda piece: _may_be_pod(piece) and (piece.fitting.pod or not frame_changes))
        yield from pod_changes(pods, words, "OmniVehicle")
    yield from lowest_reading(replace(rest, kept=[*rest.kept, *staying]), words, slotless=False)


def _may_be_pod(piece: Piece) -> bool:
    return not any(word in piece.fitting.item for word in ("chassis-mod", "sealing", "armored-motive"))


def _system_changes(old: VehicleDesign, new: VehicleDesign) -> Iterator[RefitChange]:
    if old.clan_chassis != new.clan_chassis:
        text = f"Rebuild the chassis as {'a Clan' if new.clan_chassis else 'an Inner Sphere'} one"
        yield RefitChange(RefitClass.F, text, "another type of structure", old.codes)
    if (old.engine, old.engine_rating) != (new.engine, new.engine_rating):
        refit_class, why = (RefitClass.D, "rating") if old.engine == new.engine else (RefitClass.F, "type")
        text = f"Change the engine from {old.engine_label} to {new.engine_label}"
        yield RefitChange(refit_class, text, f"another {why} of engine", (BODY,))
    elif old.cruise_mp != new.cruise_mp:  # The smallest engine serves for several speeds.
        text = f"Change its cruising speed from {old.cruise_mp} to {new.cruise_mp}"
        yield RefitChange(RefitClass.D, text, "another speed", (BODY,))
    if (old.turrets, old.stated) != (new.turrets, new.stated):
        more = len(new.turrets) - len(old.turrets)
        text = "Add a turret" if more > 0 else "Remove a turret" if more else "Change the size of its turrets"
        yield RefitChange(RefitClass.D, text, "a change of turrets", (BODY, *old.turrets))
    was, now = (sorted(f"{bay.label.lower()}:{bay.doors}" for bay in each.bays) for each in (old, new))
    if was != now:
        text = f"Give it {listed(bay.label.lower() for bay in new.bays) or 'no troop or cargo space'}"
        yield RefitChange(RefitClass.D, text, "a change of troop or cargo space", (BODY,))


def _armor_changes(old: VehicleDesign, new: VehicleDesign, words: Wording) -> Iterator[RefitChange]:
    was, now = ({section.code: section.armor for section in each.sections} for each in (old, new))
    codes = tuple(code for code in was | now if was.get(code, 0) != now.get(code, 0))
    return armor_change(old, new, words, changed=codes, every=old.codes)
