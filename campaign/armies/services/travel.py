"""Trips between sites (W2)."""

from collections.abc import Sequence

from django.db.models import QuerySet

from campaign.armies.selectors.travel import Leg, Shipment, plan_legs, quote_legs
from campaign.armies.services import stores, units
from campaign.core import ledger
from campaign.core.boundary import Act
from campaign.core.commands import command, player_of
from campaign.core.prepared import prepared
from campaign.market.services import expenses
from campaign.models import Army, Campaign, LedgerEntry, Pilot, Site, Stock, Trip, Unit
from campaign.rules.inputs import Seal
from campaign.rules.jobs import Job
from campaign.rules.refusal import Refusal
from campaign.rules.topics import Topic


@command(player_of("army"))
def ship(
    act: Act, *, army: Army, origin: Site, destination: Site, load: Shipment, agreed: Seal
) -> list[Trip]:
    legs = plan_legs(act.campaign, army=army, origin=origin, destination=destination, load=load)
    quote = quote_legs(act.campaign, legs, destination=destination)
    memo = f"Freight from {origin} to {destination}"
    payment = ledger.charge(act, army, quote, agreed=agreed, kind=ledger.Kind.FREIGHT, memo=memo)
    trips = []
    for leg in legs:
        trips.append(trip := _book(act, army, origin, destination, leg, payment))
        if leg.leaves_week == act.campaign.week:
            _depart(act, trip)
        else:
            act.log(f"{trip} will leave {origin} for {destination} when the week advances.", army=army)
    return trips


@command(player_of("trip.army"))
def cancel(act: Act, *, trip: Trip) -> None:
    army = trip.army
    if trip.status != Trip.Status.WAITING:
        raise Refusal("You can only cancel a trip that is still waiting to leave.")
    ledger.refund(act, army, trip.payment, trip.freight, memo=f"Refund for the trip to {trip.destination}")
    _unload(act, [trip], trip.origin, Trip.Status.CANCELLED)
    act.log(f"{army} cancelled the trip of {trip} to {trip.destination}.", army=army)


def land_arrivals(act: Act) -> None:
    _arrive(act, _arriving(act.campaign, act.campaign.week))


def start_waiting_trips(act: Act) -> None:
    for trip in _waiting(act.campaign):
        _depart(act, trip)


@prepared
def _arriving(campaign: Campaign, week: int) -> QuerySet[Trip]:
    return _trips(campaign).filter(status=Trip.Status.UNDER_WAY, arrives_week__lte=week)


@prepared
def _waiting(campaign: Campaign) -> QuerySet[Trip]:
    return _trips(campaign).filter(status=Trip.Status.WAITING)


def _trips(campaign: Campaign) -> QuerySet[Trip]:
    return Trip.objects.filter(campaign=campaign).select_related("army", "origin", "destination")


def _book(
    act: Act, army: Army, origin: Site, destination: Site, leg: Leg, payment: LedgerEntry | None
) -> Trip:
    trip = Trip.objects.create(
        campaign=act.campaign,
        army=army,
        origin=origin,
        destination=destination,
        arrives_week=leg.arrives_week,
        freight=sum(line.amount for line in leg.lines),
        payment=payment,
        manifest=str(leg.load),
    )
    for unit in leg.load.units:
        unit.trip = trip
        units.set_job(unit, Job.LEAVING, until_week=trip.arrives_week)
    riders = [unit.pilot_id for unit in leg.load.units] + [pilot.pk for pilot in leg.load.pilots]
    Pilot.objects.filter(pk__in=riders).update(trip=trip)
    for pile, count in leg.load.stock.items():
        stores.add(act, army, trip, pile.part, count, paid=stores.take(army, origin, pile.part, count))
    return trip


def _depart(act: Act, trip: Trip) -> None:
    for unit in trip.units.select_related("army", "design"):
        units.lapse_unrolled_hits(act, unit)
        units.note_use(unit, "shipped")
    trip.units.update(site=None, job=Job.TRAVELLING)
    trip.pilots.update(site=None)
    trip.status = Trip.Status.UNDER_WAY
    trip.save(update_fields=["status"])
    expenses.note_freight(act, trip)
    if trip.arrives_week > act.campaign.week:
        act.log(
            f"{trip} left {trip.origin} for {trip.destination}, arriving in week {trip.arrives_week}.",
            army=trip.army,
        )
        act.mention(trip.units.all())
    else:
        units.come_to_rest(act, _arrive(act, [trip]))


def _arrive(act: Act, trips: Sequence[Trip]) -> list[Unit]:
    carried: dict[Trip, list[Unit]] = {}
    for site in dict.fromkeys(trip.destination for trip in trips):
        landing = [trip for trip in trips if trip.destination == site]
        if site.is_outreach:
            Unit.objects.filter(trip__in=landing).update(no_recovery=False)  # R1
        carried |= _unload(act, landing, site, Trip.Status.ARRIVED)
    for trip in trips:
        act.log(f"{trip} arrived at {trip.destination}.", army=trip.army, topic=Topic.ARRIVAL)
        act.mention(carried[trip])
    return [unit for trip in trips for unit in carried[trip]]


def _unload(act: Act, trips: Sequence[Trip], site: Site, status: Trip.Status) -> dict[Trip, list[Unit]]:
    """Returns the units that each trip carried."""
    aboard = list(Unit.objects.filter(trip__in=trips).select_related("army", "design"))
    carried = {trip: [unit for unit in aboard if unit.trip_id == trip.pk] for trip in trips}
    for unit in aboard:
        unit.site, unit.trip = site, None
        units.set_job(unit, Job.NONE)
    Pilot.objects.filter(trip__in=trips).update(site=site, trip=None)
    for pile in Stock.objects.filter(trip__in=trips).select_related("army"):
        stores.add(act, pile.army, site, pile.part, pile.count, paid=pile.paid)
        pile.delete()
    Trip.objects.filter(pk__in=[trip.pk for trip in trips]).update(status=status)
    for trip in trips:
        trip.status = status
    return carried
