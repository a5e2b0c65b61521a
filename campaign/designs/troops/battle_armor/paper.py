"""A squad's printed sheet."""

from collections.abc import Iterator
from dataclasses import replace

from campaign.designs.machine import Machine
from campaign.designs.paper.cluster_hits import CLUSTER_HITS
from campaign.designs.paper.drawing import Plate
from campaign.designs.paper.pips import PITCHES, Pips, has_room, pack
from campaign.designs.paper.weapon_table import PlacedWeapon, WeaponTable, loaded_rounds, weapon_table
from campaign.designs.quirk_names import named_quirks
from campaign.designs.sheet import Role
from campaign.designs.troops import shapes
from campaign.designs.troops.battle_armor.design import (
    SQUAD,
    FittedGear,
    SquadDesign,
    SuitMounting,
    section_code,
)
from campaign.designs.troops.battle_armor.readout import squad_facts, squad_weapons
from campaign.designs.troops.paper import WIDTH, DrawnTrooper, TroopPaper, printed_speeds
from campaign.designs.weapon_figures import WeaponFigures

_MOUNTINGS = {
    SuitMounting.ANTI_PERSONNEL: "AP",
    SuitMounting.DETACHABLE: "pack",
    SuitMounting.SQUAD_SUPPORT: "one only",
}
_HOW_IT_FIRES = (
    "Figures are for one suit. The squad fires each weapon together. Roll cluster hits "
    "for the number of troopers, or for all their missiles."
)


def squad_paper(design: SquadDesign, machine: Machine) -> TroopPaper:
    weapons, facts = squad_weapons(design, machine), squad_facts(design)
    codes = {section.code: section.code for section in machine.sheet.sections} | {SQUAD: "each"}
    fired = {weapon.slot for weapon in weapons}
    others = (c for c in machine.sheet.components if c.role is not Role.AMMO and c.slot not in fired)
    remarks = {
        "Armor": facts["Armor"],
        "Anti-’Mech": facts["Anti-’Mech"],
        "Equipment": ", ".join(dict.fromkeys(each.name for each in others if machine.is_usable(each))),
        "Quirks": "; ".join(named_quirks(design.lore, {}, clan=design.clan_chassis)),
    }
    return TroopPaper(
        title="Armor. Mark the helmet last: it is the trooper.",
        troopers=list(_suits(design, machine)),
        speeds=printed_speeds(design.speeds),
        weapons=_weapons(design, weapons, machine.troopers_left),
        loaded_rounds=loaded_rounds(weapons, codes),
        remarks={heading: remark for heading, remark in remarks.items() if remark},
        codes=codes,
    )


def _weapons(design: SquadDesign, weapons: list[WeaponFigures], troopers: int) -> WeaponTable:
    places = {each.slot: _place(each) for each in design.fitted()}
    table = weapon_table([PlacedWeapon(each, places[each.slot]) for each in weapons], notes=[_HOW_IT_FIRES])
    racks = {
        1,
        *(each.item.rack for each in weapons if each.can_fire and each.attack.damage.endswith("/Msl")),
    }
    sizes = {rack * firing for rack in racks for firing in range(1, troopers + 1)}
    return replace(table, cluster_hits={size: hits for size, hits in CLUSTER_HITS.items() if size in sizes})


def _place(fitted: FittedGear) -> str:
    gear = fitted.gear
    words = (gear.trooper and fitted.slot.section, gear.place, *(_MOUNTINGS[each] for each in gear.mountings))
    return " ".join(str(word) for word in words if word)


def _suits(design: SquadDesign, machine: Machine) -> Iterator[DrawnTrooper]:
    abreast, scale = (2, 0.64) if design.troopers <= 4 else (3, 0.5)
    places = shapes.in_ranks(design.troopers, abreast, middle=WIDTH / 2, step=(WIDTH / abreast, 63))
    for number, (x, y) in enumerate(places, 1):
        section, top = machine.sheet.section(section_code(number)), y + 11
        left, is_lost = machine.armor_left(section), not machine.is_attached(section)
        chest = shapes.placed(shapes.SUIT_CHEST, (x, top), scale)
        pitch = next(each for each in PITCHES if has_room(chest, section.armor, each))
        suit = shapes.placed(shapes.QUAD_SUIT if design.is_quad else shapes.SUIT, (x, top), scale)
        yield DrawnTrooper(
            number,
            Plate(suit, (x, top - 1.5)),
            is_lost,
            [
                Pips(pack(chest, section.armor, pitch), pitch, section.armor - left),
                Pips([(x, top + 7 * scale)], PITCHES[0], int(is_lost)),
            ],
            caption="lost" if is_lost else f"{left} of {section.armor}",
            caption_at=(x, top + 80 * scale + 4),
        )
