"""What a platoon costs: its troopers, multiplied for transport and training, and then its guns."""

from collections.abc import Iterator
from fractions import Fraction
from math import sqrt

from campaign.designs.catalogue.equipment import Appraisals, Equipment
from campaign.designs.catalogue.small_arms import Protection
from campaign.designs.costing import Costing, CostLine, add_up, sum_of
from campaign.designs.sheet import Category, Role
from campaign.designs.troops.infantry.design import PlatoonDesign, PlatoonMotion, Specialty
from campaign.designs.troops.infantry.implants import IMPLANTS
from campaign.designs.troops.pricing import item_lines, priced

_TROOPER = 2_000  # Times the square root of the price of their weapon.
_ANTI_MECH_FACTOR = 5
_SPECIALTY_FACTORS = {
    Specialty.ENGINEERS: 5,
    Specialty.MARINES: 3,
    Specialty.MOUNTAIN_TROOPS: 2,
    Specialty.PARATROOPS: 3,
    Specialty.HOSTILE_ENVIRONMENT_TROOPS: 5,
}
_SNEAKS = (Protection.SNEAK_CAMO, Protection.SNEAK_IR, Protection.SNEAK_ECM)
_SNEAK_SUITS = (0, 7_000, 21_000, 28_000)  # By how many of those it has.


def price_platoon(design: PlatoonDesign, appraisals: Appraisals) -> Costing:
    troopers, armor = design.troopers, _armor(design, appraisals)
    arms, guns = priced_small_arms(design, appraisals), priced_guns(design, appraisals)
    implants = [_implant(name, appraisals) for name in design.implants]
    lines = [
        CostLine(
            f"{count} × trooper with {weapon.name}", weapon.price and count * _TROOPER * _root(weapon.price)
        )
        for weapon, count in arms
    ]
    lines += item_lines([armor] * troopers)
    for label, factor in _factors(design):
        so_far = sum_of(lines)
        lines.append(
            CostLine(
                f"{label}, which multiplies the cost above by {float(factor):g}",
                so_far and so_far * (factor - 1),
            )
        )
    # As in MegaMek, the guns come with their first load.
    charged_guns = [gun for gun in guns if gun.role is not Role.AMMO]
    lines += item_lines([*charged_guns, *implants * troopers])
    if design.motion is PlatoonMotion.BEAST:
        lines.append(CostLine(f"Mounts ({design.beast})", None))
    return add_up(lines, [*(weapon for weapon, _ in arms), armor, *guns, *implants])


def priced_small_arms(design: PlatoonDesign, appraisals: Appraisals) -> list[tuple[Equipment, int]]:
    """Each with how many troopers carry it."""
    return [
        (priced(weapon.equipment if weapon else None, name, appraisals), count)
        for name, weapon, count in design.small_arms
    ]


def priced_guns(design: PlatoonDesign, appraisals: Appraisals) -> list[Equipment]:
    return [priced(item, name, appraisals) for name, item in zip(design.field_guns, design.guns, strict=True)]


def _root(price: Fraction) -> Fraction:
    return Fraction(sqrt(price))


def _factors(design: PlatoonDesign) -> Iterator[tuple[str, Fraction]]:
    if design.transport.price_factor != 1:
        yield f"Being {design.transport.label} infantry", design.transport.price_factor
    if design.has_anti_mech_gear:
        yield "Anti-’Mech training", Fraction(_ANTI_MECH_FACTOR)
    for specialty, factor in _SPECIALTY_FACTORS.items():
        if design.specialties & specialty:
            yield specialty.label, Fraction(factor)


def _armor(design: PlatoonDesign, appraisals: Appraisals) -> Equipment:
    """One trooper's. With no kit, it is priced by what the file says that it does."""
    if kit := design.known_kit:
        return _worn(kit.name, kit.price)
    if design.kit:
        return priced(None, design.kit, appraisals)
    has = design.protections
    plates = 0 if (design.stated_divisor or 1) <= 1 else 1_600 if Protection.ENCUMBERING in has else 4_300
    stealth = 50_000 if Protection.DEST in has else _SNEAK_SUITS[len(has.intersection(_SNEAKS))]
    return _worn("Armor", plates + stealth + 5_000 * (Protection.SPACE_SUIT in has))


def _implant(name: str, appraisals: Appraisals) -> Equipment:
    return _worn(*IMPLANTS[name]) if name in IMPLANTS else priced(None, name, appraisals)


def _worn(name: str, price: Fraction | int) -> Equipment:
    return Equipment(f"worn:{name}", name, Category.EQUIPMENT, Role.EQUIPMENT, Fraction(price))
