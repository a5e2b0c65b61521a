"""The slot blocks of an MTF."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from campaign.designs.catalogue.equipment import CARGO, Carrier, by_spelling, catalogue, identify, squash
from campaign.designs.errors import UnreadableFile
from campaign.designs.file_text import checked_text
from campaign.designs.mech.anatomy import BuiltIn, section_name, slot_count
from campaign.designs.mech.design import Fitting, fitting_named
from campaign.designs.mech.mtf.document import Document
from campaign.designs.sheet import Role

Slots = dict[str, list[Fitting | None]]

_MAX_NAME_LENGTH = 80
_PADDING = "-Empty-"
_EMPTY = squash(_PADDING)
_BUILT_IN: Mapping[str, BuiltIn] = {squash(slot): slot for slot in BuiltIn} | {"fusionengine": BuiltIn.ENGINE}
_SIZE = r"[0-9]{1,3}(?:\.[0-9]{1,3})?"
_LAST_MARK = re.compile(rf"\s*(?:\((r|t|omnipod|armored|split)\)|:size:({_SIZE}))$", re.IGNORECASE)
_OLD_CARGO = re.compile(rf"cargo \(({_SIZE}) tons?\)", re.IGNORECASE)


def read_slots(document: Document, codes: Sequence[str], *, quad: bool, clan: bool) -> Slots:
    for code in codes:
        if not document.blocks.get(code):
            name = section_name(code, quad=quad).lower()
            raise UnreadableFile(f"The file is incomplete: it lists no slots for the {name}.")
    if document.last_block and document.last_block in codes:  # Some files give a biped an empty centre leg.
        _check_ending(document, document.last_block, quad=quad, clan=clan)
    return {code: _block(code, document.blocks[code], quad=quad, clan=clan) for code in codes}


def _block(code: str, lines: list[str], *, quad: bool, clan: bool) -> list[Fitting | None]:
    count, name = slot_count(code, quad=quad), section_name(code, quad=quad).lower()
    # What follows the real slots is padding or stray prose. Equipment there must not vanish unremarked.
    if any(line != _PADDING and identify(line, clan=clan) for line in lines[count:]):
        raise UnreadableFile(f"The {name} lists equipment beyond its {count} slots.")
    slots = [_fitting(line, clan=clan) for line in lines[:count]]
    if code != "HD":
        # MegaMek closes gaps everywhere but in the head, and a MUL counts slots as MegaMek has them.
        return [fitting for fitting in slots if fitting]
    while slots and slots[-1] is None:
        slots.pop()
    return slots


def _check_ending(document: Document, code: str, *, quad: bool, clan: bool) -> None:
    """Other blocks may be short, but one that ends the file has to be visibly whole."""
    lines, count = document.blocks[code], slot_count(code, quad=quad)
    name = section_name(code, quad=quad).lower()
    if len(lines) < count:
        raise UnreadableFile(f"The file is incomplete: the {name} has {len(lines)} of its {count} slots.")
    if len(lines) == count and document.ends_mid_line and _may_be_cut(lines[-1], document, clan=clan):
        raise UnreadableFile(
            f"The file seems to be cut off in the last slot of the {name}. "
            "If nothing is missing, add a line break at the end."
        )


def _may_be_cut(line: str, document: Document, *, clan: bool) -> bool:
    """Whether a line with no line break after it could be the start of a longer one."""
    if squash(line) == _EMPTY:
        return False
    others = [other for block in document.blocks.values() for other in block]
    if line.count("(") != line.count(")") or any(
        other != line and other.startswith(line) for other in others
    ):
        return True
    fitting = _fitting(line, clan=clan)
    if fitting is None or fitting.item not in catalogue():
        return others.count(line) == 1
    start = squash(line)
    return any(
        name.startswith(start) and item.key != fitting.item
        for name, item in by_spelling(Carrier.MECH).items()
    )


@lru_cache(maxsize=4096)  # A whole library is written in a couple of thousand distinct lines.
def _fitting(line: str, *, clan: bool) -> Fitting | None:
    name = checked_text(line, "name in a slot")
    if squash(name) in (_EMPTY, ""):
        return None
    marks, size = set(), None
    while mark := _LAST_MARK.search(name):
        name = name[: mark.start()]
        if mark[1]:
            marks.add(mark[1].lower())
        else:
            size = Fraction(mark[2])
    if cargo := _OLD_CARGO.fullmatch(name):
        name, size = CARGO, Fraction(cargo[1])
    name, second = _sharing(name, clan=clan)
    return replace(
        _unmarked(name, clan=clan),
        second=second,
        rear="r" in marks,
        turret="t" in marks,
        pod="omnipod" in marks,
        armored="armored" in marks,
        size=size,
    )


def _sharing(name: str, *, clan: bool) -> tuple[str, str]:
    """A superheavy 'Mech's slot may hold two bins or heat sinks, written "a|b". Each is then a key."""
    first, second = (identify(part, clan=clan) for part in name.partition("|")[::2])
    if (
        first
        and second
        and all(i.slots == 1 and i.role in (Role.AMMO, Role.HEAT_SINK) for i in (first, second))
    ):
        return first.key, second.key
    return name, ""


def _unmarked(name: str, *, clan: bool) -> Fitting:
    if built_in := _BUILT_IN.get(squash(name)):
        return Fitting(built_in)
    fitting = fitting_named(name, clan=clan)
    if fitting.item not in catalogue() and not 0 < len(name) <= _MAX_NAME_LENGTH:
        raise UnreadableFile(f'The name in a slot must be 1 to {_MAX_NAME_LENGTH} characters, not "{name}".')
    return fitting
