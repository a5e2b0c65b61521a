"""An auction to test in, played in words: `room.play("Ravens 3", "Wolves pass")`."""

import io

import time_machine

from auctions.rules import transcript, transcript_format
from auctions.rules.moves import Action
from auctions.rules.turn_order import Call
from auctions.selectors.auction_state import state_of
from auctions.services import opening, rulings, selling, standing_orders, taking_back
from campaign.battles.services import battles
from campaign.core.task_queues import TaskQueue
from campaign.library.services import library
from campaign.models import Army
from campaign.tasks import tick
from tests.support.campaigns.game import fresh

ROMMEL, LITTLE_CRUNCH, KRAITS = (1, 3), (4, 3), (4, 6)


def price(game, **costs):
    for name, amount in costs.items():
        game.by_gm(library.state_normal_cost, design=game.design(name.replace("_", " ")), amount=amount)


def plan_battle(game, sides=None):
    return game.by_gm(
        battles.plan, name="Skirmish", site=game.ridge, sides=sides or {game.ravens: 1, game.wolves: 2}
    )


class Room:
    def __init__(self, game, auction):
        self.game, self.auction = game, auction

    @classmethod
    def open(cls, game, loaded_dice, *cells, battle=None, call=True):
        """These lots, of which there are two or more, before a battle. The Ravens bid first."""
        loaded_dice((1, len(cells) - 1))
        shown, hidden = ((), cells) if game.campaign.lots_one_at_a_time else (cells, ())
        loaded_dice(*shown)
        room = cls(game, game.by_gm(opening.open_for_battle, battle=battle or plan_battle(game)))
        if call:
            loaded_dice((3,), *hidden)
            game.by(game.alice, opening.call, auction=room.auction, army=game.ravens, called=Call.ODD)
        return room

    @property
    def state(self):
        return state_of(fresh(self.auction))

    @property
    def turn_number(self):
        return fresh(self.auction).turn_number

    @property
    def order(self):
        return [bidder.army.name for bidder in self.state.bidders]

    @property
    def statuses(self):
        return [lot.status for lot in self.state.lots]

    def play(self, *moves, by=None):
        for move in moves:
            name, word = move.rsplit(" ", 1)
            army = Army.objects.get(campaign=self.game.pk, name=name)
            action, amount = (Action.BID, int(word)) if word.isdigit() else (Action(word), 0)
            self.game.by(
                by or army.player or self.game.gm,
                selling.move,
                auction=self.auction,
                army=army,
                turn_number=self.turn_number,
                action=action,
                amount=amount,
            )
        return self

    def leave(self, army, *maximums, by=None, **habits):
        """Standing orders: a maximum, `PASS` or None for each lot in turn."""
        self.game.by(
            by or army.player or self.game.gm,
            standing_orders.leave,
            auction=self.auction,
            army=army,
            maximums={number: most for number, most in enumerate(maximums, start=1) if most is not None},
            **habits,
        )
        return self

    def take_back(self, lot_number=None):
        seen = {"turn_number": self.turn_number, "lot_number": lot_number}
        self.game.by_gm(taking_back.take_back, auction=self.auction, reason="A slip", **seen)
        return self

    def resume(self):
        self.game.by_gm(rulings.resume, auction=self.auction)
        return self

    def record(self, number=1):
        state = self.state
        return [str(entry) for entry in state.entries[state.lots[number - 1]]]

    @property
    def deadline(self):
        return fresh(self.auction).deadline

    def run_out(self):
        """Let the present turn's time pass, and the scheduler come round."""
        with time_machine.travel(self.deadline):
            tick(TaskQueue.TURNS)
        return self

    def assert_replays(self):
        state = self.state
        written = transcript_format.write(state.transcript()).encode()
        lots = [
            {
                "outcome": result.lot.status,
                "buyer": result.lot.buyer and result.lot.buyer.army.name,
                "price": result.lot.price,
                "fines": {fine.bidder.army.name: fine.amount for fine in result.fines},
            }
            for result in state.results
            if result.entries
        ]
        funds = {bidder.army.name: bidder.army.treasury for bidder in state.bidders}
        assert transcript.replay_file(io.BytesIO(written)).as_json() == {"lots": lots, "funds": funds}
