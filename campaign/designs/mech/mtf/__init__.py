"""MegaMek's MTF format: one 'Mech design in a text file."""

from campaign.designs.mech.mtf.document import MAX_MTF_BYTES, check_size
from campaign.designs.mech.mtf.reader import read_mtf
from campaign.designs.mech.mtf.writer import write_mtf

__all__ = ["MAX_MTF_BYTES", "check_size", "read_mtf", "write_mtf"]
