"""What has been retired, and whether an army, a site, a faction or a pilot can be."""

from collections.abc import Iterator

from django.db.models import Q
from django.urls import reverse

from campaign.armies.selectors import armies
from campaign.core import registry
from campaign.core.registry import Obstacle
from campaign.models import (
    Army,
    Battle,
    Campaign,
    Contract,
    Deputy,
    Engagement,
    Event,
    Faction,
    ForceValue,
    Insignia,
    Invitation,
    LedgerEntry,
    Membership,
    Mention,
    Notice,
    Pilot,
    Site,
    Stock,
    Trade,
    Unit,
)
from campaign.models.armies import MAX_ARMIES
from campaign.rules.economy.pilots import FATAL_WOUNDS
from campaign.rules.jobs import Job
from campaign.rules.words import counted
from campaign.transfer.selectors.campaign_tables import every_table, links

Removable = Army | Faction | Pilot | Site


def retired(member: Membership) -> list[Removable]:
    """The pilots of a retired army are left out, since they can come back only after it."""
    campaign, visible = member.campaign, armies.visible_to(member, retired_too=True)
    pilots = Pilot.all_objects.filter(army__in=visible.filter(retired_week=None)).select_related("army")
    return [
        *visible.exclude(retired_week=None),
        *pilots.exclude(retired_week=None),
        *Site.all_objects.filter(campaign=campaign).exclude(retired_week=None),
        *Faction.all_objects.filter(campaign=campaign).exclude(retired_week=None),
    ]


def units_retired_with(army: Army) -> list[Unit]:
    return list(Unit.all_objects.filter(army=army, fate=Unit.RETIRED_WITH_ARMY).select_related("site"))


def has_history(row: Removable) -> bool:
    """Whether any table points to it, other than with what merely being entered leaves behind."""
    ignored = [
        Event,
        Mention,
        ForceValue,
        Deputy,
        Insignia,
        Invitation,
        Notice,
        *([Unit] if isinstance(row, Pilot) else []),
    ]
    from_the_gm = Q(kind__in=[LedgerEntry.Kind.GRANT, LedgerEntry.Kind.CORRECTION])
    return any(
        table._base_manager.filter(**{column: row})
        .exclude(from_the_gm if table is LedgerEntry else Q())
        .exists()
        for table in every_table()
        if table not in ignored
        for column in links(table, to=type(row))
    )


def obstacles_to_removal(row: Removable) -> list[Obstacle]:
    match row:
        case Army():
            own = _for_army(row)
        case Site():
            own = _for_site(row)
        case Faction():
            own = _for_faction(row)
        case Pilot():
            own = _for_pilot(row)
    return [*registry.obstacles_to(row), *own]


def _for_army(army: Army) -> Iterator[Obstacle]:
    yield from _unfinished_battles(Q(combatants__army=army))
    yield from _open_trades(Q(proposer=army) | Q(partner=army))
    yield from _open_trips(army.campaign, Q(army=army))
    for held in Engagement.objects.filter(army=army, contract__closed_week=None).select_related("contract"):
        way_out = "Close and pay it first." if held.games.exists() else "Give it up first."
        yield Obstacle(
            f"{army} holds the contract {held.contract}. {way_out}", held.contract.get_absolute_url()
        )


def _for_site(site: Site) -> Iterator[Obstacle]:
    if site.is_outreach:
        yield Obstacle(f"Every campaign needs {site}, for its factory and its market. You can rename it.")
        return
    yield from _unfinished_battles(Q(site=site))
    yield from _open_trades(Q(site=site))
    yield from _open_trips(site.campaign, Q(origin=site) | Q(destination=site))
    for contract in Contract.objects.filter(site=site, closed_week=None):
        yield Obstacle(f"The contract {contract} is open there. Close it first.", contract.get_absolute_url())
    here = (Unit.objects.all(), Pilot.objects.filter(wounds__lt=FATAL_WOUNDS), Stock.objects.all())
    owners = {army_id for rows in here for army_id in rows.filter(site=site).values_list("army", flat=True)}
    for army in Army.objects.filter(pk__in=owners):
        ship = reverse("campaign:ship", args=[site.campaign_id, army.pk, site.pk])
        yield Obstacle(f"{army} has units, pilots or stores at {site}. Ship them elsewhere.", ship)


def _for_faction(faction: Faction) -> Iterator[Obstacle]:
    for army in faction.armies.all():
        settings = reverse("campaign:edit_army", args=[faction.campaign_id, army.pk])
        yield Obstacle(f"{army} belongs to {faction}. Give it another faction, or none.", settings)
    if count := faction.designs.count():
        text = f"{faction} has {counted(count, 'design')}. Remove each one, or give it another faction."
        yield Obstacle(text, faction.get_absolute_url())


def _for_pilot(pilot: Pilot) -> Iterator[Obstacle]:
    if pilot.trip:
        text = f"{pilot} is on a trip to {pilot.trip.destination}. Wait until they arrive."
        yield Obstacle(text, pilot.army.get_absolute_url())
    yield from _unfinished_battles(
        Q(combatants__fieldings__unit__pilot=pilot, combatants__fieldings__unit__job=Job.FIELDED)
    )


def _unfinished_battles(which: Q) -> Iterator[Obstacle]:
    battles = Battle.objects.filter(which, is_closed=False).exclude(status=Battle.Status.CALLED_OFF)
    for battle in battles.distinct():
        if battle.is_planned:
            text = f"The battle {battle} is planned. Play it or call it off first."
        elif battle.is_under_way:
            text = f"The battle {battle} is under way. File its reports first."
        else:
            text = f"The salvage from {battle} has not been shared out. Close the battle first."
        yield Obstacle(text, battle.get_absolute_url())


def _open_trades(which: Q) -> Iterator[Obstacle]:
    for trade in Trade.objects.filter(which, status__in=Trade.OPEN).select_related("proposer", "partner"):
        yield Obstacle(f"The {trade} is still open. Finish it or withdraw it.", trade.get_absolute_url())


def _open_trips(campaign: Campaign, which: Q) -> Iterator[Obstacle]:
    for trip in armies.open_trips(campaign).filter(which):
        way_out = "Cancel the trip, or wait" if trip.status == trip.Status.WAITING else "Wait"
        text = (
            f"{trip.army} is shipping {trip} to {trip.destination}. {way_out} until week {trip.arrives_week}."
        )
        yield Obstacle(text, trip.army.get_absolute_url())


def why_it_cannot_return(row: Removable) -> str | None:
    if not isinstance(row, Army):
        return None
    if Army.objects.filter(campaign=row.campaign_id).count() >= MAX_ARMIES:
        return f"A campaign can have at most {MAX_ARMIES} armies. Retire another first."
    if row.faction and row.faction.is_retired:
        return f"{row} belongs to {row.faction}, which is retired. Bring that faction back first."
    kept: list[Unit | Stock | Pilot] = [
        *units_retired_with(row),
        *row.stock.select_related("site"),
        *Pilot.all_objects.filter(army=row).select_related("site"),
    ]
    for thing in kept:
        if thing.site and thing.site.is_retired:
            return f"{row} left {thing} at {thing.site}, which is retired. Bring that site back first."
    return None


def retired_from(battle: Battle) -> Army | Site | None:
    """A closed battle stays closed while its site or one of its armies is retired."""
    if battle.site.is_retired:
        return battle.site
    return Army.all_objects.filter(combats__battle=battle).exclude(retired_week=None).first()
