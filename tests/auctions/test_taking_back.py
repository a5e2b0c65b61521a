import pytest

from auctions.rules.standing_orders import PASS
from auctions.services import opening, rulings
from campaign.armies.services import armies, retirement
from campaign.battles.services import battles
from campaign.models import Unit
from campaign.rules.refusal import Refusal
from tests.support.campaigns.auction import KRAITS, ROMMEL, Room, price
from tests.support.pages.forms import form_on
from tests.support.pages.visitor import words

EVERYONE_PASSES = ("Ravens pass", "Wolves pass")


@pytest.fixture
def room(marines, loaded_dice):
    price(marines, Rommel=9)
    return Room.open(marines, loaded_dice, ROMMEL, ROMMEL, KRAITS)


def test_taking_back_pauses_and_asks_the_same_army_again(marines, room):
    room.play("Ravens 5", "Wolves 30").take_back()
    assert marines.log()[-1] == (
        "Lot 1, Rommel: “Wolves bid 30 build points” was taken back, and the auction paused. Reason: A slip"
    )
    assert room.state.auction.is_paused
    room.resume().play("Wolves 6", "Ravens pass", "Wolves pay").assert_replays()


def test_taking_back_a_pass_reverses_the_default_it_led_to_by_a_new_entry(marines, room):
    room.play("Ravens 5", "Wolves 100", "Ravens pass").take_back()
    assert list(marines.wolves.ledger.values_list("kind", "amount")[:2]) == [("fine", 50), ("fine", -50)]
    room.take_back().resume().play("Wolves pass", "Ravens pay").assert_replays()
    assert (marines.funds(marines.ravens), marines.funds(marines.wolves)) == (35, 40)


def test_taking_back_a_refusal_lets_the_winner_pay_after_all(marines, room):
    room.play("Ravens 5", "Wolves 6", "Ravens pass", "Wolves refuse")
    room.take_back().resume().play("Wolves pay").assert_replays()
    assert marines.funds(marines.wolves) == 34


def test_a_run_is_taken_back_whole(marines, room):
    room.leave(marines.wolves, 20).leave(marines.ravens, 30, pays_for_maximums=False)
    room.take_back().take_back().leave(marines.wolves).leave(marines.ravens)
    assert (
        room.resume().state.situation
        == "Ravens leads at 5 build points for Rommel. It is Wolves’ turn to bid."
    )


def test_the_page_names_the_move_and_strikes_no_other(marines, room):
    gm = marines.visitor(marines.gm)
    page = gm.get("auctions:take_back", room.play("Ravens 5").auction)
    assert "Take back “Ravens bid 5”" in words(page)
    assert "Enter a reason" in words(gm.send(form_on(page, "auctions:take_back")))
    room.play("Wolves 6")
    refused = gm.send(form_on(page, "auctions:take_back"), reason="A slip")
    assert "moved on since you looked, so nothing was taken back" in words(refused)
    assert ("Take back “Wolves bid 6”" in words(refused), 'value="A slip"' in refused.text) == (True, True)
    assert room.record() == ["Ravens bid 5", "Wolves bid 6"]
    done = gm.send(form_on(refused, "auctions:take_back"))
    assert ("The GM has paused" in words(done), room.record()) == (True, ["Ravens bid 5"])


def test_a_lot_that_was_paid_for_is_out_of_reach(room):
    with pytest.raises(Refusal, match="can be voided instead"):
        room.play("Ravens 5", "Wolves pass", "Ravens pay").take_back()


def test_the_pass_that_left_a_lot_unsold_can_be_taken_back(room):
    room.play(*EVERYONE_PASSES).take_back()
    assert (room.statuses, room.record()) == (["bidding", "coming", "coming"], ["Ravens passed"])
    room.resume().play("Wolves 5", "Wolves pay").assert_replays()
    assert room.statuses == ["sold", "bidding", "coming"]


def test_that_pass_is_out_of_reach_once_a_person_has_moved_on_the_next_lot(room):
    with pytest.raises(Refusal, match="no such move"):
        room.play(*EVERYONE_PASSES, "Ravens 5").take_back(1)
    assert room.record(2) == ["Ravens bid 5"]


def test_the_gm_chooses_between_that_pass_and_a_bid_that_orders_made_after_it(marines, room):
    room.leave(marines.ravens, None, 9).play(*EVERYONE_PASSES)
    gm = marines.visitor(marines.gm)
    page = gm.get("auctions:take_back", room.auction)
    assert words(page).index("Take back “Ravens bid 5”") < words(page).index("Take back “Wolves passed”")
    gm.send(form_on(page, "auctions:take_back"), reason="A slip", lot_number=1)
    assert (room.record(1), room.record(2)) == (["Ravens passed"], [])


def test_a_purchase_that_orders_made_after_that_pass_is_undone_and_made_again(marines, room):
    room.leave(marines.ravens, None, 9).leave(marines.wolves, None, PASS).play(*EVERYONE_PASSES)
    assert (room.statuses[1], marines.funds()) == ("sold", 35)
    room.take_back()
    assert (room.statuses, marines.funds(), Unit.objects.count()) == (["bidding", "coming", "coming"], 40, 0)
    room.resume().play("Wolves 5", "Wolves pay").assert_replays()
    assert [lot.buyer.army for lot in room.state.lots[:2]] == [marines.wolves, marines.ravens]


def test_a_lot_that_was_shown_after_that_pass_is_not_rolled_again(marines, loaded_dice):
    marines.house_rules(lots_one_at_a_time=True)
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS).play(*EVERYONE_PASSES)
    rolls = marines.campaign.roll_count
    room.take_back().resume().play("Wolves pass")
    assert (str(room.state.on_the_block), marines.campaign.roll_count) == ("3 × Krait", rolls)


def test_the_pass_that_ended_the_auction_reopens_it(marines, room):
    room.play(*EVERYONE_PASSES * 3)
    assert "Take back a pass" in marines.visitor(marines.gm).read("auctions:room", room.auction)
    assert room.take_back().resume().state.situation == "No bid yet for 3 × Krait. It is Wolves’ turn to bid."


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda game, room: game.by_gm(battles.call_off, battle=room.auction.battle), "already called off"),
        (
            lambda game, room: game.by_gm(opening.open_for_battle, battle=room.auction.battle),
            "another auction",
        ),
        (
            lambda game, room: game.by_gm(armies.edit, army=game.ravens, faction=None),
            "its faction",
        ),
    ],
)
def test_an_auction_stays_closed_once_the_campaign_has_moved_on(marines, room, change, cause):
    change(marines, room.play(*EVERYONE_PASSES * 3))
    assert "Take back a pass" not in marines.visitor(marines.gm).read("auctions:room", room.auction)
    with pytest.raises(Refusal, match=cause):
        room.take_back()


def test_an_auction_stays_closed_once_one_of_its_armies_has_retired(marines, loaded_dice):
    moles = marines.army("Moles")
    loaded_dice((1, 1), ROMMEL, KRAITS, (6, 6), (4, 4), (1, 1))
    room = Room(marines, marines.by_gm(opening.open_among, armies=[marines.ravens, marines.wolves, moles]))
    room.play(*(*EVERYONE_PASSES, "Moles pass") * 2)
    marines.by_gm(retirement.retire, row=moles)
    with pytest.raises(Refusal, match="has been retired"):
        room.take_back()


def test_a_cancelled_auction_has_no_move_to_take_back(marines, room):
    marines.by_gm(rulings.cancel, auction=room.play(*EVERYONE_PASSES).auction, reason="Bedtime")
    with pytest.raises(Refusal, match="no such move"):
        room.take_back()


def test_f6_a_lone_bid_lost_to_a_mistyped_cost_can_still_win(marines, loaded_dice):
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS).play("Ravens 5", "Wolves pass")
    price(marines, Rommel=90)
    price(marines, Rommel=9)
    assert room.statuses[0] == "unsold"
    room.take_back().resume().play("Wolves pass", "Ravens pay").assert_replays()
    assert (room.statuses[0], room.state.lots[0].normal_cost) == ("sold", 9)
