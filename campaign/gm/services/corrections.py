"""The GM putting things right. Each correction gives a reason, which goes in the log."""

from campaign.armies.selectors.travel import Shipment
from campaign.armies.services import stores, units
from campaign.core import ledger
from campaign.core.boundary import Act
from campaign.core.commands import GM, command
from campaign.designs.condition import Condition
from campaign.designs.sheet import Part
from campaign.gm.selectors import corrections
from campaign.market.services.buying import PartCount, UnitCount
from campaign.models import Army, Design, LedgerEntry, Pilot, Site, Trip, Unit
from campaign.rules.battles.damage import as_corrected, require_on_sheet, sections_that_differ
from campaign.rules.economy.pilots import Wounds
from campaign.rules.inputs import Key, Parsed, Reason
from campaign.rules.jobs import Job
from campaign.rules.refusal import Refusal, RefusalCode
from campaign.rules.words import counted, listed


def told(change: str, reason: str) -> str:
    return f"Correction: {change}. Reason: {reason}"


@command(GM)
def reverse_entry(act: Act, *, entry: LedgerEntry, reason: Reason) -> None:
    """Only the money goes back, on both sides of a trade. It may leave a debt."""
    if why_not := corrections.why_not_reversible(entry):
        raise Refusal(why_not)
    memo, effects = f"Reversed “{entry.memo}”: {reason}", []
    for side in entry.both_sides:
        ledger.post(act, side.army, -side.amount, kind=ledger.Kind.CORRECTION, memo=memo, reverses=side)
        verb = "gets" if side.amount < 0 else "gives"
        effects.append(f"{side.army} {verb} {act.campaign.money(abs(side.amount))} back")
    change = f"“{entry.memo}” of week {entry.week} was reversed, so {listed(effects)}"
    act.log(told(change, reason), army=entry.army)
    act.mention(side.army for side in entry.both_sides)


@command(GM)
def set_condition(act: Act, *, unit: Unit, marked: Parsed[Condition], reason: Reason) -> None:
    if why_not := corrections.why_condition_is_fixed(unit):
        raise Refusal(why_not)
    require_on_sheet(unit.machine, marked)
    before, was = unit.machine, unit.state
    units.set_condition(unit, as_corrected(before, marked))
    if unit.machine.is_wiped_out:
        raise Refusal(
            f"That would leave {unit} with no troopers. To take it out of play, remove it from its army."
        )
    changed = [section.name.lower() for section in sections_that_differ(before, unit.machine)]
    if not changed:
        raise Refusal(f"Nothing was changed on the sheet of {unit}. Change at least one value.")
    state = f", and it went from {was} to {unit.state}" if was != unit.state else ""
    act.log(told(f"the damage to {unit} was changed ({listed(changed)}){state}", reason), unit=unit)
    units.come_to_rest(act, [unit])


@command(GM)
def set_place(act: Act, *, unit: Unit, site: Site, reason: Reason) -> None:
    """This is no trip: it is free and instant, and forfeits no roll. The pilot comes along."""
    if why_not := corrections.why_place_is_fixed(unit):
        raise Refusal(why_not)
    if unit.site == site:
        raise Refusal(f"{unit} is already at {site}. Choose another site.")
    trip = unit.trip
    was = f"on the way to {trip.destination}" if trip else f"at {unit.site}"
    unit.site, unit.trip = site, None
    units.set_job(unit, Job.NONE)
    Pilot.objects.filter(pk=unit.pilot_id or 0).update(site=site, trip=None)
    if site.is_outreach:  # R1
        unit.no_recovery = False
        unit.save(update_fields=["no_recovery"])
    if trip:
        _rewrite_manifest(trip)
    act.log(told(f"{unit} was {was}, and is now at {site}", reason), unit=unit)
    units.come_to_rest(act, [unit])


def _rewrite_manifest(trip: Trip) -> None:
    cargo = {pile: pile.count for pile in trip.cargo.all()}
    if left := Shipment(list(trip.units.all()), list(trip.pilots.filter(unit=None)), cargo):
        trip.manifest = str(left)
    else:
        trip.status = Trip.Status.CANCELLED
    trip.save(update_fields=["manifest", "status"])


@command(GM)
def grant_units(
    act: Act, *, army: Army, design: Design, site: Site, count: UnitCount, reason: Reason
) -> list[Unit]:
    """W5: each counts as had for its cost."""
    granted = [
        units.commission(act, army, design, site=site, origin=Unit.Origin.GRANTED, paid=design.cost or 0)
        for _ in range(count)
    ]
    act.log(told(f"{army} was granted {listed(granted)} at {site}", reason), army=army)
    act.mention(granted)
    return granted


@command(GM)
def remove_unit(act: Act, *, unit: Unit, reason: Reason) -> None:
    if why_not := corrections.why_not_removable(unit):
        raise Refusal(why_not)
    units.decommission(act, unit, fate="removed by the GM")
    act.log(told(f"{unit} was removed from {unit.army}", reason), unit=unit)


@command(GM)
def grant_parts(act: Act, *, army: Army, site: Site, part: Key, count: PartCount, reason: Reason) -> None:
    known = _known_part(army, site, part)
    stores.add(act, army, site, known, count)
    act.log(told(f"{army} was granted {count:,} × {known.name} at {site}", reason), army=army)


@command(GM)
def remove_parts(act: Act, *, army: Army, site: Site, part: Key, count: PartCount, reason: Reason) -> None:
    known = _known_part(army, site, part)
    stores.take(army, site, known, count)
    act.log(told(f"{army} lost {count:,} × {known.name} from its stores at {site}", reason), army=army)


def _known_part(army: Army, site: Site, key: str) -> Part:
    if part := corrections.parts_to_correct(army, site).get(key):
        return part
    raise Refusal("That part is not known in this campaign.", RefusalCode.NOT_FOUND, "part")


@command(GM)
def set_wounds(act: Act, *, pilot: Pilot, wounds: Wounds, reason: Reason) -> None:
    """This can kill a pilot, or bring back one who was reported dead."""
    seat = Unit.objects.filter(pilot=pilot)
    if seat.filter(job=Job.FIELDED).exists():
        raise Refusal(f"{pilot} is in a battle. Put the wounds in its report, or correct them after it.")
    if wounds == pilot.wounds:
        raise Refusal(f"{pilot} already has {counted(wounds, 'wound')}. Choose another number.")
    was, pilot.wounds = pilot.wounds, wounds
    pilot.save(update_fields=["wounds"])
    change = (
        f"{pilot} has {counted(wounds, 'wound')} instead of {was}{', and is dead' if pilot.is_dead else ''}"
    )
    act.log(told(change, reason), army=pilot.army, unit=seat.first())
    act.mention([pilot])
    if pilot.is_dead:
        seat.update(pilot=None)
