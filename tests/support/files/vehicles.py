"""Our invented vehicles, variations on them, and their entities as MegaMek saves them."""

from functools import cache
from importlib.resources import files

from campaign.designs.blk.file_format import read_blk
from campaign.designs.design_files import open_designs
from campaign.designs.machine import Machine
from campaign.designs.vehicle.samples import sample_vehicles
from campaign.designs.vehicle.vehicle_sheet import vehicle_sheet
from tests.support.files.mul import attributes, entity

VTOL, HOVERCRAFT, TANK = sample_vehicles()
TANK_BLK = (files("campaign.designs.vehicle") / "sample_files/millstone-ms-2.blk").read_text()
TANK_ARMOR = "32\n24\n24\n16\n24"


def tank_with(*replacements, **blocks):
    """The tank, after pairs of replacements in its file, and with more blocks."""
    text = TANK_BLK
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    for name, lines in blocks.items():
        tag = name.replace("_Equipment", " Equipment")
        text += f"<{tag}>\n{lines}\n</{tag}>\n"
    return read_blk(text.encode())


TWO_TURRETS = tank_with(TANK_ARMOR, TANK_ARMOR + "\n8", "Turret Equipment", "Rear Turret Equipment")
SIX_SIDED = tank_with(
    TANK_ARMOR, "40\n30\n30\n30\n30\n20\n30", "60.0", "110", "<cruiseMP>\n4", "<cruiseMP>\n2"
)
NO_TURRET = tank_with("MS-2", "MS-1", TANK_ARMOR, "32\n24\n24\n16", "Turret Equipment", "Notes")
STEALTHY = tank_with(armor_type=22)
SUPPORT = tank_with("\nTank\n", "\nSupportTank\n", barrating=7)
EVERY_SHAPE = (TANK, HOVERCRAFT, VTOL, TWO_TURRETS, SIX_SIDED, STEALTHY, SUPPORT)


def new_vehicle(design=TANK):
    return Machine(vehicle_sheet(design))


def vehicle(*inside, design=TANK, damage=0, penalty=0, **said):
    motive = f"<motive{attributes(damage=damage, penalty=penalty)}/>"
    return entity(motive, *inside, **{"name": design.name, "type": design.motion, **said})


def place(index, *inside, **said):
    return f"<location{attributes(index=index, **said)}>{''.join(inside)}</location>"


@cache
def real_blks(samples):
    with (samples / "blk-new.zip").open("rb") as file:
        return {entry.file: entry for entry in open_designs(file, "blk-new.zip").read()}
