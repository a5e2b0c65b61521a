"""F12."""

import io
import json
from dataclasses import replace

import pytest

from auctions.rules.moves import Action, Move
from auctions.rules.sale import Sale, Status
from auctions.rules.standing_orders import PASS, Orders, next_move
from auctions.rules.terms import LotGoods, Party
from auctions.rules.transcript import replay_file
from auctions.selectors.table import cells
from campaign.designs.kinds import kinds
from campaign.rules.refusal import Refusal
from tests.auctions.test_rules import play
from tests.auctions.test_standing_order_rules import by_orders
from tests.support.campaigns.auction import KRAITS, ROMMEL, Room, price


def lot(cost=10, *, reserve=75):
    parties = [Party(name, None, 100) for name in "AB"]
    return Sale.open(LotGoods("Tank", None, 1, cost), step=1, parties=parties, reserve_percent=reserve)


def test_f12_the_first_bid_must_reach_the_reserve_rounded_up():
    with pytest.raises(Refusal, match=r"at least 8, .* reserve"):
        play(lot(), "A 7")
    assert play(lot(), "A 8", "B 9", "A pass", "B pay").price == 9


def test_f6_f12_a_low_reserve_leaves_the_lone_bid_minimum_standing():
    assert play(lot(reserve=20), "A 2", "B pass").status is Status.UNSOLD


@pytest.mark.parametrize(("cost", "status"), [(4, Status.PAYING), (5, Status.UNSOLD)])
def test_f12_with_no_normal_cost_even_a_contested_bid_waits_for_it(cost, status):
    waiting = play(lot(None), "A 1", "B 3", "A pass")
    assert waiting.status is Status.AWAITING_COST
    assert waiting.play(Move(Action.COST, amount=cost)).status is status


def test_f12_a_corrected_cost_moves_the_reserve_until_somebody_is_fined():
    correction, won = Move(Action.CORRECTION, amount=20), play(lot(), "A 8", "B 9", "A pass")
    assert won.play(correction).status is Status.UNSOLD
    assert play(won, "B refuse").play(correction).status is Status.PAYING
    raised = play(lot(), "A 8").play(correction)
    with pytest.raises(Refusal, match="under the reserve of 15"):
        raised.play(Move(Action.RUN, 0, 20))
    assert by_orders(raised, Orders(30), Orders(20))[1][:2] == ["B bid 15", "A run 20"]


def test_f12_standing_orders_open_at_the_reserve_pass_under_it_and_wait_for_an_unknown_one():
    assert by_orders(lot(), Orders(7), Orders(50, pays=True))[1] == ["A pass", "B bid 8", "B pay"]
    assert next_move(lot(None), [Orders(50), Orders(50)]) is None


def test_f12_a_transcript_carries_the_reserve():
    armies = [{"name": name, "funds": 40} for name in "AB"]
    moves = [["A", "bid", 1], ["B", "bid", 2], ["A", "pass"], ["GM", "cost", 9]]
    written = {
        "step": 1,
        "reserve_percent": 50,
        "armies": armies,
        "lots": [{"vehicle": "Tank", "moves": moves}],
    }
    told = replay_file(io.BytesIO(json.dumps(written).encode())).as_text()
    assert "unsold, as no bid reached the Fixers’ reserve" in told
    with pytest.raises(Refusal, match=r'"reserve_percent" must be from 0 to 100'):
        replay_file(io.BytesIO(json.dumps(written | {"reserve_percent": 101}).encode()))


def test_f12_the_room_and_its_orders_keep_the_reserve_that_the_auction_opened_with(marines, loaded_dice):
    price(marines, Rommel=10)
    marines.house_rules(reserve_percent=75)
    room, alice = Room.open(marines, loaded_dice, ROMMEL, KRAITS), marines.visitor(marines.alice)
    marines.house_rules(reserve_percent=0)
    page = alice.read("auctions:room", room.auction)
    assert "reserve) 8" in page
    assert "Bid 8 Pass" in page
    assert "lowest bid 8" in alice.read("auctions:orders", room.auction, marines.ravens)
    with pytest.raises(Refusal, match="must be from 8 build points"):
        room.leave(marines.ravens, 7)
    room.leave(marines.wolves, PASS).leave(marines.ravens, 30)
    room.play("Ravens 1", "Wolves 2", "Ravens pass")
    assert "3 × Krait ended at 2 build points. Waiting for the GM" in room.state.situation
    price(marines, Krait=5)
    assert [result.outcome for result in room.state.results] == [
        "sold to Ravens for 8 build points",
        "unsold, as no bid reached the Fixers’ reserve",
    ]
    room.assert_replays()


@pytest.mark.parametrize(
    ("model", "is_one_off"),
    [
        *[("TLK-5A (Imogen)", True), ("(Red Baron 2)", True), ("TLK-5A 'Old Nan'", True)],
        *[("TLK-5A", False), ("(Prime)", False), ("(Standard)", False), ("TLK-5A (RL)", False)],
    ],
)
def test_f12_a_one_off_is_known_by_its_model(model, is_one_off):
    assert kinds()["mech"].is_one_off(model) is is_one_off
    assert not kinds()["vehicle"].is_one_off(model)


def test_f12_a_fill_can_leave_out_one_offs(game):
    usual, gm = game.design(), game.visitor(game.gm)
    one_off = game.design(mech=replace(usual.blueprint, model="TLK-5A (Imogen)"))
    gm.post("auctions:fill")
    assert {cell.design for cell in cells(game.campaign).values()} == {usual, one_off}
    gm.post("auctions:replace_table", without_one_offs="on")
    assert {cell.design for cell in cells(game.campaign).values()} == {usual}
