"""The few places that a campaign's pages are grouped into, in the order of a week."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.http import HttpRequest
from django.urls import reverse

from campaign.models import Membership


@dataclass(frozen=True)
class NavSection:
    """Every page under its address belongs to its place."""

    label: str
    route: str  # Takes the campaign's id.
    leads_to: str | None = None  # The route of the page, if the first only redirects.


@dataclass(frozen=True)
class NavPlace:
    label: str
    icon: str
    sections: Sequence[NavSection]  # The place opens at the first.


_PARTS = NavSection("Parts", "campaign:parts", leads_to="campaign:buy_parts")
_HOME = NavPlace("Home", "home", [NavSection("Home", "campaign:home")])
_GM = NavPlace("GM dashboard", "gauge", [NavSection("GM dashboard", "campaign:dashboard")])
_MORE = NavPlace("More", "more", [NavSection("More", "campaign:more")])
_PLACES = (
    _HOME,
    NavPlace("Armies", "flag", [NavSection("Armies", "campaign:armies")]),
    NavPlace(
        "Market",
        "tag",
        [
            NavSection("Offers", "campaign:market"),
            NavSection("Units", "campaign:library"),
            _PARTS,
            NavSection("Auctions", "auctions:index"),
        ],
    ),
    NavPlace(
        "Battles",
        "target",
        [NavSection("Battles", "campaign:battles"), NavSection("Contracts", "campaign:contracts")],
    ),
    NavPlace("Workshop", "wrench", [NavSection("Workshop", "workshop:index")]),
    _MORE,
    _GM,
)


@dataclass(frozen=True)
class NavLink:
    label: str
    url: str
    is_current: bool
    icon: str = ""


@dataclass(frozen=True)
class Navigation:
    places: Sequence[NavLink]
    sections: Sequence[NavLink]  # Only on the first page of a section, and only if its place has several.


def navigation_at(request: HttpRequest, member: Membership) -> Navigation:
    campaign = member.campaign
    route = request.resolver_match.view_name if request.resolver_match else ""
    here = _place_of(route, request.path, campaign.pk)
    sections = [
        NavLink(each.label, _url(each, campaign.pk), route in (each.route, each.leads_to))
        for each in here.sections
        if each is not _PARTS or campaign.sells_equipment
    ]
    places = [
        NavLink(place.label, _url(place.sections[0], campaign.pk), place is here, place.icon)
        for place in _PLACES
        if place is not _GM or member.is_gm
    ]
    shows_sections = len(sections) > 1 and any(each.is_current for each in sections)
    return Navigation(places, sections if shows_sections else [])


def _place_of(route: str, path: str, campaign_id: int) -> NavPlace:
    sections = [(place, section) for place in _PLACES for section in place.sections]
    by_route = (place for place, section in sections if route in (section.route, section.leads_to))
    by_address = (
        place
        for place, section in sections
        if place is not _HOME and path.startswith(_url(section, campaign_id))
    )
    return next(by_route, None) or next(by_address, _MORE)


@lru_cache(maxsize=16384)
def _url(section: NavSection, campaign_id: int) -> str:
    return reverse(section.route, args=[campaign_id])
