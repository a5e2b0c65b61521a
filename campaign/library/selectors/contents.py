"""What a campaign's library holds as a whole, so that its page offers nothing that would mean nothing."""

from dataclasses import dataclass
from itertools import chain, compress
from typing import Any

from django.db.models import Exists, Q, QuerySet
from django.db.models.lookups import GreaterThan

from campaign.core.prepared import prepared
from campaign.library.selectors.library import BV, designs
from campaign.models import Campaign, Design

# Each is true of a design that has that figure.
_FIGURES = {
    "tons": Q(tons__gt=0),
    "speed": Q(walk_mp__gt=0),
    "jump": Q(jump_mp__gt=0),
    "armor": Q(armor__gt=0),
    "weapons": ~Q(weapon_index=""),
    "damage": Q(damage__gt=0),
    "role": ~Q(role=""),
    "year": Q(year__gt=0),
    "tech_base": ~Q(tech_base=""),
    "faction": Q(faction__isnull=False),
    "bv": GreaterThan(BV, 0),
}


@dataclass(frozen=True)
class LibraryContents:
    figures: frozenset[str]  # Those that at least one design has, and "kind" if they differ in that.
    kinds: list[str]
    roles: list[str]


@prepared
def _kinds_and_roles(campaign: Campaign) -> QuerySet[Design, tuple[str, str]]:
    return designs(campaign).order_by().values_list("kind", "role").distinct()


@prepared
def _which_figures(campaign: Campaign) -> QuerySet[Campaign, tuple[Any, ...]]:
    """Each search stops at the first design that has the figure."""
    tests = (Exists(designs(campaign).filter(test)) for test in _FIGURES.values())
    return Campaign.objects.filter(Q(pk=campaign)).values_list(*tests)


def contents_of(campaign: Campaign) -> LibraryContents:
    pairs, (found,) = _kinds_and_roles(campaign), _which_figures(campaign)
    kinds, roles = sorted({kind for kind, _ in pairs}), sorted({role for _, role in pairs} - {""})
    figures = set(compress(_FIGURES, found))
    if len(kinds) > 1:
        figures.add("kind")
    return LibraryContents(frozenset(figures), kinds, roles)


def weapons_in(campaign: Campaign) -> list[str]:
    """The name of every weapon that a design of the library carries."""
    carried = designs(campaign).order_by().values_list("weapons", flat=True)
    return sorted(set(chain.from_iterable(carried)), key=str.casefold)
