from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine

from auctions.models import Auction
from auctions.rules.clock import Clock
from auctions.services import opening, rulings, timeouts
from campaign.armies.services import armies
from campaign.core.task_queues import TaskQueue
from campaign.home.selectors import waiting
from campaign.models import Campaign, DueWork, Event
from campaign.rules.refusal import Refusal
from campaign.tasks import tick
from tests.support.campaigns.auction import KRAITS, ROMMEL, Room, plan_battle, price
from tests.support.pages.visitor import words

BERLIN, HOUR = ZoneInfo("Europe/Berlin"), timedelta(hours=1)
NOON = datetime(2026, 6, 1, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("quiet", "hours", "start", "end"),
    [
        (("22:00", "08:00"), 2, "06-01 12:00", "06-01 14:00"),
        (("22:00", "08:00"), 2, "06-01 20:00", "06-01 22:00"),
        (("22:00", "08:00"), 2, "06-01 21:00", "06-02 09:00"),
        (("22:00", "08:00"), 2, "06-01 23:00", "06-02 10:00"),
        (("22:00", "08:00"), 2, "06-02 03:00", "06-02 10:00"),
        (("22:00", "08:00"), 48, "06-01 08:00", "06-04 14:00"),
        (("00:00", "06:00"), 2, "06-01 23:00", "06-02 07:00"),
        # The clocks go forward on 29 March at 02:00, and back on 25 October at 03:00.
        (("22:00", "08:00"), 2, "03-28 21:00", "03-29 09:00"),
        (("22:00", "08:00"), 2, "10-24 21:00", "10-25 09:00"),
        (("12:00", "13:00"), 4, "03-29 00:00", "03-29 05:00"),
        (("12:00", "13:00"), 4, "10-25 00:00", "10-25 03:00"),
        (("02:30", "03:00"), 4, "03-29 00:00", "03-29 05:00"),
    ],
)
def test_the_clock_stands_still_in_quiet_hours(quiet, hours, start, end):
    start, end = (datetime.fromisoformat(f"2026-{moment}").replace(tzinfo=BERLIN) for moment in (start, end))
    assert Clock(hours * HOUR, *map(time.fromisoformat, quiet)).deadline(start, BERLIN) == end.astimezone(UTC)


@pytest.fixture
def timed(marines):
    """A turn is an hour, and it stays noon until a test says otherwise."""
    with time_machine.travel(NOON, tick=False) as traveller:
        marines.house_rules(turn_limit=HOUR)
        price(marines, Rommel=9)
        marines.wait = traveller.shift
        yield marines


@pytest.fixture
def room(timed, loaded_dice):
    return Room.open(timed, loaded_dice, ROMMEL, KRAITS)


def turn(game):
    return [item for item in waiting.everything(game.campaign) if "/fixers/" in item.url and item.army]


def test_when_time_runs_out_a_bidder_passes_and_a_winner_pays(timed, room):
    room.play("Ravens 5").run_out().run_out()
    assert room.record() == ["Ravens bid 5", "Wolves passed", "Ravens paid 5"]
    assert Event.objects.filter(text__contains="time ran out for", actor=None).count() == 2
    assert "Wolves passed Out of time" in timed.visitor(timed.bob).read("auctions:room", room.auction)


def test_a_winner_that_has_spent_its_money_is_fined_when_time_runs_out(timed, room):
    room.play("Ravens 30", "Wolves pass")
    timed.by_gm(armies.spend, army=timed.ravens, amount=20, reason="infantry")
    assert (room.run_out().statuses[0], timed.funds()) == ("unsold", 5)


def test_a_maximum_that_waited_for_a_cost_bids_when_time_runs_out(timed, loaded_dice):
    room = Room.open(timed, loaded_dice, KRAITS, ROMMEL).leave(timed.ravens, 9)
    assert room.run_out().record() == ["Ravens bid 1"]


def test_each_turn_has_its_own_time_and_nothing_else_extends_it(timed, room):
    before = turn(timed)
    timed.wait(HOUR / 2)
    price(timed, Krait=2)
    room.leave(timed.wolves, None, 3)
    timeouts.sweep(timed.pk, room.auction.pk)
    assert (turn(timed), before[0].deadline) == (before, NOON + HOUR)
    assert room.play("Ravens 5").deadline == DueWork.objects.get().due_at == NOON + 1.5 * HOUR


def test_after_downtime_one_turn_is_lost_and_not_all(timed, room):
    timed.wait(100 * HOUR)
    tick(TaskQueue.TURNS)
    tick(TaskQueue.TURNS)
    assert (room.record(), room.deadline) == (["Ravens passed"], NOON + 101 * HOUR)


@pytest.mark.parametrize("jump", [HOUR * 24 * 365, HOUR])
def test_a_turn_begun_while_the_clock_was_ahead_is_timed_again(timed, room, jump):
    timed.wait(jump)
    tick(TaskQueue.TURNS)
    timed.wait(-jump)
    tick(TaskQueue.TURNS)
    assert room.deadline == DueWork.objects.get().due_at == NOON + HOUR
    assert room.record() == ["Ravens passed"]


def test_quiet_hours_are_not_mistaken_for_a_wrong_clock(timed, loaded_dice):
    timed.house_rules(quiet_from=time(12, 30), quiet_until=time(20))
    room = Room.open(timed, loaded_dice, ROMMEL, KRAITS)
    timed.wait(HOUR / 4)
    tick(TaskQueue.TURNS)
    assert room.deadline == NOON + 8.5 * HOUR


def test_a_late_move_does_not_count_even_before_the_sweep(timed, room):
    timed.wait(HOUR)
    late = {"army": timed.ravens, "turn_number": room.turn_number, "move": "bid", "amount": "5"}
    page = words(timed.visitor(timed.alice).post("auctions:move", room.auction, **late))
    assert ("Time ran out before" in page, "Wolves’ turn" in page) == (True, True)
    tick(TaskQueue.TURNS)
    assert room.record() == ["Ravens passed"]


def test_late_orders_do_not_save_the_turn(timed, room):
    timed.wait(HOUR)
    assert room.leave(timed.ravens, 20).record() == ["Ravens passed"]


def test_f4_a_missed_call_is_odd(timed, loaded_dice):
    room = Room.open(timed, loaded_dice, ROMMEL, KRAITS, call=False)
    loaded_dice((4,))
    assert room.run_out().order == ["Wolves", "Ravens"]


def test_f4_a_missed_roll_is_made_by_the_server_and_a_tie_gets_its_own_time(timed, loaded_dice):
    timed.house_rules(typed_dice=True)
    room = Room(
        timed, timed.by_gm(opening.open_among, armies=[timed.ravens, timed.wolves, timed.army("Moles")])
    )
    timed.wait(HOUR / 2)
    timed.by(timed.alice, opening.roll_off, auction=room.auction, army=timed.ravens, typed=(3, 4))
    assert room.deadline == NOON + HOUR
    loaded_dice((6, 6), (5, 2), (1, 1), (2, 2))
    assert "Ravens and Moles to roll" in room.run_out().state.situation
    assert room.run_out().order == ["Wolves", "Moles", "Ravens"]


def test_f6_no_clock_runs_while_the_gm_is_waited_for(timed, loaded_dice):
    room = Room.open(timed, loaded_dice, KRAITS, ROMMEL).play("Ravens 5", "Wolves pass")
    assert (room.deadline, DueWork.objects.count()) == (None, 0)


def test_a_pause_stops_the_clock_moves_and_orders_until_the_turn_starts_again(timed, room):
    timed.by_gm(rulings.pause, auction=room.auction)
    room.leave(timed.ravens, 20)
    timed.wait(5 * HOUR)
    tick(TaskQueue.TURNS)
    with pytest.raises(Refusal, match="paused"):
        room.play("Ravens 5")
    assert (room.record(), turn(timed)) == ([], [])
    timed.by_gm(rulings.resume, auction=room.auction)
    assert (room.record(), room.deadline) == (["Ravens bid 5"], NOON + 6 * HOUR)


def test_an_auction_keeps_its_clock_until_the_gm_changes_that_one(timed, room):
    timed.house_rules(turn_limit=None)
    assert "turn limit from 1 hour to none" in timed.log()[-1]
    assert room.play("Ravens 5").deadline == NOON + HOUR
    gm = timed.visitor(timed.gm)
    assert "now has 30 seconds a turn" in words(gm.post("auctions:clock", room.auction, turn_limit="0:00:30"))
    assert room.deadline == NOON + timedelta(seconds=30)
    gm.post("auctions:clock", room.auction)
    assert (room.deadline, DueWork.objects.count()) == (None, 0)


def test_the_gm_opens_an_auction_with_quiet_hours_in_the_campaigns_zone(timed):
    Campaign.objects.update(time_zone="Europe/Berlin")
    gm, sent = timed.visitor(timed.gm), {"battle": plan_battle(timed), "turn_limit": "1:00:00"}
    assert '<option value="1:00:00" selected>' in gm.get("auctions:open").text
    assert "Give both" in words(gm.post("auctions:open", **sent, quiet_from="13:00"))
    assert "same time" in words(gm.post("auctions:open", **sent, quiet_from="13:00", quiet_until="13:00"))
    page = words(gm.post("auctions:open", **sent, quiet_from="13:00", quiet_until="18:00"))
    assert Auction.objects.get().deadline == NOON + 5 * HOUR
    assert "Time runs out Mon 01 Jun, 19:00 CEST" in page


@pytest.mark.parametrize(("start", "end"), [("00:00", "23:59:59.999999"), ("09:00", "08:01")])
def test_quiet_hours_leave_the_clock_an_hour_a_day(timed, room, start, end):
    gm, sent = timed.visitor(timed.gm), {"turn_limit": "1:00:00", "quiet_from": start}
    assert "at least an hour a day" in words(gm.post("auctions:clock", room.auction, **sent, quiet_until=end))
    assert "now has 1 hour" in words(gm.post("auctions:clock", room.auction, **sent, quiet_until="08:00"))
