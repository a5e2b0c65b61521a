"""Designs invented for this project, so that a sample campaign needs no published one."""

from functools import cache
from importlib.resources import files

from campaign.designs.mech.design import MechDesign
from campaign.designs.mech.mtf import read_mtf


@cache
def sample_mechs() -> tuple[MechDesign, ...]:
    """Lightest first."""
    folder = files(__package__) / "sample_files"
    designs = (read_mtf(file.read_bytes()) for file in folder.iterdir() if file.name.endswith(".mtf"))
    return tuple(sorted(designs, key=lambda design: (design.tons, design.name)))
