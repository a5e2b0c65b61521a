"""The construction rules about what an item needs beside it, and what cannot share a 'Mech with it."""

from collections.abc import Iterator, Set

from campaign.designs.catalogue import systems
from campaign.designs.catalogue.attachments import ARTEMIS, ATTACHMENTS, attachments
from campaign.designs.catalogue.equipment import squash
from campaign.designs.catalogue.traits import C3, Trait
from campaign.designs.mech import placement
from campaign.designs.mech.anatomy import BuiltIn, section_name
from campaign.designs.mech.design import MechDesign
from campaign.designs.mech.mounts import Mount
from campaign.designs.sheet import Category

_HELD = (
    *("is-hatchet", "is-sword", "is-mace", "is-chain-whip"),
    *("is-small-vibroblade", "is-medium-vibroblade", "is-large-vibroblade"),
)
_IN_PLACE_OF_A_HAND = (
    *("backhoe", "chainsaw", "claw", "dual-saw", "mining-drill", "rock-cutter"),
    *("salvage-arm", "spot-welder", "wrecking-ball", "is-flail"),
)
# By an item's key: what its section must hold, and what it must not.
_NEEDS = {
    **dict.fromkeys(_HELD, BuiltIn.HAND),
    **dict.fromkeys((*_IN_PLACE_OF_A_HAND, "is-retractable-blade", "is-lance"), BuiltIn.LOWER_ARM),
    **dict.fromkeys(("is-supercharger", "cl-supercharger"), BuiltIn.ENGINE),
    "is-risc-emergency-coolant-system": BuiltIn.ENGINE,
    "mechwarrior-aquatic-survival-system": BuiltIn.COCKPIT,
}
_BARS = {
    **dict.fromkeys((*_IN_PLACE_OF_A_HAND, "heavy-duty-pile-driver"), BuiltIn.HAND),
    "harjel": BuiltIn.COCKPIT,
}
_SELF_REPAIR = {Trait.HARJEL_II, Trait.HARJEL_III}
_SIGNATURE_SYSTEMS = {Trait.NULL_SIGNATURE, Trait.VOID_SIGNATURE}
_RIVALS: tuple[tuple[Set[Trait], Set[Trait]], ...] = (
    (_SIGNATURE_SYSTEMS, {Trait.TARGETING_COMPUTER, *C3}),
    ({Trait.NOVA}, C3),
    ({Trait.AES}, {Trait.MASC, Trait.TARGETING_COMPUTER}),
    ({Trait.UMU}, {Trait.JUMP_JET}),
    ({Trait.EMERGENCY_COOLANT}, {Trait.COOLANT_POD}),
)
_ECM_NAMES = ("ecm", "cews", "electronicwarfare")


def combination_problems(design: MechDesign, fitted: list[Mount]) -> Iterator[str]:
    for code in design.section_codes:
        beside = [mount for mount in fitted if mount.home == code]
        place = section_name(code, quad=design.is_quad).lower()
        yield from _neighbour_problems(design, beside, code)
        yield from _attachment_problems(beside, place)
        yield from _crowding_problems(beside, place)
    yield from _system_problems(design, fitted)
    yield from _electronics_problems(design, fitted)
    for one, other in _RIVALS:
        if (first := _with(fitted, one)) and (second := _with(fitted, other)):
            yield f"The {first[0].item.name} cannot be on the same 'Mech as the {second[0].item.name}."


def _with(fitted: list[Mount], traits: Set[Trait]) -> list[Mount]:
    return [mount for mount in fitted if not traits.isdisjoint(mount.item.traits)]


def _unknown(fitted: list[Mount]) -> list[str]:
    return [mount.fitting.item for mount in fitted if not (mount.item.listing or mount.fitting.is_built_in)]


def _neighbour_problems(design: MechDesign, beside: list[Mount], code: str) -> Iterator[str]:
    held = [fitting.item for fitting in design.section(code).slots if fitting]
    place = section_name(code, quad=design.is_quad).lower()
    for mount in beside:
        key, named = mount.fitting.item, f"The {mount.item.name} in the {place}"
        if design.is_quad and key in _IN_PLACE_OF_A_HAND:  # It carries its tools in its torsos.
            continue
        if key in _NEEDS and _NEEDS[key] not in held:
            label = _NEEDS[key].label.lower()
            yield f"{named} needs {'part of the' if _NEEDS[key] is BuiltIn.ENGINE else 'a'} {label} there."
        if key in _BARS and _BARS[key] in held:
            yield f"{named} cannot have a {_BARS[key].label.lower()} there."
        if Trait.MG_ARRAY in mount.item.traits:
            keys = [other.fitting.item for other in beside]
            if keys.count(key.removesuffix("-array")) < 2 * keys.count(key):
                yield f"{named} needs at least two machine guns of its kind there."


def _attachment_problems(beside: list[Mount], place: str) -> Iterator[str]:
    if not (wanted := _with(beside, ATTACHMENTS)):
        return
    attached = [beside[position] for position in attachments([mount.item for mount in beside]).values()]
    loose = [mount for mount in wanted if mount not in attached]
    for mount in loose[len(_unknown(beside)) :]:  # An item that we do not know may be its weapon.
        weapon = "an LRM, SRM or MML launcher" if mount.item.traits & ARTEMIS else "a suitable weapon"
        yield f"The {mount.item.name} in the {place} needs {weapon} of its own there."


def _crowding_problems(beside: list[Mount], place: str) -> Iterator[str]:
    physical = [mount for mount in beside if mount.item.category is Category.PHYSICAL]
    if len(physical) - len(_with(physical, {Trait.DEFENSIVE})) > 1:  # A shield is no weapon.
        yield f"The {place} can wield only one physical weapon."
    if len(_with(beside, {Trait.CASE_II})) > 1:
        yield f"The {place} can have only one CASE II."
    if len(_with(beside, _SELF_REPAIR)) > 1:
        yield f"The {place} can have only one HarJel repair system."


def _system_problems(design: MechDesign, fitted: list[Mount]) -> Iterator[str]:
    has_reactor = not placement.lacks_reactor(design)
    for mount in fitted:
        key, item = mount.fitting.item, mount.item
        if not has_reactor and {Trait.FLAMER, Trait.POWERED} <= item.traits:
            yield "A flamer needs a fusion or fission engine. A vehicle flamer does not."
        if not has_reactor and key == "is-improved-heavy-gauss-rifle":
            yield f"The {item.name} needs a fusion or fission engine."
        if has_reactor and key == "extended-fuel-tank":
            yield f"The {item.name} needs a combustion or fuel cell engine."
        if key == "ram-plate" and design.structure != "reinforced":
            yield f"The {item.name} needs a reinforced structure."
        if key == "head-turret" and design.cockpit != "torso-mounted":
            yield f"The {item.name} needs a torso-mounted cockpit."
        if Trait.AES in item.traits and design.myomer == "triple-strength":
            yield f"The {item.name} does not work with triple-strength myomer."
        if placement.is_masc(key) and design.myomer != systems.STANDARD:
            yield "MASC works only with standard myomer."
        if item.traits & _SELF_REPAIR and not _may_mend_itself(design.armor_on(mount.home)):
            yield f"The {item.name} needs standard, heavy industrial or ferro-fibrous armor."


def _may_mend_itself(armor: str) -> bool:
    return armor == systems.STANDARD or armor.endswith(("heavy-industrial", "ferro-fibrous"))


def _electronics_problems(design: MechDesign, fitted: list[Mount]) -> Iterator[str]:
    if 0 < len(_with(fitted, ARTEMIS)) < len(_with(fitted, {Trait.TAKES_ARTEMIS})):
        yield "If one LRM, SRM or MML launcher has Artemis IV, every one of them must have it."
    mrm_launchers = sum(mount.item.is_fired and mount.item.ammo_family == "mrm" for mount in fitted)
    if 0 < len(_with(fitted, {Trait.APOLLO})) < mrm_launchers:
        yield "If one MRM launcher has Apollo, every one of them must have it."
    if _with(fitted, {Trait.C3I}) and len(_with(fitted, C3)) > 1:
        yield "A C3i computer cannot be on the same 'Mech as any other C3 computer."
    if _with(fitted, {Trait.ECM}) or any(
        ecm in squash(key) for key in _unknown(fitted) for ecm in _ECM_NAMES
    ):
        return
    if design.armor == placement.STEALTH:
        yield "Stealth armor needs an ECM suite."
    if _with(fitted, {Trait.VOID_SIGNATURE}):
        yield "A void signature system needs an ECM suite."
