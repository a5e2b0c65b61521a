"""Invented squads and platoons, and their entities as MegaMek saves them."""

from importlib.resources import files

from campaign.designs.blk.file_format import read_blk
from campaign.designs.condition import Condition, SectionCondition, SectionState
from tests.support.files.mul import attributes

_SAMPLES = files("campaign.designs.troops") / "sample_files"
SQUAD_FILE = (_SAMPLES / "marrowgate-lancer-sqd4.blk").read_text()
PLATOON_FILE = (_SAMPLES / "fenwatch-rifle-platoon.blk").read_text()


def blk(text, **blocks):
    """The file with those blocks changed. Write a tag's space as two underscores; None removes a block."""
    for tag, value in blocks.items():
        tag = tag.replace("__", " ")
        before, _, rest = text.partition(f"<{tag}>\n")
        new = "" if value is None else f"<{tag}>\n{value}\n</{tag}>\n"
        text = before + new + rest.partition(f"</{tag}>\n")[2]
    return text.encode()


def squad(**blocks):
    return read_blk(blk(SQUAD_FILE, **blocks))


def platoon(**blocks):
    return read_blk(blk(PLATOON_FILE, **blocks))


def gun_platoon(**blocks):
    guns = "Autocannon/5\nIS Ammo AC/5\nAutocannon/5\nIS Ammo AC/5"
    return platoon(**{"Model": "(Guns)", "motion_type": "Tracked", "Field__Guns__Equipment": guns} | blocks)


EVERY_FORMATION = [
    squad(),
    squad(Model="[Wing]", motion_type="VTOL", Trooper__Count=1),
    squad(Trooper__Count=6, Trooper__2__Equipment="ISBASRM2:LA\nBA-SRM2 Ammo:LA:Shots4#"),
    platoon(),
    platoon(motion_type="Hover"),
    platoon(motion_type="Beast:Horse"),
    gun_platoon(),
]


def suits(*armor_lost):
    """A squad's condition, trooper by trooper. None is a trooper who was lost."""
    condition = Condition()
    for number, points in enumerate(armor_lost, 1):
        suit = (
            SectionCondition(SectionState.DESTROYED)
            if points is None
            else SectionCondition(armor_lost=points)
        )
        condition = condition.with_section(f"T{number}", suit)
    return condition


def casualties(count):
    return Condition().with_section("PL", SectionCondition(structure_lost=count))


def troop_entity(design, *inside, model=None, type=None, size=None, id=None, **crew):
    model = design.model if model is None else model
    head = attributes(chassis=design.chassis, model=model, type=type or design.motion, externalId=id)
    return f"<entity{head}><pilot{attributes(size=size, name='Unnamed', **crew)}/>{''.join(inside)}</entity>"


def at(index, *inside, **state):
    return f"<location{attributes(index=index, **state)}>{''.join(inside)}</location>"
