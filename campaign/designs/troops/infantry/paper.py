"""A platoon's printed sheet."""

from collections.abc import Iterator
from dataclasses import replace

from campaign.designs.machine import Machine
from campaign.designs.paper.drawing import Plate
from campaign.designs.paper.pips import PITCHES, Pips
from campaign.designs.paper.weapon_table import PlacedWeapon, Shot, WeaponLine, WeaponTable, weapon_table
from campaign.designs.tonnage import nearest
from campaign.designs.troops import shapes
from campaign.designs.troops.infantry.design import PLATOON, PlatoonDesign
from campaign.designs.troops.infantry.readout import field_guns, platoon_facts
from campaign.designs.troops.paper import WIDTH, DrawnTrooper, TroopPaper, printed_speeds

_ABREAST, _SCALE, _RANK = 6, 0.66, 25.6
_IN_THE_HEADING = ("Technology", "Movement")


def platoon_paper(design: PlatoonDesign, machine: Machine) -> TroopPaper:
    return TroopPaper(
        title="Troopers, with the damage done when that many hit",
        troopers=list(_troopers(design, machine.troopers_left)),
        speeds=[] if design.beast else printed_speeds(design.speeds),
        weapons=_weapons(design, machine),
        remarks={
            label: fact for label, fact in platoon_facts(design).items() if label not in _IN_THE_HEADING
        },
        codes={PLATOON: ""},
    )


def _weapons(design: PlatoonDesign, machine: Machine) -> WeaponTable:
    arms = [
        WeaponLine(
            Shot(weapon.name, 0, attack.damage, attack.ranges)
            if weapon and (attack := weapon.equipment.attack)
            else Shot(name),
            "carried",
            count=count,
        )
        for name, weapon, count in design.small_arms
    ]
    guns = [PlacedWeapon(gun, "towed") for gun in field_guns(design, machine)]
    note = "A carried weapon’s damage is for one trooper. The drawing shows the totals."
    table = weapon_table(guns, notes=[note])
    return replace(table, lines=[*arms, *table.lines])


def _troopers(design: PlatoonDesign, left: int) -> Iterator[DrawnTrooper]:
    """They count down, so the first who is not struck off gives the platoon's strength."""
    places = shapes.in_ranks(design.troopers, _ABREAST, middle=WIDTH / 2, step=(WIDTH / _ABREAST, _RANK))
    each = design.damage_per_trooper
    for number, (x, y) in zip(range(design.troopers, 0, -1), places, strict=True):
        top, is_lost = y + 8.5, number > left
        yield DrawnTrooper(
            number,
            Plate(shapes.placed(shapes.SOLDIER, (x, top), _SCALE), (x, top - 0.8)),
            is_lost,
            [Pips([(x, top + 10.5 * _SCALE)], PITCHES[0], int(is_lost))],
            caption="" if each is None else str(nearest(each * number)),
            caption_at=(x, top + 26 * _SCALE + 3.2),
        )
