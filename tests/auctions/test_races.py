"""Two claims on one turn, in real threads on a real database."""

import threading
from contextlib import suppress
from datetime import timedelta

import pytest
import time_machine
from django.db import connection

from auctions.rules.moves import Action
from auctions.rules.sale import Sale
from auctions.services import selling, timeouts
from campaign.core import boundary
from campaign.models import Campaign
from campaign.rules.presets import Preset
from campaign.rules.refusal import Refusal
from tests.support.campaigns.auction import KRAITS, ROMMEL, Room
from tests.support.campaigns.game import Game
from tests.support.threads import at_once


@pytest.fixture
def room(transactional_db, loaded_dice):
    game = Game(Preset.STARMARINES)
    game.house_rules(turn_limit=timedelta(seconds=30))
    return Room.open(game, loaded_dice, ROMMEL, KRAITS)


@pytest.fixture
def accepted(monkeypatch):
    """The moves that got past every check. Each waits there for the other; under the lock, in vain."""
    moves, play, both_checked = [], Sale.play, threading.Barrier(2, timeout=1)

    def play_and_wait(sale, move):
        moves.append(move)
        with suppress(threading.BrokenBarrierError):
            both_checked.wait()
        return play(sale, move)

    monkeypatch.setattr(Sale, "play", play_and_wait)
    return moves


def race(room, rival):
    """A bid of 5, made in the turn's last second, against the time-out or a bid of 7 from a second tab."""
    game, deadline, turn_number = room.game, room.deadline, room.turn_number

    def bid(amount):
        with suppress(Refusal), boundary.acting(game.pk, game.alice) as act:
            act.now = deadline - timedelta(seconds=1)
            sent = {"turn_number": turn_number, "action": Action.BID, "amount": amount}
            selling.move(act, auction=room.auction, army=game.ravens, **sent)

    rivals = {"deadline": lambda: timeouts.sweep(game.pk, room.auction.pk), "bid": lambda: bid(7)}
    runners = [lambda: bid(5), rivals[rival]]
    with time_machine.travel(deadline, tick=False):
        at_once(lambda: runners.pop()(), 2)


@pytest.mark.parametrize(("rival", "its_move"), [("deadline", "Ravens passed"), ("bid", "Ravens bid 7")])
def test_a_race_for_one_turn_has_exactly_one_outcome(room, accepted, rival, its_move):
    race(room, rival)
    assert len(accepted) == 1
    assert room.record() in (["Ravens bid 5"], [its_move])
    assert [str(bidder) for bidder in room.state.awaited] == ["Wolves"]


@pytest.mark.postgresql
@pytest.mark.parametrize("rival", ["deadline", "bid"])
def test_without_the_lock_both_are_accepted(room, accepted, monkeypatch, rival):
    monkeypatch.setattr(boundary, "_lock", lambda pk: Campaign.objects.get(pk=pk))
    monkeypatch.setattr(boundary.Act, "log", lambda *_, **__: None)  # Its numbering would trip one of them.
    race(room, rival)
    assert (len(accepted), len(room.record())) == (2, 2)


@pytest.mark.parametrize("table", ["auctions_lot", "auctions_entry"])
@pytest.mark.parametrize("lands", [("Ravens pass",), ("Ravens pass", "Wolves pass")], ids=len)
def test_the_room_shows_one_moment_when_moves_land_while_it_is_being_read(room, table, lands):
    moved = []

    def move_first(execute, sql, *rest):
        if f'FROM "{table}"' in sql and not moved:
            moved.extend(at_once(lambda: room.play(*lands), 1))
        return execute(sql, *rest)

    alice = room.game.visitor(room.game.alice)
    with connection.execute_wrapper(move_first):
        shown = alice.read("auctions:room", room.auction)
    assert moved
    assert "Lot 1 of 2" in shown
    assert "Passed" not in shown
