"""The kinds of unit that there are."""

from collections.abc import Callable
from functools import cache
from pkgutil import resolve_name
from typing import Any

from campaign.designs.unit_kind import Blueprint, FileFormat, UnitKind

# By name, since each is built on modules that look kinds up here.
_KINDS = (
    "campaign.designs.mech.kind.MECH",
    "campaign.designs.vehicle.kind.VEHICLE",
    "campaign.designs.troops.battle_armor.kind.BATTLE_ARMOR",
    "campaign.designs.troops.infantry.kind.INFANTRY",
    "campaign.designs.plain.kind.PLAIN",
)
USUAL_CREW_KIND = "mech"  # U2: what a pilot is trained for, unless something says otherwise.


@cache
def kinds() -> dict[str, UnitKind[Any]]:
    return {kind.key: kind for kind in map(resolve_name, _KINDS)}


def kind_of(design: Blueprint) -> UnitKind[Any]:
    return {kind.design_class: kind for kind in kinds().values()}[type(design)]


def keys_where(test: Callable[[UnitKind[Any]], object]) -> list[str]:
    """For a query: `kind__in=keys_where(lambda kind: kind.needs_pilot)`."""
    return [key for key, kind in kinds().items() if test(kind)]


def sample_designs() -> list[Blueprint]:
    return [design for kind in kinds().values() for design in kind.samples()]


def file_formats() -> dict[str, FileFormat]:
    """By suffix, such as “.mtf”."""
    return {f".{kind.file.extension}": kind.file for kind in kinds().values() if kind.file}


def file_format_of(design: Blueprint) -> FileFormat:
    kind = kind_of(design)
    if kind.file is None:
        raise ValueError(f"A {kind.label} has no file.")
    return kind.file
