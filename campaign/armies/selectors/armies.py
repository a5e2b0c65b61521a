"""Armies, and what they have where."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Count, F, Q, QuerySet, Value
from django.db.models.functions import Coalesce, NullIf

from campaign.core.columns import person_by_name
from campaign.designs.crew_words import CrewWords
from campaign.designs.kinds import USUAL_CREW_KIND, keys_where, kinds
from campaign.designs.machine import State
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
from campaign.rules.battles.force_value import ForceTotal, force_total, unit_value
from campaign.rules.economy.pilots import FATAL_WOUNDS, Skills
from campaign.rules.jobs import AWAY, Job


def visible_to(member: Membership, *, retired_too: bool = False) -> QuerySet[Army]:
    rows = Army.all_objects if retired_too else Army.objects
    armies = rows.filter(campaign_id=member.campaign_id).select_related("player", "faction")
    return armies if member.is_gm else armies.filter(is_hidden=False)


def played_by(member: Membership) -> QuerySet[Army]:
    """Their own, and those for which they are a deputy."""
    return visible_to(member).filter(Q(player=member.user_id) | Q(pk__in=member.deputy_posts.values("army")))


def commanded_by(member: Membership) -> QuerySet[Army]:
    return visible_to(member) if member.is_gm else played_by(member)


def deputies(army: Army) -> QuerySet[Deputy]:
    return army.deputies.select_related("member__user")


def kept_at(army: Army, site: Site) -> dict[str, int]:
    """How many of each part it has in its stores there, by key."""
    return dict(army.stock.filter(site=site).values_list("key", "count"))


def own_first(member: Membership) -> list[Army]:
    """The armies that pages offer to buy and order for."""
    armies = filter(member.commands, commanded_by(member))
    return sorted(
        armies,
        key=lambda army: (army.player_id != member.user_id, not member.plays(army), bool(army.player_id)),
    )


def shopper(member: Membership, armies: Sequence[Army], *, asked_id: str | None) -> Army | None:
    """The army that was asked for, or else one's own. A GM never spends a player's money by default."""
    asked = [army for army in armies if str(army.pk) == asked_id]
    return next(iter(asked or [a for a in armies if a.player_id is None or member.plays(a)]), None)


def with_readiness(armies: QuerySet[Army]) -> list[Any]:
    """Armies, with counts of their units: `unit_count`, `ready`, `away`, `pilotless`, `damaged` and `out`.

    Each also has its `force_total`, and says in `lacking` whom the pilotless need, such as “pilot or crew”.
    """

    def count(*states: State, **tests: object) -> Count:
        return Count("units", filter=Q(units__fate="", units__state__in=states, **tests))

    at_hand = {"units__job__in": set(Job) - set(AWAY), "units__out_of_action_until": ""}

    def lacking(noun: str) -> Count:
        keys = keys_where(lambda kind: kind.needs_pilot and kind.crew.noun == noun)
        return count(State.READY, **at_hand, units__pilot=None, units__design__kind__in=keys)

    nouns = dict.fromkeys(kind.crew.noun for kind in kinds().values())
    shown = (
        "campaign",
        "name",
        "treasury",
        "is_opposition",
        "is_hidden",
        "faction__name",
        *person_by_name("player"),
    )
    counted: Iterable[Any] = (
        armies.only(*shown)
        .annotate(
            whole=count(State.READY),
            at_hand=count(State.READY, **at_hand),
            **{f"without_{noun}": lacking(noun) for noun in nouns},
            damaged=count(State.DAMAGED),
            out=count(State.DISABLED, State.WRECK),
        )
        .order_by("is_opposition", "pk")
    )
    totals = force_totals(counted)
    for army in counted:
        army.force_total = totals[army.pk]
        without = {noun: getattr(army, f"without_{noun}") for noun in nouns}
        army.pilotless, army.lacking = sum(without.values()), " or ".join(filter(without.get, nouns))
        army.unit_count = army.whole + army.damaged + army.out
        army.ready, army.away = army.at_hand - army.pilotless, army.whole - army.at_hand
    return list(counted)


def force_totals(of_armies: Iterable[Army]) -> dict[int, ForceTotal]:
    """V2, by army id."""
    values: dict[int, list[int | None]] = {army.pk: [] for army in of_armies}
    rows = Unit.objects.filter(army__in=values).values_list(
        "army",
        Coalesce("damaged_bv", "design__own_bv", "design__stated_bv"),
        "state",
        "pilot__gunnery",
        "pilot__piloting",
        "design__fixed_piloting",
    )
    for army_id, without_crew, state, gunnery, piloting, fixed_piloting in rows:
        skills = None if gunnery is None else Skills(gunnery, piloting)
        values[army_id].append(unit_value(without_crew, state, skills, fixed_piloting))
    return {army_id: force_total(each) for army_id, each in values.items()}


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
    held = {
        USUAL_CREW_KIND,
        *Design.objects.filter(campaign=campaign).order_by().values_list("kind", flat=True).distinct(),
    }
    return {key: kind.crew for key, kind in kinds().items() if key in held and kind.needs_pilot}


def has_mixed_forces(campaign: Campaign) -> bool:
    """Whether it has designs of vehicles or troops. If not, its pages leave out their rules."""
    return len(crews_needed(campaign)) > 1


def recruit_noun(campaign: Campaign) -> str:
    """Whom its armies can hire: “pilot”, or “pilot or crew”."""
    return " or ".join(dict.fromkeys(words.noun for words in crews_needed(campaign).values()))


def open_trips(campaign: Campaign) -> QuerySet[Trip]:
    unfinished = [Trip.Status.WAITING, Trip.Status.UNDER_WAY]
    trips = Trip.objects.filter(campaign=campaign, status__in=unfinished)
    return trips.select_related("army", "origin", "destination").only(
        "status",
        "arrives_week",
        "manifest",
        "army__name",
        "army__player",
        "army__is_hidden",
        "origin__name",
        "destination__name",
    )


@dataclass
class Holding:
    """What an army has at one site, or with no site, in transit."""

    site: Site | None
    units: list[Unit] = field(default_factory=list)
    stock: list[Stock] = field(default_factory=list)


def roster(army: Army) -> QuerySet[Unit]:
    """Site by site, and those in transit last. Within a site, lance by lance."""
    rows = army.units.select_related("design", "pilot", "site")
    return rows.order_by(
        F("site_id").asc(nulls_last=True), NullIf("lance", Value("")).asc(nulls_last=True), "pk"
    )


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
