"""Several kinds of unit share the BLK format. A file goes to the one that claims its `<UnitType>`."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from campaign.designs.blk.document import BlkDocument, parse
from campaign.designs.errors import UnreadableFile
from campaign.designs.kinds import kinds
from campaign.designs.unit_kind import Blueprint, FileFormat


@dataclass(frozen=True)
class BlkFormat(FileFormat):
    unit_types: frozenset[str]  # In lower case.
    from_document: Callable[[BlkDocument], Blueprint]


class OtherUnitType(UnreadableFile):
    """U1: a good file of a unit that we have no rules for."""

    def __init__(self, unit_type: str, stand_in: Blueprint) -> None:
        super().__init__(
            f'This is a BLK file of the unit type "{unit_type}", which Stormcrow has no rules for. '
            "A GM can upload it to the library with “Bring in other kinds of unit as plain designs” ticked."
        )
        self.stand_in = stand_in


def blk_format(
    unit_types: Collection[str],
    from_document: Callable[[BlkDocument], Blueprint],
    write: Callable[[Any], str],
    describe: Callable[[Any], list[tuple[str, str]]],
) -> BlkFormat:
    """The `file` of a kind that is kept in BLK files of these unit types."""
    claimed = frozenset(map(str.lower, unit_types))
    return BlkFormat("BLK", "a", read_blk, write, describe, claimed, from_document)


def read_blk(data: bytes) -> Blueprint:
    document = parse(data)
    for kind in kinds().values():
        if isinstance(kind.file, BlkFormat) and document.unit_type.lower() in kind.file.unit_types:
            return kind.file.from_document(document)
    stand_ins = (kind.stand_in_for(document) for kind in kinds().values())
    raise OtherUnitType(document.unit_type, next(filter(None, stand_ins)))
