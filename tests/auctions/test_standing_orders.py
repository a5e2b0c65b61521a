import re

import pytest

from auctions.models import Entry, StandingOrders
from auctions.rules.standing_orders import PASS, STAKE_PERCENT, WORTH_PERCENT
from auctions.services import opening
from campaign.armies.services import armies
from campaign.core.task_queues import TaskQueue
from campaign.models import Army, Event, LedgerEntry
from campaign.rules.money import MAX_AMOUNT
from campaign.rules.refusal import Refusal
from campaign.tasks import tick
from tests.support.campaigns.auction import KRAITS, LITTLE_CRUNCH, ROMMEL, Room, price
from tests.support.pages.forms import form_on
from tests.support.pages.visitor import words


@pytest.fixture
def room(marines, loaded_dice):
    price(marines, Rommel=9, Krait=2)
    return Room.open(marines, loaded_dice, ROMMEL, KRAITS)


def test_twelve_lots_run_to_their_end_once_every_army_has_left_orders(marines, loaded_dice):
    price(marines, Rommel=2)
    loaded_dice((6, 6), *[ROMMEL] * 12, (3,))
    room = Room(marines, marines.by_gm(opening.open_among, armies=[marines.ravens, marines.wolves]))
    room.leave(marines.wolves, *[2, PASS] * 6, pays=True).leave(marines.ravens, *[1] * 12, pays=True)
    assert [(lot.buyer.army.name, lot.price) for lot in room.state.lots] == [("Wolves", 2), ("Ravens", 1)] * 6
    assert (room.state.auction.stage, StandingOrders.objects.count()) == ("finished", 0)
    room.assert_replays()


def test_huge_maximums_are_one_entry_in_the_ladder_the_log_and_the_transcript(marines, room):
    for army in (marines.ravens, marines.wolves):
        marines.by_gm(armies.grant, army=army, amount=MAX_AMOUNT, reason="A patron")
    for army in (marines.wolves, marines.ravens):
        room.leave(army, MAX_AMOUNT, PASS, pays_for_maximums=False)
    assert Entry.objects.exclude(action="treasury").count() == 3
    assert "999,999,999,995 automatic bids, Wolves led at 1,000,000,000,000" in marines.log()[-2]
    ladder = marines.visitor(marines.alice).read("auctions:room", room.auction)
    assert "Wolves after 999,999,999,995 automatic bids 1,000,000,000,000" in ladder
    room.play("Wolves refuse", "Ravens pay").assert_replays()
    assert room.state.lots[0].price == MAX_AMOUNT - 1


def test_an_automatic_move_is_put_down_to_nobody(marines, room):
    room.leave(marines.wolves, 9, pays=True).leave(marines.ravens, None, PASS)
    room.play("Ravens 5", "Ravens pass", by=marines.gm)
    said = Event.objects.order_by("number").filter(text__startswith="Lot ")
    by_gm, automatic = (marines.gm.pk, marines.ravens.pk), (None, None)
    assert list(said.values_list("actor", "acting_for")) == [by_gm, automatic, by_gm, automatic, automatic]
    assert LedgerEntry.objects.get(kind="auction").author is None
    assert not Entry.objects.filter(bidder__army=marines.wolves, by_gm=True).exists()


def test_leaving_orders_changes_nothing_that_anyone_else_can_see(marines, room):
    routes = [("auctions:room", room.auction), ("auctions:transcript", room.auction), ("auctions:index",)]
    routes += [("campaign:log",), ("campaign:home",), ("campaign:dashboard",)]
    others = [marines.visitor(user) for user in (marines.alice, marines.gm)]

    def seen():
        pages = [words(other.get(*route)) for other in others for route in routes]
        return pages, marines.campaign.version, room.turn_number

    before = seen()
    sent = {"maximum-1": "37", "pass-2": "on", "pays": "on"}
    own = words(marines.visitor(marines.bob).post("auctions:orders", room.auction, marines.wolves, **sent))
    assert "up to 37 build points on this lot, has orders for 1 later lot and pays automatically." in own
    assert seen() == before


def test_orders_sent_twice_stir_no_page_either(marines, room):
    bob, version = marines.visitor(marines.bob), marines.campaign.version
    for _ in range(2):
        bob.post("auctions:orders", room.auction, marines.wolves, form_key="twice", **{"maximum-1": "37"})
    assert marines.campaign.version == version


def test_lapsed_orders_do_not_wake_when_the_army_is_handed_back(marines, room):
    room.leave(marines.wolves, 37)
    for player in (None, marines.bob):
        marines.by_gm(armies.hand_over, army=marines.wolves, player=player, reason="A holiday")
    assert room.play("Ravens 5").record() == ["Ravens bid 5"]


def test_a_gm_can_neither_see_nor_set_a_players_orders(marines, room):
    room.leave(marines.wolves, 37)
    with pytest.raises(Refusal, match="Only the player of Wolves"):
        room.leave(marines.wolves, PASS, by=marines.gm)
    for user in (marines.gm, marines.alice):
        assert marines.visitor(user).get("auctions:orders", room.auction, marines.wolves).status_code == 403


def test_orders_lapse_unseen_when_the_army_changes_hands(marines, room):
    room.leave(marines.wolves, 37)
    Army.objects.filter(pk=marines.wolves.pk).update(player=None)
    assert (
        'value="37"'
        not in marines.visitor(marines.gm).get("auctions:orders", room.auction, marines.wolves).text
    )
    assert room.play("Ravens 5").record() == ["Ravens bid 5"]


def test_the_form_shows_what_was_left_and_a_blank_withdraws_it(marines, room):
    room.leave(marines.wolves, 37, PASS)
    bob = marines.visitor(marines.bob)
    page = bob.get("auctions:orders", room.auction, marines.wolves).text
    assert 'name="maximum-1" value="37"' in page
    assert re.search(r'name="pass-2"[^>]* checked', page)
    bob.post("auctions:orders", room.auction, marines.wolves)
    assert room.play("Ravens 5").record() == ["Ravens bid 5"]


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"maximum-1": "7", "pass-1": "on"}, "but not both"),
        ({"maximum-1": "0"}, "must be 1 or more"),
        ({"maximum-1": "lots"}, "is not an amount"),
        ({"bids_by_itself": "on"}, "Only an army with no player"),
    ],
)
def test_a_bad_order_names_its_cause_and_saves_nothing(marines, room, sent, cause):
    bob = marines.visitor(marines.bob)
    assert cause in words(bob.post("auctions:orders", room.auction, marines.wolves, **sent))
    assert not StandingOrders.objects.exists()


def test_f3_a_hidden_lot_takes_no_order(marines, loaded_dice):
    marines.house_rules(lots_one_at_a_time=True)
    with pytest.raises(Refusal, match="Lot 2 has not been shown"):
        Room.open(marines, loaded_dice, ROMMEL, KRAITS).leave(marines.wolves, 5, 5)


def test_f6_a_maximum_waits_for_the_normal_cost_and_then_opens_at_the_minimum(marines, loaded_dice):
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS).leave(marines.ravens, 20)
    told = [
        "orders of Ravens will not bid" in marines.visitor(u).read("auctions:room", room.auction)
        for u in (marines.alice, marines.gm)
    ]
    assert (room.record(), told) == ([], [True, False])
    price(marines, Rommel=9)
    assert room.record()[-1] == "Ravens bid 5"


def test_an_army_with_no_player_calls_bids_and_pays_by_itself(marines, loaded_dice):
    price(marines, Little_Crunch=12)
    pair = [marines.army("Moles"), marines.army("Voles")]
    loaded_dice((1, 1), LITTLE_CRUNCH, LITTLE_CRUNCH, (3,))
    page = marines.visitor(marines.gm).post("auctions:open", armies=[a.pk for a in pair], self_bidding="on")
    assert words(page).count("Sold to Voles for 9 build points") == 2
    rules = marines.visitor(marines.alice).read("campaign:rules")
    assert f"up to {WORTH_PERCENT}% of the normal cost or {STAKE_PERCENT}% of its treasury" in rules


def test_f5_an_army_that_falls_into_debt_on_its_turn_is_not_asked(marines, room):
    marines.by_gm(armies.deduct, army=marines.ravens, amount=41, reason="Back taxes")
    page = marines.visitor(marines.alice).read("auctions:room", room.auction)
    assert ("can only pass" in page, "Your own amount" in page) == (True, False)
    tick(TaskQueue.TURNS)
    assert room.record()[-1] == "Ravens passed"


def test_f5_an_army_in_debt_is_not_invited_to_type_ahead(marines, room):
    marines.by_gm(armies.deduct, army=marines.wolves, amount=41, reason="Back taxes")
    assert "Your own amount" not in marines.visitor(marines.bob).read("auctions:room", room.auction)


def orders_form(visitor, room, army):
    return form_on(visitor.get("auctions:orders", room.auction, army), "auctions:orders")


@pytest.mark.parametrize(("ticks", "status"), [({}, "sold"), ({"pays_for_maximums": None}, "paying")])
def test_a_maximum_pays_for_its_lot_unless_that_is_unticked(marines, room, ticks, status):
    bob = marines.visitor(marines.bob)
    bob.send(orders_form(bob, room, marines.wolves), **{"maximum-1": "9"}, **ticks)
    assert room.play("Ravens 5", "Ravens pass").statuses[0] == status


def test_a_maximum_on_one_lot_does_not_pay_for_another(marines, room):
    room.leave(marines.wolves, None, 9).play("Ravens 5", "Wolves 6", "Ravens pass")
    assert room.statuses[0] == "paying"


def test_orders_from_a_second_tab_lose_no_maximum_and_stir_no_page(marines, room):
    bob, version = marines.visitor(marines.bob), marines.campaign.version
    first_tab, second_tab = (orders_form(bob, room, marines.wolves) for _ in range(2))
    bob.send(first_tab, **{"maximum-2": "7"})
    refused = bob.send(second_tab, **{"maximum-1": "6"})
    assert "changed while your page was open" in words(refused)
    assert StandingOrders.objects.get().maximums == {"2": 7}
    bob.send(form_on(refused, "auctions:orders"))
    assert (StandingOrders.objects.get().maximums, marines.campaign.version) == ({"1": 6, "2": 7}, version)


def test_orders_are_not_out_of_date_just_because_a_lot_was_settled(marines, room):
    bob = marines.visitor(marines.bob)
    form = orders_form(bob, room, marines.wolves)
    room.play("Ravens pass", "Wolves pass")
    bob.send(form, **{"maximum-2": "7"})
    assert StandingOrders.objects.get().maximums == {"2": 7}


def test_an_army_handed_to_the_gm_loses_its_orders_as_the_page_says_and_the_gm_bids(marines, room):
    room.leave(marines.wolves, 37)
    gm = marines.visitor(marines.gm)
    assert "standing orders for auctions are deleted" in gm.read("campaign:hand_over", marines.wolves)
    marines.by_gm(armies.hand_over, army=marines.wolves, player=None, reason="Bob has left")
    assert not StandingOrders.objects.exists()
    room.play("Ravens 5").play("Wolves 6", "Ravens pass", "Wolves pay", by=marines.gm)
    assert room.state.outcome(room.state.lots[0]) == "sold to Wolves for 6 build points"
