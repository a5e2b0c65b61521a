"""What must hold after every step. Each check reads the raw tables, and yields what it finds wrong."""

import json
import math
from collections import Counter, defaultdict, namedtuple
from contextlib import contextmanager
from functools import cache

from django.apps import apps
from django.db import connection

from auctions.models import Auction, Bidder, Entry, Lot
from auctions.rules.moves import FINED, Action
from auctions.rules.sale import Status
from campaign.designs.condition import Condition
from campaign.designs.machine import Machine
from campaign.designs.sheet import Role, Slot
from campaign.models import (
    Army,
    Battle,
    Campaign,
    Combatant,
    Construction,
    Contract,
    ContractGame,
    Deputy,
    Design,
    DueWork,
    Engagement,
    Event,
    Expense,
    Fielding,
    Kill,
    LedgerEntry,
    Membership,
    Pilot,
    Roll,
    RolledUnit,
    Stock,
    Trip,
    Unit,
)
from campaign.rules.jobs import Job
from workshop.models import Order, Quirk

ONLY_COUNTED = (Event, Roll)  # They are long, and cannot be edited.
Kind = LedgerEntry.Kind
MAY_ADD_HITS = ("file_report", "reopen_report", "correct_condition")
MAY_SPEND_EXPERIENCE = ("train_pilot", "train_with_experience", "grant_experience")
BATTLE_JOBS = {Battle.Status.PLANNED: Job.PICKED, Battle.Status.UNDER_WAY: Job.FIELDED}
TRIP_JOBS = {Trip.Status.WAITING: Job.LEAVING, Trip.Status.UNDER_WAY: Job.TRAVELLING}
ORDER_JOBS = {Order.Status.WAITING: Job.QUEUED, Order.Status.ON_THE_BENCH: Job.AT_FACTORY}
MODELS = [model for app in ("campaign", "auctions", "workshop") for model in apps.all_models[app].values()]


@contextmanager
def noting_writes():
    """Yields a set, which gathers every name quoted in a statement that is not a SELECT."""
    written = set()

    def note(execute, sql, *rest):
        if not sql.startswith("SELECT"):
            written.update(sql.split('"')[1::2])
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield written


@cache
def _row_type(model):
    return namedtuple(model.__name__, [field.column for field in model._meta.fields if not field.generated])


def _read(cursor, model):
    table, row = model._meta.db_table, _row_type(model)
    if model in ONLY_COUNTED:
        return cursor.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
    columns = ", ".join(map(connection.ops.quote_name, row._fields))
    return {each[0]: row._make(each) for each in cursor.execute(f"SELECT {columns} FROM {table}").fetchall()}


class State:
    """Every row of the three apps, by model and id. The ORM would take most of the test's time."""

    def __init__(self, before=None, written=()):
        """After the first, only the tables that were written to are read again."""
        stale = [model for model in MODELS if before is None or model._meta.db_table in written]
        with connection.cursor() as cursor:
            self.tables = (before.tables if before else {}) | {m: _read(cursor, m) for m in stale}
        (self.campaign,) = self[Campaign]
        self.treasuries = Counter({army.id: army.treasury for army in self[Army]})
        self.units = {unit.id: unit for unit in self[Unit] if not unit.fate}
        self.trips = {trip.id: trip for trip in self[Trip] if trip.status in TRIP_JOBS}
        self.orders = [order for order in self[Order] if order.status in Order.OPEN]
        self.fieldings = [f for f in self[Fielding] if not self.get(Combatant, f.combatant_id).has_reported]

    def __getitem__(self, model):
        return self.tables[model].values()

    def get(self, model, pk):
        return self.tables[model].get(pk)


def faults(before, now, step):
    changed = list(_changed_units(before, now))
    yield from books_balance(now)
    yield from every_construction_is_used(now)
    yield from payments_match_their_records(now)
    yield from munitions_are_paid_for_once(now)
    yield from employers_share_only_what_was_paid(now)
    yield from victories_were_paid_for(before, now)
    yield from running_costs_were_paid(before, now)
    yield from bids_reach_the_reserve(now)
    yield from quote_was_kept(before, now, step)
    yield from one_place_and_one_job(now)
    yield from pilots_and_stores_are_in_one_place(now)
    yield from careers_follow_the_reports(before, now, step)
    yield from deputies_serve_a_player(now)
    yield from nothing_is_stuck(now)
    yield from battles_keep_to_their_stage(now)
    yield from damage_comes_only_from_battles(before, changed, step)
    yield from marks_fit_their_sheets(changed)
    yield from summaries_are_true(now, changed)


def _changed_units(before, now):
    """Pairs of a unit's former condition and the unit as it is."""
    for row in now.units.values():
        if (was := before.units.get(row.id)) and (was.damage, was.design_id) != (row.damage, row.design_id):
            yield Condition.from_data(json.loads(was.damage)), Unit.objects.get(pk=row.id)


def books_balance(now):
    balances = Counter()
    may_leave_a_debt = (Kind.FINE, Kind.CORRECTION, Kind.UPKEEP, Kind.SALARIES)
    for entry in sorted(now[LedgerEntry]):
        balances[entry.army_id] += entry.amount
        if entry.balance != balances[entry.army_id]:
            yield f"“{entry.memo}” shows a balance of {entry.balance}, not {balances[entry.army_id]}."
        is_from_a_report = entry.memo.startswith("Munitions loaded for")  # R7
        if (
            max(entry.amount, entry.balance) < 0
            and entry.kind not in may_leave_a_debt
            and not is_from_a_report
        ):
            yield f"“{entry.memo}” left a debt."
    if balances != now.treasuries:
        yield f"The treasuries hold {now.treasuries}, and the ledger says {balances}."


def payments_match_their_records(now):
    """The Fixers and the factory hold the price of what stands. Reversed payments are left out."""
    undone = {entry.reverses_id for entry in now[LedgerEntry] if entry.reverses_id}
    held, on_record = Counter(), Counter({Kind.TRADE: 0, Kind.AUCTION: 0, Kind.FINE: 0, Kind.FACTORY: 0})
    for entry in now[LedgerEntry]:
        held[entry.kind] -= 0 if entry.id in undone else entry.amount
    for entry in (each for each in now[Entry] if each.payment_id not in undone):
        lot = now.get(Lot, entry.lot_id)
        if entry.action == Action.PAY and not lot.is_returned:
            on_record[Kind.AUCTION] += lot.price or 0
        elif entry.action in FINED and lot.status != Status.VOID:
            on_record[Kind.FINE] += entry.amount
    for order in now[Order]:
        if order.status != Order.Status.CANCELLED and order.payment_id not in undone:
            on_record[Kind.FACTORY] += order.total
    for kind, amount in on_record.items():
        if held[kind] != amount:
            yield f"The armies paid {held[kind]} under {kind}, but its records add up to {amount}."


def munitions_are_paid_for_once(now):
    for combatant in now[Combatant]:
        changes = (json.loads(f.munition_changes) for f in now[Fielding] if f.combatant_id == combatant.id)
        bought = sum(each["paid"] for its_own in changes for each in its_own if each["is_bought"])
        payment = now.get(LedgerEntry, combatant.munitions_payment_id)
        if bought != (-payment.amount if payment else 0) or (bought and not combatant.has_reported):
            yield f"A report records {bought} for munitions, and its payment is {payment}."


def employers_share_only_what_was_paid(now):
    """W4. A repair can also use parts that were paid for earlier, so only freight has this ceiling."""
    shared, left = Counter(), Counter({entry.id: -entry.amount for entry in now[LedgerEntry]})
    undone = {entry.reverses_id for entry in now[LedgerEntry] if entry.reverses_id}
    for entry in now[LedgerEntry]:
        left[entry.refunds_id] -= entry.amount
    for expense in now[Expense]:
        pay_id = now.get(Engagement, expense.engagement_id).payment_id
        if expense.label.startswith("Freight"):
            shared[expense.payment_id] += expense.cost
        if pay_id and pay_id not in undone and expense.payment_id in undone:
            reversal = next(each for each in now[LedgerEntry] if each.reverses_id == expense.payment_id)
            if reversal.id > pay_id:
                yield f"“{expense.label}” was shared by an employer, and then reversed."
    if excess := shared - +left:
        yield f"Employers share more freight than was paid: {excess}."


def victories_were_paid_for(before, now):
    """W4, W8: by the results as they stand when the contract is closed. No later result changes its pay."""
    for engagement in now[Engagement]:
        contract, was = now.get(Contract, engagement.contract_id), before.get(Engagement, engagement.id)
        if before.get(Contract, contract.id).closed_week:
            if engagement != was:
                yield f"The pay for {contract.name} changed after it was closed."
        elif contract.closed_week:
            games = (each for each in now[ContractGame] if each.engagement_id == engagement.id)
            fought = (now.get(Combatant, each.combatant_id) for each in games if each.unit_count)
            wins = sum(each.side == now.get(Battle, each.battle_id).winning_side for each in fought)
            lines = json.loads(engagement.paid_lines)
            paid = sum(line["amount"] for line in lines if line["label"].endswith(": won"))
            if paid != wins * contract.victory_bonus:
                yield f"{contract.name} paid {paid} for {wins} victories at {contract.victory_bonus}."


def running_costs_were_paid(before, now):
    """W7: at an advance and at no other time, for what each army had as the week ended."""
    due, paid, rules = Counter(), Counter(), before.campaign
    if now.campaign.week > rules.week:
        for unit in before.units.values():
            due[unit.army_id] += math.ceil(
                (before.get(Design, unit.design_id).tons or 0) * rules.upkeep_per_ton
            )
        for pilot in (each for each in before[Pilot] if each.wounds < 6 and each.retired_week is None):
            due[pilot.army_id] += rules.salary if pilot.salary is None else pilot.salary
    for entry in now[LedgerEntry]:
        if entry.kind in (Kind.UPKEEP, Kind.SALARIES) and not before.get(LedgerEntry, entry.id):
            paid[entry.army_id] -= entry.amount
    due = Counter({army: amount for army, amount in due.items() if not now.get(Army, army).is_opposition})
    if paid != due:
        yield f"The running costs came to {paid}, not {due}."


def bids_reach_the_reserve(now):
    """F12. After a fine, the lot falls to a lower bid with no minimum."""
    fined = {entry.lot_id for entry in now[Entry] if entry.action in FINED}
    for lot in (each for each in now[Lot] if each.price is not None and each.id not in fined):
        percent = now.get(Auction, lot.auction_id).reserve_percent
        if percent and lot.price * 100 < lot.normal_cost * lot.count * percent:
            yield f"{lot.vehicle} went for {lot.price}, under the reserve."


def quote_was_kept(before, now, step):
    gained = now.treasuries.total() - before.treasuries.total()
    if step.gain not in (None, gained):
        yield f"The treasuries gained {gained}, and the quote said {step.gain}."


def _claims(now):
    """By unit: the job, site and army that each battle, trip and order believes it to have."""
    claims = defaultdict(list)
    for fielding in now.fieldings:
        combatant = now.get(Combatant, fielding.combatant_id)
        battle = now.get(Battle, combatant.battle_id)
        claims[fielding.unit_id].append((BATTLE_JOBS.get(battle.status), battle.site_id, combatant.army_id))
    for order in now.orders:
        if order.kind == Order.Kind.FACTORY_REFIT:
            claims[order.unit_id].append((ORDER_JOBS[order.status], order.site_id, order.army_id))
    for unit in now[Unit]:
        if trip := now.trips.get(unit.trip_id):
            job = TRIP_JOBS[trip.status]
            claims[unit.id].append((job, trip.origin_id if job is Job.LEAVING else None, trip.army_id))
    return claims


def one_place_and_one_job(now):
    claims = _claims(now)
    for unit in now.units.values():
        own = [] if (unit.job, unit.trip_id) == (Job.NONE, None) else [(unit.job, unit.site_id, unit.army_id)]
        if (claimed := claims.pop(unit.id, [])) != own:
            yield f"{unit.name} has {own}, and is claimed for {claimed}."
        if unit.out_of_action_until and unit.job in BATTLE_JOBS.values():
            yield f"{unit.name} is out of action, and in a battle."
    if claims:
        yield f"Units that have left play are claimed for {claims}."
    in_pieces = {order.unit_id for order in now.orders if order.kind == Order.Kind.FIELD_REFIT}
    if in_pieces != {unit.id for unit in now.units.values() if unit.out_of_action_until}:
        yield "The units out of action are not those with an unfinished field refit."


def pilots_and_stores_are_in_one_place(now):
    for unit in now.units.values():
        if (pilot := now.get(Pilot, unit.pilot_id)) and (pilot.wounds >= 6 or _place(pilot) != _place(unit)):
            yield f"{pilot} cannot be the pilot of {unit}."
    if ended := {row.trip_id for row in (*now[Pilot], *now[Stock])} - {None, *now.trips}:
        yield f"Pilots or stores are still on trips that have ended: {ended}."


def careers_follow_the_reports(before, now, step):
    filed = [f for f in now[Fielding] if f.pilot_id and now.get(Combatant, f.combatant_id).has_reported]
    reported = Counter((f.id, f.pilot_id, victim) for f in filed for victim in json.loads(f.victims))
    if reported != Counter((kill.fielding_id, kill.pilot_id, kill.victim) for kill in now[Kill]):
        yield "The kills on record are not those of the reports that are filed."
    if any(fielding.experience for fielding in now.fieldings):
        yield "A report that is not filed has given experience."
    if step.move.name not in MAY_SPEND_EXPERIENCE and _experience_spent(before) != _experience_spent(now):
        yield "Experience has come or gone without a report."


def _experience_spent(state):
    return sum(each.experience for each in state[Fielding]) - sum(each.experience for each in state[Pilot])


def deputies_serve_a_player(now):
    for deputy in now[Deputy]:
        if now.get(Army, deputy.army_id).player_id in (None, now.get(Membership, deputy.member_id).user_id):
            yield f"{deputy} is a deputy of nobody, or of themselves."


def _place(row):
    return row.army_id, row.site_id, row.trip_id


def nothing_is_stuck(now):
    week = now.campaign.week
    yield from (f"{trip} should have arrived." for trip in now.trips.values() if trip.arrives_week <= week)
    yield from (f"{order} should be done." for order in now.orders if (order.due_week or week + 1) <= week)
    waiting = {bidder.auction_id for bidder in now[Bidder] if bidder.is_awaited}
    waiting |= {lot.auction_id for lot in now[Lot] if lot.status == Status.AWAITING_COST}
    watched = {work.subject for work in now[DueWork] if work.kind == Auction.DUE_KIND}
    for auction in now[Auction]:
        if (auction.stage in Auction.OPEN) != (auction.id in waiting):
            yield f"{auction.name} is open and waits for nobody, or is over and still waits."
        if auction.deadline and auction.id not in watched:
            yield f"The scheduler does not know the deadline of {auction.name}."


def battles_keep_to_their_stage(now):
    """V4, W8."""
    for rolled in now[RolledUnit]:
        if now.get(Battle, now.get(Combatant, rolled.combatant_id).battle_id).status != Battle.Status.PLANNED:
            yield f"{rolled} still waits for a battle that has started or been called off."
    for battle in now[Battle]:
        has_result = bool(battle.is_draw or battle.winning_side)
        if has_result != bool(battle.decided_week) or (has_result and battle.status != Battle.Status.OVER):
            yield f"{battle} has a result before it is over, or in no week."


def damage_comes_only_from_battles(before, changed, step):
    """K3. An engine slot in a lost side torso is a real hit, whatever the kinks did to it (R5)."""
    kinks = {fielding.unit_id: json.loads(fielding.temporary_hits) for fielding in before.fieldings}
    for was, unit in changed:
        machine, hits = unit.machine, unit.condition.hits
        if len(hits) > len(was.hits) and step.move.name not in MAY_ADD_HITS:
            yield f"{unit} has gained hits."
        if (
            machine.troopers_lost > Machine(machine.sheet, was).troopers_lost
            and step.move.name not in MAY_ADD_HITS
        ):
            yield f"{unit} has lost troopers."
        for slot in (hits - was.hits).intersection(map(Slot.parse, kinks.get(unit.pk, ()))):
            is_engine = machine.sheet.by_slot[slot].role is Role.ENGINE
            if not is_engine or machine.is_attached(machine.sheet.section(slot.section)):
                yield f"The kinks hit on {slot} of {unit} has become damage."


def summaries_are_true(now, changed):
    """The columns that lists read in place of a unit's sheet, quirk and bills."""
    for _, unit in changed:
        machine, facts = unit.machine, ("state", "awaits_rolls", "is_unarmed")
        if wrong := [fact for fact in facts if getattr(unit, fact) != getattr(machine, fact)]:
            yield f"{unit} disagrees with its sheet on {wrong}."
    kinked = {quirk.unit_id for quirk in now[Quirk] if not quirk.is_worked_out}
    for unit in now.units.values():
        if bool(unit.quirk) != (unit.id in kinked):
            yield f"{unit.name} disagrees with the workshop on its quirk."
        if unit.paid + unit.fitted < 0:
            yield f"Less than nothing was paid for {unit.name}."


def every_construction_is_used(now):
    for pk in now.tables[Construction].keys() - {design.construction_id for design in now[Design]}:
        yield f"Construction {pk} was left behind."


def marks_fit_their_sheets(changed):
    for _, unit in changed:
        machine = unit.machine
        if slots := (unit.condition.hits | unit.condition.absent) - machine.sheet.by_slot.keys():
            yield f"{unit} has marks on slots that its design lacks: {slots}."
        if machine.is_wiped_out:
            yield f"{unit} has nobody left, and is still in play."
        if unit.condition.with_hits_from_effects(machine.sheet) != unit.condition:
            yield f"{unit} has a hit that its effects do not show, or the reverse."
        if not unit.condition.sections.keys() <= {section.code for section in machine.sheet.sections}:
            yield f"{unit} has marks on a section that its design lacks."
        if unit.condition.munitions != machine.sheet.munitions:
            yield f"{unit} has munitions that are its design's own, or in no bin."
        if any(
            fired > machine.sheet.by_slot[slot].shots for slot, fired in unit.condition.shots_fired.items()
        ):
            yield f"{unit} has fired more shots than a bin holds."
