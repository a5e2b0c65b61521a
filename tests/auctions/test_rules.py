from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from auctions.rules.cautions import cautions
from auctions.rules.moves import Action, Move
from auctions.rules.sale import Sale, Status
from auctions.rules.table import CELLS, spread, starmarines_table
from auctions.rules.terms import LotGoods, Party
from auctions.rules.turn_order import Call, highest_first, still_to_roll
from campaign.rules.money import MAX_AMOUNT, shares
from campaign.rules.refusal import Refusal


def lot(*, of="colonial", cost=9, count=1, step=1, **funds):
    """Each army is of the faction it is named after, and is about to fight all the others."""
    funds = funds or {"norx": 40, "dran": 40}
    parties = [Party(name, name, amount, frozenset(funds)) for name, amount in funds.items()]
    return Sale.open(LotGoods("Tank", of, count, cost), step=step, parties=parties)


def play(sale, *moves):
    for name, word in map(str.split, moves):
        seat = [party.name for party in sale.parties].index(name)
        sale = sale.play(Move(Action(word), seat) if word.isalpha() else Move(Action.BID, seat, int(word)))
    return sale


def funds(sale):
    return {party.name: party.funds for party in sale.parties}


def test_f3_the_starmarines_table_has_every_cell_once():
    assert tuple(listing.dice for listing in starmarines_table()) == CELLS


def test_f3_a_spread_samples_a_long_list_and_repeats_a_short_one():
    assert spread(range(90), 3) == [15, 45, 75]
    assert Counter(spread("abc", 36)) == {"a": 12, "b": 12, "c": 12}


def test_f4_a_call_is_right_for_half_the_faces():
    assert [face for face in range(1, 7) if Call.ODD.is_right(face)] == [1, 3, 5]
    assert [face for face in range(1, 7) if Call.EVEN.is_right(face)] == [2, 4, 6]


def test_f4_only_tied_armies_roll_again_and_stay_between_the_others():
    assert still_to_roll([(7,), (9,), (7,), (3,)]) == [0, 2]
    assert still_to_roll([(7, 2), (9,), (7, 12), (3,)]) == []
    assert highest_first([(7, 2), (9,), (7, 12), (3,)]) == [1, 2, 0, 3]


def test_f4_a_late_roller_joins_a_tie_that_others_have_broken():
    assert still_to_roll([(7, 5), (7, 3), (7,)]) == [2]


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (["norx 9"], "at least 10"),
        (["norx -5"], "at least 10"),
        (["norx 15", "dran 24"], "at least 25"),
        ([f"norx {MAX_AMOUNT + 1}"], "at most 1,000,000,000,000"),
        (["dran 10"], "dran must wait .* norx’s turn"),
        (["norx pass", "norx 10"], "norx has passed"),
        (["norx pay"], "Nobody has won this lot yet"),
        (["norx 10", "dran pass", "norx 20"], "norx must pay 10 or refuse"),
        (["norx 10", "dran pass", "dran pay"], "norx must pay 10 or refuse"),
        (["norx pass", "dran pass", "norx 10"], "already unsold"),
    ],
)
def test_f5_a_refusal_states_the_legal_limit(moves, reason):
    with pytest.raises(Refusal, match=reason):
        play(lot(step=10), *moves)


def test_f5_a_move_leaves_the_state_before_it_as_it_was():
    before = lot()
    play(before, "norx 5", "dran 6", "norx pass", "dran refuse")
    assert before == lot()


def test_f5_an_army_in_debt_is_passed_over_but_one_with_nothing_is_asked():
    sale = lot(norx=-1, dran=0)
    assert (sale.turn, sale.news) == (1, (Move(Action.PASSED_OVER, 0),))
    assert lot(norx=-1, dran=-1).status is Status.UNSOLD


def test_f5_an_army_that_falls_into_debt_on_its_turn_can_only_pass():
    sale = lot().play(Move(Action.TREASURY, 0, -2))
    with pytest.raises(Refusal, match="in debt"):
        play(sale, "norx 1")
    assert play(sale, "norx pass").turn == 1


@pytest.mark.parametrize(("cost", "status"), [(10, Status.PAYING), (11, Status.UNSOLD)])
def test_f6_a_lone_bid_waits_for_a_missing_normal_cost(cost, status):
    sale = play(lot(cost=None), "norx 5", "dran pass")
    with pytest.raises(Refusal, match="until it has a normal cost"):
        play(sale, "norx pay")
    assert sale.play(Move(Action.COST, amount=cost)).status is status


def test_f6_two_bids_need_no_normal_cost():
    assert play(lot(cost=None), "norx 1", "dran 2", "norx pass", "dran pay").status is Status.SOLD


def test_f6_a_lone_bid_under_the_minimum_is_not_fined_even_if_unaffordable():
    assert funds(play(lot(norx=1, dran=1), "norx 4", "dran pass")) == {"norx": 1, "dran": 1}


def test_f7_a_spoiler_left_holding_the_high_bid_pays_and_gets_nothing():
    sale = play(lot(of="norx"), "norx 3", "dran 4", "norx pass", "dran pay")
    assert (sale.status, funds(sale)) == (Status.FORFEITED, {"norx": 40, "dran": 36})


def test_f8_defaults_run_down_the_bidders_each_fined_on_its_own_bid():
    sale = play(lot(norx=9, dran=2, ghoul=2), "norx 1", "dran 5", "ghoul 9", "norx pass", "dran pass")
    assert (sale.fines, sale.turn, sale.high_bid) == ({2: 5, 1: 3}, 0, 1)
    assert funds(play(sale, "norx pay")) == {"norx": 8, "dran": -1, "ghoul": -3}


def test_f8_a_winner_that_has_since_spent_its_money_cannot_pay():
    sale = play(lot(), "norx 9", "dran pass").play(Move(Action.TREASURY, 0, 8))
    with pytest.raises(Refusal, match=r"needs 9 .* fined 5"):
        play(sale, "norx pay")


@pytest.mark.parametrize(
    ("sale", "amount", "rules"),
    [
        (lot(), 5, []),
        (lot(), 40, []),
        (lot(), 4, ["F6"]),
        (lot(), 41, ["F8"]),
        (lot(cost=None), 1, []),
        (lot(of="dran", norx=2, dran=40), 3, ["F7", "F6", "F8"]),
        (play(lot(), "norx 1", "dran 2"), 3, []),
    ],
)
def test_a_bid_is_warned_of_what_the_rules_would_do(sale, amount, rules):
    assert [caution.rule for caution in cautions(sale, 0, amount)] == rules


def test_f9_a_price_is_shared_over_a_lot_to_the_last_point():
    assert shares(11, 3) == [4, 4, 3]


@given(
    purses=st.lists(st.integers(-3, 30), min_size=2, max_size=5),
    cost=st.none() | st.integers(0, 20),
    step=st.integers(1, 3),
    data=st.data(),
)
def test_any_sale_ends_and_its_money_is_accounted_for(purses, cost, step, data):
    """Armies make any legal move, up to a ceiling on bids: nothing else can keep a lot open."""
    ceiling = 40
    sale = lot(of="army0", cost=cost, step=step, **{f"army{n}": purse for n, purse in enumerate(purses)})
    for _ in range(ceiling + 2 * len(purses) + 1):
        if sale.is_settled:
            break
        if sale.status is Status.AWAITING_COST:
            move = Move(Action.COST, amount=data.draw(st.integers(0, 20)))
        elif sale.status is Status.PAYING:
            move = Move(data.draw(st.sampled_from([Action.PAY, Action.REFUSE])), sale.turn)
        else:
            assert sale.turn != sale.leader
            assert sale.turn not in sale.passed
            amount = sale.least_bid + data.draw(st.integers(-3, 8))
            bids = sale.least_bid <= amount <= ceiling
            move = Move(Action.BID, sale.turn, amount) if bids else Move(Action.PASS, sale.turn)
        sale = sale.play(move)
    assert sale.is_settled
    for seat, party in enumerate(sale.parties):
        paid = sale.price if seat == sale.buyer else 0
        assert party.funds == purses[seat] - paid - sale.fines.get(seat, 0)
        assert party.funds >= 0 or not paid
