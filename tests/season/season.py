"""Seeded random play. A move looks at the campaign and prepares one call of one service."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from functools import partial

from django.db.models import QuerySet

from campaign.designs.kinds import kinds
from campaign.models import Army, Deputy
from campaign.rules.refusal import Refusal
from tests.season import invariants
from tests.season.onlookers import Onlookers

FORGED_SEAL = "not the seal of any quote"
MACHINES, TROOPS = ("mech", "vehicle"), ("battle armor", "infantry")
BUILT = (*MACHINES, "plain")
EVERY_KIND = tuple(kinds())


class Mood(Enum):
    """How a move is made. Its value is how often."""

    FAIR = 77  # By the right person, on things that are likely to suit.
    WILD = 14  # On anything at all, with figures that may be out of range.
    CHEATING = 5  # By the wrong person, or at a price that was never quoted.
    LATE = 4  # Prepared now and sent in a later turn, like a page that was left open.


class NothingSuits(Exception):
    """The campaign has nothing to make that move with."""


@dataclass(frozen=True, eq=False)
class Move:
    prepare: Callable
    weight: float
    presets: tuple  # Empty for all.
    after: tuple  # The moves that set the scene for it.
    kinds: tuple  # If it has any, it takes one as an argument, and has to succeed with each of them.

    @property
    def name(self):
        return self.prepare.__name__

    def __str__(self):
        return " ".join([self.name, *(f"({kind})" for kind in self.kinds)])

    def for_each_of(self, in_play):
        """A move of its own for each kind of unit, with a share of its weight."""
        if not self.kinds:
            return [self]
        own = [kind for kind in self.kinds if kind in in_play]
        return [replace(self, kinds=(kind,), weight=self.weight / len(own)) for kind in own]

    def leads_to(self, other):
        is_of_another_kind = self.kinds and other.kinds and self.kinds != other.kinds
        return not is_of_another_kind and any(self.prepare is lead.prepare for lead in other.after)


def move(weight=1, *, only=(), after=(), kinds=()):
    return lambda prepare: Move(prepare, weight, only, after, kinds)


@dataclass
class Step:
    send: Callable
    move: Move | None = None
    is_forbidden: bool = False
    gain: int | None = None  # What its quote says that the treasuries gain in all.


class Season:
    def __init__(self, game, moves, *, seed, calendar, loaded_rolls):
        self.game, self.moves, self.calendar = game, moves, calendar
        self.random, self.mood = random.Random(seed), Mood.FAIR
        self.done, self.refused = Counter(), Counter()  # By name, and by move.
        self.untried = list(moves)
        self._unannounced = set()  # The moves that have changed something with no new version.
        self._leads = {each: [lead for lead in moves if lead.leads_to(each)] for each in moves}
        self._loaded_rolls, self._left_open = loaded_rolls, []
        self.campaign, self._state = game.campaign, invariants.State()

    def play_week(self, *, steps, then):
        for _ in range(steps):
            if self._left_open and self.chance(0.1):
                self._take(self._left_open.pop(0))
                continue
            step = self._next_step()
            if self.mood is Mood.LATE:
                self._left_open.append(step)
            elif self._take(step) and self.chance(0.03):
                self._take(step)  # A second click.
        self.mood = Mood.FAIR
        Onlookers(self.game).assert_nothing_is_stale(f"At the end of week {self.week}")
        assert self._take(self._prepare(then))

    def _next_step(self):
        self.mood = self.random.choices(list(Mood), [mood.value for mood in Mood])[0]
        weights = dict.fromkeys(self.moves, 1) if self.is_wild else self._weights()
        while True:
            chosen = self.random.choices(list(weights), list(weights.values()))[0]
            try:
                return self._prepare(chosen)
            except NothingSuits:
                del weights[chosen]

    def _weights(self):
        """A move that has never succeeded grows more likely every week, and so do those that lead to it."""
        weights = {each: each.weight for each in self.moves}
        for each in self.untried:
            weights[each] += self.weeks_played**2 / (1 + self.refused[each])
            for lead in self._leads[each]:
                weights[lead] += self.weeks_played**2 / 12
        return weights

    def _prepare(self, chosen):
        self._gain, self._is_forged = None, False
        step = chosen.prepare(self, *chosen.kinds)
        step.move = chosen
        return step

    def _take(self, step):
        """Whether it succeeded."""
        before, story = self._state, f"In week {self.week}, {step.move}"
        version, onlookers = self.campaign.version, None
        if step.move in self._unannounced:
            onlookers = Onlookers(self.game)
            onlookers.look()
        with invariants.noting_writes() as written:
            is_refused = self.quietly(step.send, otherwise=Refusal) is Refusal
        self._state = invariants.State(before, written)
        if is_refused:
            self.refused[step.move] += 1
            assert self._state.tables == before.tables, f"{story} was refused, but changed something."
            return False
        self.done[step.move.name] += 1
        self.untried = [each for each in self.untried if each is not step.move]
        assert not step.is_forbidden, f"{story} should have been refused."
        faults = list(invariants.faults(before, self._state, step))
        assert not faults, f"{story}: {faults}"
        self.campaign = self.game.campaign
        if self.campaign.version == version and self._state.tables != before.tables:
            self._unannounced.add(step.move)
        if onlookers:
            onlookers.assert_nothing_is_stale(story)
        return True

    @property
    def week(self):
        return self.campaign.week

    @property
    def weeks_played(self):
        return len(self.campaign.weeks)

    def by_gm(self, service, **arguments):
        return self._step([self.game.gm], service, arguments)

    def by(self, army, service, /, **arguments):
        """By the army's player, or now and then by a deputy or the GM for it."""
        player = Army.objects.get(pk=army.pk).player
        deputies = [each.member.user for each in Deputy.objects.filter(army=army.pk)]
        return self._step([*[player] * 5 * bool(player), *deputies, self.game.gm], service, arguments)

    def by_one_of(self, users, service, /, **arguments):
        return self._step(users, service, arguments)

    def _step(self, entitled, service, arguments):
        game = self.game
        trespasses = self.mood is Mood.CHEATING and not self._is_forged
        others = [user for user in (game.alice, game.bob, game.outsider) if user not in entitled]
        send = partial(game.by, self.any(others if trespasses else entitled), service, **arguments)
        return Step(send, is_forbidden=self.mood is Mood.CHEATING, gain=self._gain)

    def agree(self, quote, *, is_paid=False):
        """The seal of `quote()`. If there is none, the order is still sent, for the service to refuse."""
        if self.mood is Mood.CHEATING and self.chance(0.5):
            self._is_forged = True
            return FORGED_SEAL
        try:
            quoted = quote()
        except Refusal:
            return FORGED_SEAL
        self._gain = quoted.total if is_paid else -quoted.total
        return quoted.seal

    def quietly(self, look, otherwise):
        try:
            return look()
        except Refusal:
            return otherwise

    @property
    def is_wild(self):
        return self.mood is Mood.WILD

    def chance(self, odds):
        return self.random.random() < odds

    def any(self, things):
        if not (things := _in_order(things)):
            raise NothingSuits
        return self.random.choice(things)

    def some(self, things, odds=0.5):
        return [thing for thing in _in_order(things) if self.chance(odds)]

    def suiting(self, rows, **likely):
        """The rows that are likely to suit, or in a wild mood all of them."""
        return rows.all() if self.is_wild else rows.filter(**likely)

    def one(self, rows, **likely):
        return self.any(self.suiting(rows, **likely))

    def unless(self, is_pointless):
        if is_pointless and not self.is_wild:
            raise NothingSuits

    def count(self, most):
        return self.any([-1, 0, most + 1, 5_000]) if self.is_wild and self.chance(0.4) else self.roll(most)

    def roll(self, sides):
        return self.random.randint(1, sides)

    def money(self, most_steps):
        return self.count(most_steps) * self.campaign.bid_step

    def typed_dice(self, count=2):
        if self.chance(0.5) and (self.campaign.typed_dice or self.is_wild):
            return tuple(self.count(6) for _ in range(count))
        return None

    def load_next_roll(self, faces):
        self._loaded_rolls[self.campaign.roll_count + 1] = faces


def _in_order(things):
    """The same on every database."""
    return list(things.order_by("pk") if isinstance(things, QuerySet) else things)
