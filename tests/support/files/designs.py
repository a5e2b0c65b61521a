"""Designs made up for tests."""

from fractions import Fraction
from importlib.resources import files

from campaign.designs.machine import Machine
from campaign.designs.mech.mech_sheet import mech_sheet
from campaign.designs.mech.samples import sample_mechs
from campaign.designs.plain.design import PlainComponent, PlainDesign, PlainSection
from campaign.designs.sheet import Category

TANK = PlainDesign(
    "Mudlark",
    tons=Fraction(61, 2),
    armor_points_per_ton=8,
    armor_price_per_ton=1,
    sections=(
        PlainSection(1, "Hull", armor=12, structure=6),
        PlainSection(2, "Turret", 2, armor=8, structure=4),
    ),
    components=(
        PlainComponent(3, 1, "Power plant", price=3, is_vital=True),
        PlainComponent(4, 2, "Cannon", Category.BALLISTIC, price=2),
        PlainComponent(5, 2, "Shells", Category.AMMO, price=1, shots=10),
    ),
    last_number=5,
)


def new_machine(name="Tollkeeper TLK-5A"):
    return Machine(mech_sheet(next(mech for mech in sample_mechs() if mech.name == name)))


def sample_files():
    return sorted((files("campaign.designs.mech") / "sample_files").iterdir(), key=lambda path: path.name)


def sample_mtf(model="TLK-5A"):
    return next(path.read_bytes() for path in sample_files() if f":{model}\n" in path.read_text())
