"""Trips between sites (W2)."""

from django.db.models import QuerySet

from campaign.armies.selectors.travel import Leg, Shipment, plan_legs, quote_legs
from campaign.armies.services import stores, units
from campaign.core import ledger
from campaign.core.boundary import Act
from campaign.core.commands import command, player_of
from campaign.market.services import expenses
from campaign.models import Army, LedgerEntry, Pilot, Site, Trip, Unit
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
            act.log(f"{trip} will leave {origin} for {destination} at the next advance.", army=army)
    return trips


@command(player_of("trip.army"))
def cancel(act: Act, *, trip: Trip) -> None:
    army = trip.army
    if trip.status != Trip.Status.WAITING:
        raise Refusal("Only a trip that has not left can be cancelled.")
    ledger.refund(act, army, trip.payment, trip.freight, memo=f"Refund for the trip to {trip.destination}")
    _unload(act, trip, trip.origin, Trip.Status.CANCELLED)
    act.log(f"{army} cancelled the trip of {trip} to {trip.destination}.", army=army)


def land_arrivals(act: Act) -> None:
    for trip in _trips(act, Trip.Status.UNDER_WAY).filter(arrives_week__lte=act.campaign.week):
        _arrive(act, trip)


def start_waiting_trips(act: Act) -> None:
    for trip in _trips(act, Trip.Status.WAITING):
        _depart(act, trip)


def _trips(act: Act, status: Trip.Status) -> QuerySet[Trip]:
    return Trip.objects.filter(campaign=act.campaign, status=status).select_related(
        "army", "origin", "destination"
    )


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
            f"{trip} left {trip.origin} for {trip.destination}, due in week {trip.arrives_week}.",
            army=trip.army,
        )
        act.mention(trip.units.all())
    else:
        units.come_to_rest(act, _arrive(act, trip))


def _arrive(act: Act, trip: Trip) -> list[Unit]:
    if trip.destination.is_outreach:
        trip.units.update(no_recovery=False)  # R1
    arrived = _unload(act, trip, trip.destination, Trip.Status.ARRIVED)
    act.log(f"{trip} arrived at {trip.destination}.", army=trip.army, topic=Topic.ARRIVAL)
    act.mention(arrived)
    return arrived


def _unload(act: Act, trip: Trip, site: Site, status: Trip.Status) -> list[Unit]:
    carried = list(trip.units.select_related("army", "design"))
    for unit in carried:
        unit.site, unit.trip = site, None
        units.set_job(unit, Job.NONE)
    trip.pilots.update(site=site, trip=None)
    for pile in trip.cargo.all():
        stores.add(act, trip.army, site, pile.part, pile.count, paid=pile.paid)
    trip.cargo.all().delete()
    trip.status = status
    trip.save(update_fields=["status"])
    return carried
