"""MegaMek's MUL format: a force and its condition, as XML."""

from campaign.designs.mul.damage import condition_of
from campaign.designs.mul.entities import Entity, EntityKind, UnitList
from campaign.designs.mul.markup import MAX_MUL_BYTES
from campaign.designs.mul.reader import read_mul
from campaign.designs.mul.writer import Deployed, write_mul

__all__ = [
    "MAX_MUL_BYTES",
    "Deployed",
    "Entity",
    "EntityKind",
    "UnitList",
    "condition_of",
    "read_mul",
    "write_mul",
]
