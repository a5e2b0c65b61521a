"""Catalogue equipment whose weight, size or price depends on the 'Mech that carries it."""

from dataclasses import replace
from fractions import Fraction
from math import ceil

from campaign.designs.catalogue.equipment import CARGO, Equipment
from campaign.designs.mech.design import Fitting, MechDesign
from campaign.designs.mech.frame import for_tonnage
from campaign.designs.tonnage import format_tons, up_to_half_ton


def sized(
    item: Equipment, fitting: Fitting, design: MechDesign, *, computer_slots: int | None = None
) -> Equipment:
    """The item as it is on this design. Its key then says which spares fit."""
    tons = design.tons
    match item.key:
        case "jump-jet":
            return for_tonnage(_with(item, _jump_jet_tons(tons), 1, 200 * tons), tons)
        case "improved-jump-jet":
            return for_tonnage(_with(item, 2 * _jump_jet_tons(tons), 2, 500 * tons), tons)
        case "is-hatchet":
            size = ceil(tons / 15)
            return for_tonnage(_with(item, size, size, 5_000 * size), tons)
        case "is-sword":
            weight = up_to_half_ton(Fraction(tons, 20))
            return for_tonnage(_with(item, weight, ceil(tons / 15), 10_000 * weight), tons)
        case "is-retractable-blade":
            weight, size = up_to_half_ton(Fraction(tons, 20)) + Fraction(1, 2), 1 + ceil(tons / 20)
            return for_tonnage(_with(item, weight, size, 10_000 * size), tons)
        case "is-masc" | "cl-masc":
            return _masc(item, design)
        case "is-targeting-computer" | "cl-targeting-computer":
            # Its size follows the weapons it aims, which may be unknown to us. The slots always tell.
            size = computer_slots or sum(other.item == item.key for _, other in design.fittings())
            return _for_own_weight(_with(item, size, size, 10_000 * size))
        case key if key == CARGO:
            weight = fitting.size or Fraction(1)
            return _for_own_weight(_with(item, weight, ceil(weight), 0))
    return item


def _jump_jet_tons(mech_tons: int) -> Fraction:
    if mech_tons <= 55:
        return Fraction(1, 2)
    return Fraction(1 if mech_tons <= 85 else 2)


def _masc(item: Equipment, design: MechDesign) -> Equipment:
    size = int(Fraction(design.tons, 25 if item.clan else 20) + Fraction(1, 2))
    rating = design.engine_rating
    return replace(
        _with(item, size, size, 1_000 * rating * size),
        key=f"{item.key}:{size}t:{rating}",
        spare_name=f"{item.spare_name} ({size} t, engine rating {rating})",
    )


def _with(item: Equipment, tons: Fraction | int, slots: int, price: Fraction | int) -> Equipment:
    return replace(item, tons=Fraction(tons), slots=slots, price=Fraction(price))


def _for_own_weight(item: Equipment) -> Equipment:
    spare_name = f"{item.spare_name} ({format_tons(item.tons)})"
    return replace(item, key=f"{item.key}:{float(item.tons):g}t", spare_name=spare_name)
