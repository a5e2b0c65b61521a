"""A squad's BLK file, both ways."""

import re

from campaign.designs.blk.document import BlkDocument, write_blocks
from campaign.designs.catalogue.equipment import squash
from campaign.designs.catalogue.small_arms import small_arm
from campaign.designs.errors import UnreadableFile
from campaign.designs.file_text import whole_number
from campaign.designs.troops.battle_armor.design import (
    ATTACKS,
    MOST_ARMOR,
    MOST_MP,
    MOST_SHOTS,
    MOST_TROOPERS,
    Gear,
    SquadDesign,
    SuitArmor,
    SuitMotion,
    SuitMounting,
    SuitPlace,
    SuitWeight,
    suit_item,
)
from campaign.designs.troops.blk import heading_blocks, listed_in, one_of, read_heading

UNIT_TYPE = "BattleArmor"

_PLACES = {place.lower(): place for place in SuitPlace}
_MOUNTINGS = {mounting.lower(): mounting for mounting in SuitMounting}
_SHOTS = re.compile(r":shots([0-9]+)#?", re.IGNORECASE)
_SIZE = re.compile(r":size:([0-9.]+)", re.IGNORECASE)
_SIZE_IN_NAME = re.compile(r"Storage \(([0-9]+) ?kg\)", re.IGNORECASE)  # As older files give it.


def read_squad(document: BlkDocument) -> SquadDesign:
    heading = read_heading(document)
    troopers = document.whole_number("Trooper Count", 1, MOST_TROOPERS)
    if (values := len(document.lines("armor"))) > 1:
        raise UnreadableFile(
            f"Battle armor has one <armor> value, for each suit, and this file has {values}."
        )
    # Clan files should say “Point” and the others “Squad”, but not all do.
    blocks = [("Squad Equipment", "Point Equipment"), *([_own_block(n + 1)] for n in range(troopers))]
    return SquadDesign(
        **heading,
        troopers=troopers,
        weight=SuitWeight(document.whole_number("weightclass", min(SuitWeight), max(SuitWeight))),
        is_quad=one_of(document, "chassis", {"biped": False, "quad": True}),
        motion=one_of(document, "motion_type", {motion: motion for motion in SuitMotion}),
        ground_mp=document.whole_number("cruiseMP", 0, MOST_MP),
        other_mp=document.whole_number("jumpingMP", 0, MOST_MP, default=0),
        armor=document.whole_number("armor", 0, MOST_ARMOR),
        armor_type=_armor_type(document),
        gear=tuple(
            _gear(line, trooper, clan=heading["clan_chassis"])
            for trooper, tags in enumerate(blocks)
            for line in listed_in(document, *tags)
        ),
        armor_tech=document.whole_number("armor_tech", -1, 99) if document.text("armor_tech") else None,
        turret=document.text("turret").capitalize(),
        is_exoskeleton=document.text("exoskeleton").lower() == "true",
    )


def write_squad(design: SquadDesign) -> str:
    def lines(trooper: int) -> list[str]:
        return [_line(gear, design) for gear in design.gear if gear.trooper == trooper]

    return write_blocks(
        {
            **heading_blocks(design, UNIT_TYPE),
            "motion_type": design.motion,
            "cruiseMP": design.ground_mp,
            "armor_type": design.armor_type.value,
            "armor_tech": design.armor_tech,
            "Point Equipment" if design.clan_chassis else "Squad Equipment": lines(0),
            **{_own_block(trooper): lines(trooper) for trooper in range(1, design.troopers + 1)},
            "turret": design.turret or None,
            "exoskeleton": "true" if design.is_exoskeleton else None,
            "chassis": "quad" if design.is_quad else "biped",
            "jumpingMP": design.other_mp,
            "armor": design.armor,
            "Trooper Count": design.troopers,
            "weightclass": design.weight.value,
        }
    )


def megamek_name(gear: Gear, design: SquadDesign) -> str:
    item = suit_item(gear.item, design.clan_chassis)
    return item.spellings[0] if item and item.spellings else gear.item


def _own_block(trooper: int) -> str:
    return f"Trooper {trooper} Equipment"


def _armor_type(document: BlkDocument) -> SuitArmor:
    """Like MegaMek, we take a file that names none to have the standard kind."""
    if document.text("armor_type") in ("", "0", "-1"):
        return SuitArmor.STANDARD
    return SuitArmor(document.whole_number("armor_type", min(SuitArmor), max(SuitArmor)))


def _gear(line: str, trooper: int, *, clan: bool) -> Gear:
    shots, size = _SHOTS.search(line), _SIZE.search(line) or _SIZE_IN_NAME.search(line)
    name, *marks = (part.strip() for part in _SIZE.sub("", _SHOTS.sub("", line)).split(":"))
    marks = [mark.lower() for mark in marks]
    if not name or not set(marks) <= _PLACES.keys() | _MOUNTINGS.keys():
        raise UnreadableFile(f'The equipment line "{line}" is not an item followed by marks such as ":LA".')
    return Gear(
        _stored_name(name, clan=clan),
        trooper,
        place=next((_PLACES[mark] for mark in marks if mark in _PLACES), None),
        mountings=tuple(mounting for mark, mounting in _MOUNTINGS.items() if mark in marks),
        shots=whole_number(shots[1], f"number of shots of {name}", 0, MOST_SHOTS) if shots else None,
        size=size[1] if size else "",
    )


def _stored_name(spelling: str, *, clan: bool) -> str:
    if (item := suit_item(spelling, clan)) and item.listing:
        return item.key
    return weapon.id if (weapon := small_arm(spelling)) else ATTACKS.get(squash(spelling), spelling)


def _line(gear: Gear, design: SquadDesign) -> str:
    shots = "" if gear.shots is None else f"Shots{gear.shots}#"
    marks = (*gear.mountings, gear.place, shots, gear.size and f"SIZE:{gear.size}")
    return ":".join([megamek_name(gear, design), *filter(None, marks)])
