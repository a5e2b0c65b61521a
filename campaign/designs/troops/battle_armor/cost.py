"""What a squad costs: one suit, its trooper's training and its equipment, times the troopers."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

from campaign.designs.catalogue.equipment import (
    STANDARD_MUNITION,
    Appraisals,
    Carrier,
    Equipment,
    equipment_for,
)
from campaign.designs.catalogue.traits import Trait
from campaign.designs.costing import Costing, CostLine, add_up, sum_of
from campaign.designs.troops.battle_armor.design import FittedGear, SquadDesign, SuitArmor, SuitMotion
from campaign.designs.troops.pricing import item_lines, priced

# These three go by weight class.
_CHASSIS = (50_000, 50_000, 100_000, 200_000, 400_000)
_JUMP_MP = (50_000, 50_000, 75_000, 150_000, 300_000)  # A mechanical jump booster costs as much as one.
_OTHER_MP = {
    SuitMotion.VTOL: (50_000, 50_000, 100_000, 150_000, 300_000),
    SuitMotion.UMU: (50_000, 50_000, 75_000, 100_000, 150_000),
}
_GROUND_MP, _BOOSTED_MP = 25_000, 75_000
_TRAINING, _CLAN_TRAINING, _CLAN_SURCHARGE = 150_000, 200_000, Fraction(1, 10)
_MOTION_NAMES = {SuitMotion.VTOL: "flying", SuitMotion.UMU: "underwater"}
POINT_OF_ARMOR = {
    SuitArmor.STANDARD: 10_000,
    SuitArmor.PROTOTYPE: 10_000,
    SuitArmor.ADVANCED: 12_500,
    SuitArmor.BASIC_STEALTH: 12_000,
    SuitArmor.STEALTH: 15_000,
    SuitArmor.IMPROVED_STEALTH: 20_000,
    SuitArmor.PROTOTYPE_STEALTH: 50_000,
    SuitArmor.FIRE_RESISTANT: 10_000,
    SuitArmor.MIMETIC: 15_000,
    SuitArmor.REFLECTIVE: 37_000,
    SuitArmor.REACTIVE: 37_000,
}


def price_squad(design: SquadDesign, appraisals: Appraisals) -> Costing:
    """As in MegaMek, what only one trooper carries is charged to every suit."""
    items = [priced_item(each, design, appraisals) for each in design.fitted()]
    suit = [
        *_frame_lines(design),
        *item_lines(item for item in items if Trait.MANIPULATOR in item.traits),
    ]
    if design.clan_chassis:
        subtotal = sum_of(suit)
        suit.append(CostLine("10% extra for a Clan suit", subtotal and subtotal * _CLAN_SURCHARGE))
    training = CostLine("Training", Fraction(_CLAN_TRAINING if design.clan_chassis else _TRAINING))
    loaded_rounds = (_rounds().get(item.calibre) for item in items if Trait.ONE_SHOT in item.traits)
    carried = [
        *(item for item in items if Trait.MANIPULATOR not in item.traits),
        *filter(None, loaded_rounds),
    ]
    return add_up([*suit, training, *item_lines(carried)], items, Fraction(design.troopers))


def priced_item(fitted: FittedGear, design: SquadDesign, appraisals: Appraisals) -> Equipment:
    item = fitted.item
    if item and Trait.MECHANICAL_BOOSTER in item.traits:
        return replace(item, price=Fraction(_JUMP_MP[design.weight]))
    if item and Trait.MYOMER_BOOSTER in item.traits:
        return replace(item, price=Fraction(_BOOSTED_MP * design.boosted_mp))
    return priced(item, fitted.gear.item, appraisals)


def _frame_lines(design: SquadDesign) -> list[CostLine]:
    each_mp = _OTHER_MP.get(design.motion, _JUMP_MP)[design.weight]
    amounts = {
        design.suit_label.capitalize(): _CHASSIS[design.weight],
        f"{design.ground_mp} ground MP": _GROUND_MP * max(design.ground_mp - 1, 0),
        f"{design.other_mp} {_MOTION_NAMES.get(design.motion, 'jumping')} MP": each_mp * design.other_mp,
        f"{design.armor_type.label} armor, {design.armor} at {POINT_OF_ARMOR[design.armor_type]:,} a point": (
            POINT_OF_ARMOR[design.armor_type] * design.armor
        ),
    }
    return [CostLine(label, Fraction(amount)) for label, amount in amounts.items() if amount]


@cache
def _rounds() -> dict[tuple[str, int], Equipment]:
    """What each one-shot launcher is loaded with, by its calibre."""
    items = equipment_for(Carrier.BATTLE_ARMOR).values()
    return {item.calibre: item for item in items if item.munition == STANDARD_MUNITION}
