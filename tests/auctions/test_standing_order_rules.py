import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from auctions.rules.moves import Action, Move
from auctions.rules.sale import Sale
from auctions.rules.standing_orders import PASS, Orders, next_move, valuation
from auctions.rules.terms import LotGoods, Party
from auctions.rules.transcript import replay_file
from campaign.rules.money import MAX_AMOUNT
from campaign.rules.refusal import Refusal


def lot(*funds, cost=9, step=1):
    parties = [Party("ABCDE"[seat], None, amount) for seat, amount in enumerate(funds)]
    return Sale.open(LotGoods("Tank", None, 1, cost), step=step, parties=parties)


def by_orders(sale, *orders):
    moves = []
    while move := next_move(sale, orders):
        sale = sale.play(move)
        moves.append(f"{sale.parties[move.seat].name} {move.action} {move.amount or ''}".strip())
    return sale, moves


def by_hand(sale, maximums):
    """What each player would do at the table, a bid at a time. An army with no maximum has gone to lunch."""
    while not sale.is_settled and maximums[seat := sale.turn] is not None:
        most, amount = min(maximums[seat], sale.parties[seat].funds), sale.least_bid
        if not sale.bid_count and amount < sale.goods.minimum_lone_bid <= most:
            amount = sale.goods.minimum_lone_bid
        if not sale.is_taking_bids:
            sale = sale.play(Move(Action.PAY, seat))
        else:
            sale = sale.play(Move(Action.BID, seat, amount) if amount <= most else Move(Action.PASS, seat))
    return sale


@given(
    armies=st.lists(
        st.tuples(st.integers(-10, 200), st.integers(0, 200) | st.integers(100, 200) | st.none()),
        min_size=2,
        max_size=5,
    ),
    cost=st.integers(0, 120),
    step=st.integers(1, 7),
)
def test_standing_orders_give_the_same_result_as_the_same_moves_by_hand(armies, cost, step):
    funds, maximums = zip(*armies, strict=True)
    opened = lot(*funds, cost=cost, step=step)
    automatic, _ = by_orders(opened, *(Orders(most, pays=True) for most in maximums))
    assert vars(automatic) | {"news": ()} == vars(by_hand(opened, maximums)) | {"news": ()}


@pytest.mark.parametrize(("maximum", "opening"), [(20, "A bid 5"), (5, "A bid 5"), (4, "A bid 1")])
def test_f6_a_maximum_opens_at_the_lone_bid_minimum_when_that_is_within_it(maximum, opening):
    assert by_orders(lot(40, 40), Orders(maximum), Orders())[1] == [opening]


def test_f6_with_no_normal_cost_a_maximum_opens_only_if_another_is_sure_to_answer():
    unpriced = lot(40, 40, 40, cost=None)
    assert by_orders(unpriced, Orders(9), Orders(), Orders(9))[1] == []
    assert by_orders(unpriced, Orders(9), Orders(PASS), Orders(PASS))[1] == []
    assert by_orders(unpriced, Orders(2), Orders(PASS), Orders(2))[1] == [
        "A bid 1",
        "B pass",
        "C bid 2",
        "A pass",
    ]


def test_a_maximum_never_bids_more_than_the_army_has():
    sale, moves = by_orders(lot(12, 40), Orders(99), Orders(99, pays=True))
    assert (moves, sale.price) == (["A bid 5", "B run 12", "A pass", "B pay"], 12)


def test_an_army_that_is_short_is_asked_unless_it_chose_to_pass():
    outbid = lot(40, 6).play(Move(Action.BID, 0, 6))
    assert by_orders(outbid, Orders(), Orders())[1] == []
    assert by_orders(outbid, Orders(), Orders(passes_when_short=True))[1] == ["B pass"]
    assert by_orders(lot(1, 6), Orders(passes_when_short=True), Orders())[1] == []


def test_nobody_is_asked_to_beat_the_largest_amount():
    topped = lot(MAX_AMOUNT, 40).play(Move(Action.BID, 0, MAX_AMOUNT))
    assert by_orders(topped, Orders(), Orders())[1] == ["B pass"]


@pytest.mark.parametrize(("armies", "winner"), [(2, "B"), (3, "C"), (5, "A")])
def test_huge_maximums_are_resolved_by_arithmetic(armies, winner):
    sale, moves = by_orders(lot(*[MAX_AMOUNT] * armies), *[Orders(MAX_AMOUNT, pays=True)] * armies)
    assert moves[:2] == ["A bid 5", f"{winner} run {MAX_AMOUNT}"]
    assert (len(moves), sale.price, sale.bid_count) == (armies + 2, MAX_AMOUNT, MAX_AMOUNT - 4)


@pytest.mark.parametrize(
    ("faction", "cost", "funds", "worth"),
    [(None, 10, 100, 15), (None, 10, 21, 10), ("Dran", 10, 100, PASS), (None, None, 100, None)],
)
def test_an_army_that_bids_by_itself_goes_to_three_quarters_within_half_its_funds(
    faction, cost, funds, worth
):
    assert (
        valuation(LotGoods("Tank", faction, 2, cost), Party("A", "Norx", funds, frozenset({"Dran"}))) == worth
    )


def replay(*moves):
    armies = [{"name": name, "funds": 40} for name in "ABC"]
    lots = [{"vehicle": "Tank", "normal_cost": 2, "moves": moves}]
    return replay_file(io.BytesIO(json.dumps({"step": 2, "armies": armies, "lots": lots}).encode())).as_json()


def test_f8_a_run_leaves_each_army_its_own_best_bid():
    passes = [["C", "pass"], ["A", "pass"]]
    result = replay(
        ["A", "bid", 2], ["B", "run", 10], *passes, ["B", "refuse"], ["A", "refuse"], ["C", "pay"]
    )
    assert result["lots"] == [{"outcome": "sold", "buyer": "C", "price": 6, "fines": {"B": 5, "A": 4}}]


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([["A", "run", 8]], "can only follow a bid"),
        ([["A", "bid", 2], ["C", "run", 10]], "do not leave C leading at 10"),
        ([["A", "bid", 2], ["B", "run", 11]], "do not leave B leading at 11"),
        ([["A", "bid", 2], ["A", "run", 2]], "too low"),
        ([["A", "bid", 2], ["C", "treasury", -1], ["B", "run", 10]], "C is in debt"),
        ([["GM", "void", 1]], "Lot 1 has not been settled"),
        ([["GM", "withdraw"], ["GM", "void", 0]], "Lot 0 has not been settled"),
    ],
)
def test_a_transcript_with_an_impossible_run_or_void_is_refused(moves, cause):
    with pytest.raises(Refusal, match=cause):
        replay(*moves)
