"""Weeks of random play, legal and not, with `invariants` checked after every step.

`STORMCROW_SEASONS=50` plays the full season with that many seeds of each preset, in place of one.
"""

import itertools
import os
import random
from datetime import UTC, datetime

import pytest
import time_machine

from auctions.models import Auction
from auctions.rules import transcript
from auctions.selectors.auction_state import state_of
from campaign.core.audit import check_dice
from campaign.gm.services import weeks
from campaign.models import Expense, Fielding, Kill, LedgerEntry, Unit
from campaign.rules import dice
from campaign.rules.presets import Preset
from tests.season.moves import auctions, battles, companies, gm, market, moving_in, workshop
from tests.season.season import Move, Season, move
from tests.season.starting_armies import set_up_armies

WEEKS, SHORT_WEEKS, STEPS_A_WEEK = 20, 6, 38
SEEDS = range(int(os.environ.get("STORMCROW_SEASONS", "1")))
MOVES = {
    name: each
    for module in (battles, companies, gm, auctions, market, moving_in, workshop)
    for name, each in vars(module).items()
    if isinstance(each, Move)
}


@move()
def advance(season):
    return season.by_gm(weeks.advance)


@pytest.fixture
def new_season(db, monkeypatch):
    """With seeded dice and a clock that stands still. A loaded roll keeps its faces, so the audit holds."""
    loaded_rolls, fair = {}, dice.faces

    def faces(seed, number, *, count, sides=6):
        is_loaded = number in loaded_rolls and (count, sides) == (2, 6)
        return loaded_rolls[number] if is_loaded else fair(seed, number, count=count, sides=sides)

    def begin(preset, seed):
        secrets = (f"{seed} {number}" for number in itertools.count())
        monkeypatch.setattr("campaign.core.dice.new_secret", lambda: next(secrets))
        game = set_up_armies(preset, random.Random(seed))
        in_play = set(Unit.objects.values_list("design__kind", flat=True))
        allowed = (each for each in MOVES.values() if preset in (each.presets or Preset))
        moves = [of_one_kind for each in allowed for of_one_kind in each.for_each_of(in_play)]
        return Season(game, moves, seed=seed, calendar=calendar, loaded_rolls=loaded_rolls)

    monkeypatch.setattr(dice, "faces", faces)
    with time_machine.travel(datetime(2030, 1, 7, 20, tzinfo=UTC), tick=False) as calendar:
        yield begin


def assert_dice_and_auctions_replay(season):
    assert check_dice(season.campaign).problems == []
    for auction in Auction.objects.all():
        state = state_of(auction)
        replayed = [(sale.status, sale.price) for sale in transcript.replay(state.transcript()).sales]
        assert replayed == [(lot.status, lot.price) for lot in state.reached], auction


@pytest.mark.once
@pytest.mark.parametrize("preset", Preset)
def test_a_short_season_breaks_no_invariant(new_season, preset):
    season = new_season(preset, seed="short")
    for _ in range(SHORT_WEEKS):
        season.play_week(steps=STEPS_A_WEEK, then=advance)

    assert_dice_and_auctions_replay(season)
    assert len(season.untried) < len(season.moves) / 2


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize("preset", Preset)
@pytest.mark.parametrize("seed", SEEDS)
def test_w2_k3_no_season_of_random_play_breaks_an_invariant(new_season, preset, seed):
    season = new_season(preset, seed)
    for _ in range(WEEKS):
        season.play_week(steps=STEPS_A_WEEK, then=advance)
    while season.untried and season.weeks_played <= 3 * WEEKS:  # Overtime, for a missed rare move.
        season.play_week(steps=STEPS_A_WEEK, then=advance)

    assert_dice_and_auctions_replay(season)
    assert list(map(str, season.untried)) == []
    assert any(each.temporary_hits for each in Fielding.objects.filter(combatant__has_reported=True))
    assert {"upkeep", "salaries"} <= set(LedgerEntry.objects.values_list("kind", flat=True))
    assert Expense.objects.exists() or preset is Preset.STARMARINES  # Its freight is free.
    assert Kill.objects.exists()
    assert season.refused.total() > season.done.total() / 10
