"""MegaMek's MTF format: one 'Mech design in a text file."""

from campaign.designs.mtf.document import MAX_MTF_BYTES, check_size
from campaign.designs.mtf.reader import read_mtf
from campaign.designs.mtf.writer import write_mtf

__all__ = ["MAX_MTF_BYTES", "check_size", "read_mtf", "write_mtf"]
