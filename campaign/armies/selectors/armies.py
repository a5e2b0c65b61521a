"""Armies, and what they have where."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from django.db.models import F, Q, QuerySet, Value
from django.db.models.functions import NullIf

from campaign.core.prepared import prepared
from campaign.designs.crew_words import CrewWords
from campaign.designs.kinds import USUAL_CREW_KIND, keys_where, kinds
from campaign.models import (
    Army,
    Campaign,
    Deputy,
    Design,
    Faction,
    LedgerEntry,
    Membership,
    Pilot,
    Site,
    Stock,
    Trip,
    Unit,
)
from campaign.rules.economy.pilots import FATAL_WOUNDS


def visible_to(member: Membership, *, retired_too: bool = False) -> QuerySet[Army]:
    rows = Army.all_objects if retired_too else Army.objects
    armies = rows.filter(campaign_id=member.campaign_id).select_related("player", "faction")
    return armies if member.is_gm else armies.filter(is_hidden=False)


def played_by(member: Membership) -> QuerySet[Army]:
    """Their own, and those for which they are a deputy."""
    as_deputy = Deputy.objects.filter(member=member.pk).values("army")
    return visible_to(member).filter(Q(player=member.user_id) | Q(pk__in=as_deputy))


@prepared
def in_sight_of(member: Membership) -> QuerySet[Army]:
    """The opposition comes last."""
    return visible_to(member).order_by("is_opposition", "pk")


@prepared
def with_id(member: Membership, army_id: int) -> QuerySet[Army]:
    return visible_to(member, retired_too=True).filter(pk=army_id)


def commanded_by(member: Membership) -> QuerySet[Army]:
    return visible_to(member) if member.is_gm else played_by(member)


@prepared
def deputies(army: Army) -> QuerySet[Deputy]:
    return Deputy.objects.filter(army=army).select_related("member__user")


_commanded_by = prepared(commanded_by)


def kept_at(army: Army, site: Site) -> dict[str, int]:
    """How many of each part it has in its stores there, by key."""
    return dict(army.stock.filter(site=site).values_list("key", "count"))


def own_first(member: Membership) -> list[Army]:
    """The armies that pages offer to buy and order for."""
    armies = filter(member.commands, _commanded_by(member))
    return sorted(
        armies,
        key=lambda army: (army.player_id != member.user_id, not member.plays(army), bool(army.player_id)),
    )


def shopper(member: Membership, armies: Sequence[Army], *, asked_id: str | None) -> Army | None:
    """The army that was asked for, or else one's own. A GM never spends a player's money by default."""
    asked = [army for army in armies if str(army.pk) == asked_id]
    return next(iter(asked or [a for a in armies if a.player_id is None or member.plays(a)]), None)


def may_found_army(member: Membership) -> bool:
    if member.campaign.is_archived:
        return False
    return (
        member.is_gm
        or visible_to(member).filter(player=member.user_id).count() < member.campaign.armies_per_player
    )


def factions(campaign: Campaign) -> QuerySet[Faction]:
    return Faction.objects.filter(campaign=campaign)


def sites(campaign: Campaign) -> QuerySet[Site]:
    return Site.objects.filter(campaign=campaign)


def ledger(army: Army) -> QuerySet[LedgerEntry]:
    return army.ledger.select_related("author", "reversal")


def units(*, past_too: bool = False) -> QuerySet[Unit]:
    """With all that a unit's row or page shows."""
    return (Unit.all_objects if past_too else Unit.objects).select_related(
        "army__faction", "design__faction", "pilot", "site", "trip__destination"
    )


@prepared
def unit_with_id(campaign: Campaign, unit_id: int) -> QuerySet[Unit]:
    return units(past_too=True).filter(campaign=campaign, pk=unit_id)


def units_built_to(design: Design) -> QuerySet[Unit]:
    """Those that must follow a change to the design, which includes those that may come back."""
    return Unit.all_objects.filter(design=design, fate__in=("", Unit.RETIRED_WITH_ARMY))


def plain_units(campaign: Campaign) -> QuerySet[Unit]:
    return units().filter(campaign=campaign, design__kind__in=keys_where(lambda kind: kind.is_typed_in))


def pilots(army: Army) -> QuerySet[Pilot]:
    return army.pilots.select_related("unit", "site", "trip__destination")


def living_pilots_at(army: Army, site: Site | None) -> QuerySet[Pilot]:
    return pilots(army).filter(site=site, trip=None, wounds__lt=FATAL_WOUNDS)


def possible_crews(unit: Unit) -> QuerySet[Pilot]:
    at_hand = living_pilots_at(unit.army, unit.site)
    return at_hand.filter(kind=kind) if (kind := unit.design.crew_kind) else at_hand


def crews_needed(campaign: Campaign) -> dict[str, CrewWords]:
    """By kind, for the designs in its library. A group that has only ’Mechs never hears of the others."""
    held = {USUAL_CREW_KIND, *_kinds_in_library(campaign)}
    return {key: kind.crew for key, kind in kinds().items() if key in held and kind.needs_pilot}


@prepared
def _kinds_in_library(campaign: Campaign) -> QuerySet[Design, str]:
    return Design.objects.filter(campaign=campaign).order_by().values_list("kind", flat=True).distinct()


def has_mixed_forces(campaign: Campaign) -> bool:
    """Whether it has designs of vehicles or troops. If not, its pages leave out their rules."""
    return len(crews_needed(campaign)) > 1


def recruit_noun(campaign: Campaign) -> str:
    """Whom its armies can hire: “pilot”, or “pilot or crew”."""
    return " or ".join(dict.fromkeys(words.noun for words in crews_needed(campaign).values()))


def open_trips(campaign: Campaign) -> QuerySet[Trip]:
    unfinished = [Trip.Status.WAITING, Trip.Status.UNDER_WAY]
    trips = Trip.objects.filter(campaign=campaign, status__in=unfinished)
    return trips.select_related("army", "origin", "destination")


listed_trips = prepared(open_trips)


@prepared
def listed_trips_of(campaign: Campaign, army: Army) -> QuerySet[Trip]:
    return open_trips(campaign).filter(army=army)


@dataclass
class Holding:
    """What an army has at one site, or with no site, in transit."""

    site: Site | None
    units: list[Unit] = field(default_factory=list)
    stock: list[Stock] = field(default_factory=list)


def roster(army: Army) -> QuerySet[Unit]:
    """Site by site, and those in transit last. Within a site, lance by lance."""
    rows = Unit.objects.filter(army=army).select_related("army", "design", "pilot", "site")
    return rows.order_by(
        F("site_id").asc(nulls_last=True), NullIf("lance", Value("")).asc(nulls_last=True), "pk"
    )


whole_roster = prepared(roster)


@prepared
def roster_opening(army: Army) -> QuerySet[Unit]:
    """As many units as a home page has room for."""
    return roster(army)[:8]


def by_site(roster: Iterable[Unit]) -> list[Holding]:
    holdings: dict[int | None, Holding] = {}
    for unit in roster:
        holdings.setdefault(unit.site_id, Holding(unit.site)).units.append(unit)
    return list(holdings.values())


def stores_by_site(army: Army) -> list[Holding]:
    """Every site, since an army may buy and keep parts where it has no unit."""
    holdings: dict[int | None, Holding] = {site.pk: Holding(site) for site in sites(army.campaign)}
    for pile in army.stock.select_related("trip__destination"):
        holdings.setdefault(pile.site_id, Holding(None)).stock.append(pile)
    return list(holdings.values())
