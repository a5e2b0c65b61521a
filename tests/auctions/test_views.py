import io
import re

import pytest

from auctions.models import Auction, Entry
from auctions.rules.transcript import replay_file
from auctions.selectors.table import cells
from campaign.armies.services import armies
from campaign.models import Army
from tests.support.campaigns.auction import KRAITS, LITTLE_CRUNCH, ROMMEL, Room, plan_battle, price
from tests.support.pages.forms import form_on
from tests.support.pages.visitor import hidden_value, words


@pytest.fixture
def room(marines, loaded_dice):
    price(marines, Rommel=9)
    return Room.open(marines, loaded_dice, ROMMEL, LITTLE_CRUNCH, KRAITS)


def send(room, user, army, **fields):
    fields = {"turn_number": room.turn_number, "move": "bid"} | fields
    return room.game.visitor(user).post("auctions:move", room.auction, army=army, **fields)


def read(room, user):
    return room.game.visitor(user).read("auctions:room", room.auction)


def test_each_page_is_open_to_the_right_people(marines, room):
    shared = [
        ("index",),
        ("table",),
        ("room", room.auction),
        ("transcript", room.auction),
        ("move", room.auction),
    ]
    gms = [("open",), ("fill",), ("cell", 1, 1), ("prices",), ("give_costs", room.auction)]
    people = [marines.visitor(user) for user in (marines.gm, marines.alice, marines.bob, marines.outsider)]
    for routes, expected in [(shared, [200, 200, 200, 404]), (gms, [200, 403, 403, 404])]:
        for route, *ids in routes:
            assert [each.get(f"auctions:{route}", *ids).status_code for each in people] == expected, route
            assert (
                "/accounts/login/"
                in marines.visitor(None).get(f"auctions:{route}", *ids).redirect_chain[0][0]
            )
    assert [each.post("auctions:cancel", room.auction).status_code for each in people[::-1]] == [
        404,
        403,
        403,
        200,
    ]


def test_the_room_offers_each_visitor_their_own_moves(marines, room):
    owner, rival, gm = (read(room, user) for user in (marines.alice, marines.bob, marines.gm))
    assert "Your turn" in owner
    assert "Bid 5 Bid 1 Pass If nobody else bids, the Fixers will not sell for under 5" in owner
    assert "Ravens’ turn" in rival
    assert "Pass" not in rival
    assert "You are acting for Ravens" in gm
    assert ("Missing normal costs" in gm, "Missing normal costs" in owner) == (True, False)


def test_an_open_room_explains_the_fixers_and_bidding_with_its_own_figures(marines, loaded_dice):
    marines.house_rules(bid_step=3, reserve_percent=60)
    page = read(Room.open(marines, loaded_dice, ROMMEL, KRAITS), marines.bob)
    assert "The Fixers repair wrecks and auction them" in page
    explanation = page.partition("How bidding works")[2]
    assert "at least 3 build points" in explanation
    assert "60% of the normal cost" in explanation


def test_f7_f8_warnings_and_the_fine_are_shown_beside_the_buttons(marines, room):
    room.play("Ravens pass", "Wolves pass", "Ravens 40")
    assert "Wolves is about to fight the Norx" in read(room, marines.bob)
    assert "41, it cannot pay and is fined 21" in read(room, marines.bob)
    room.play("Wolves 41", "Ravens pass")
    assert "Pay 40 Refuse, and be fined 20" in read(room, marines.alice)


def test_a_typed_bid_with_a_warning_is_made_only_once_confirmed(marines, room):
    asked = send(room, marines.alice, marines.ravens, amount="1k")
    assert "fined 500" in words(asked)
    assert not Entry.objects.exists()
    fields = {name: hidden_value(asked, name) for name in ("amount", "heeded", "turn_number")}
    assert "Ravens leads at 1,000" in words(send(room, marines.alice, marines.ravens, **fields))


def test_a_bid_sent_twice_counts_once(marines, room):
    bid = {"amount": "5", "turn_number": room.turn_number, "form_key": "once"}
    send(room, marines.alice, marines.ravens, **bid)
    assert "counted once" in words(send(room, marines.alice, marines.ravens, **bid))
    assert Entry.objects.count() == 1


def test_a_stale_bid_is_neither_made_on_the_next_lot_nor_left_in_its_box(marines, room):
    seen = room.turn_number
    room.play("Ravens pass", "Wolves pass")
    refused = send(room, marines.alice, marines.ravens, amount="17", turn_number=seen, lot_number=1)
    assert "nothing was done. No bid yet for Little Crunch" in words(refused)
    assert "Your bid of 17 was for lot 1" in words(refused)
    assert 'value="17"' not in refused.text
    assert hidden_value(refused, "turn_number") == str(room.turn_number)
    assert Entry.objects.count() == 2


def test_a_refused_bid_stays_in_its_box_while_its_lot_is_on_the_block(marines, room):
    refused = send(room, marines.alice, marines.ravens, amount="lots", lot_number=1)
    assert 'name="amount" value="lots"' in refused.text


@pytest.mark.parametrize(
    ("user", "army", "fields", "cause"),
    [
        ("bob", "wolves", {"amount": "5"}, "Wolves must wait"),
        ("bob", "ravens", {"amount": "1"}, "Only its own player or a GM"),
        ("alice", "ravens", {"amount": "-5"}, "must be 1 or more"),
        ("alice", "ravens", {"amount": "9" * 15}, "too large"),
        ("alice", "ravens", {"amount": "lots"}, "is not an amount"),
        ("alice", "ravens", {"amount": ""}, "Type the amount"),
        ("alice", "ravens", {"move": "withdraw"}, "out of date"),
    ],
)
def test_a_bad_bid_names_its_cause_and_changes_nothing(marines, room, user, army, fields, cause):
    assert cause in words(send(room, getattr(marines, user), getattr(marines, army), **fields))
    assert not Entry.objects.exists()


@pytest.mark.parametrize("rounds", [1, 8])
def test_the_room_makes_a_fixed_number_of_queries(marines, room, django_assert_num_queries, rounds):
    room.play("Ravens 5", "Wolves 6", "Ravens pass", "Wolves refuse", "Ravens pay")
    room.play(*(f"{('Ravens', 'Wolves')[bid % 2]} {bid + 1}" for bid in range(2 * rounds)))
    gm = marines.visitor(marines.gm)
    with django_assert_num_queries(8):
        gm.get("auctions:room", room.auction)


def test_a_downloaded_transcript_replays_across_a_grant(marines, room):
    room.play("Ravens 50")
    marines.by_gm(armies.grant, army=marines.ravens, amount=20, reason="A patron")
    room.play("Wolves pass", "Ravens pay", "Ravens 3")
    download = marines.visitor(marines.bob).get("auctions:transcript", room.auction)
    assert "Auction for Skirmish.json" in download["Content-Disposition"]
    assert replay_file(io.BytesIO(download.content)).as_json()["funds"] == {"Ravens": 10, "Wolves": 40}


def test_f6_the_gm_answers_in_the_room_and_the_price_list_remembers(marines, room):
    gm, field = marines.visitor(marines.gm), f"cost-{marines.design('Krait').pk}"
    assert "is not an amount" in words(gm.post("auctions:give_costs", room.auction, **{field: "a few"}))
    assert "normal cost 9 build points" in words(gm.post("auctions:give_costs", room.auction, **{field: "3"}))
    assert marines.design("Krait").normal_cost == 3


def test_f6_an_old_price_list_cannot_undo_a_newer_price(marines):
    gm = marines.visitor(marines.gm)
    old_page = form_on(gm.get("auctions:prices"), "auctions:prices")
    price(marines, Rommel=9)
    refused = gm.send(old_page, **{f"cost-{marines.design('SPG').pk}": "1,200"})
    assert (marines.design("Rommel").normal_cost, marines.design("SPG").normal_cost) == (9, None)
    gm.send(form_on(refused, "auctions:prices"))
    assert (marines.design("Rommel").normal_cost, marines.design("SPG").normal_cost) == (9, 1200)


def test_f6_a_cost_that_another_gm_gave_first_is_refused_in_view(marines, room):
    gm = marines.visitor(marines.gm)
    old_page = form_on(gm.get("auctions:room", room.auction), "auctions:give_costs")
    price(marines, Krait=2, Little_Crunch=5)
    refused = gm.send(old_page, **{f"cost-{marines.design('Krait').pk}": "3"})
    assert ("changed while your page was open" in words(refused), marines.design("Krait").normal_cost) == (
        True,
        2,
    )


def test_opening_among_armies_that_cannot_pay_is_warned_of_and_has_to_be_confirmed(marines):
    for army in (marines.ravens, marines.wolves):
        marines.by_gm(armies.deduct, army=army, amount=40, reason="Nothing granted yet")
    gm, battle = marines.visitor(marines.gm), plan_battle(marines)
    assert "Ravens has 0 build points" in gm.read("auctions:open")
    for bidders in ({"battle": battle}, {"armies": [marines.ravens.pk, marines.wolves.pk]}):
        assert "None of these armies can pay even the lowest bid" in words(
            gm.post("auctions:open", **bidders)
        )
    assert not Auction.objects.exists()
    gm.post("auctions:open", battle=battle, without_funds="on")
    assert Auction.objects.get().battle == battle


def test_the_gm_gets_from_an_empty_table_to_an_open_auction_by_the_pages(game):
    gm, battle, tollkeeper = game.visitor(game.gm), plan_battle(game), game.design()
    game.design("Sexton SXT-7")
    assert "Open an auction" in gm.read("campaign:battle", battle)
    assert "36 empty cells" in words(gm.post("auctions:open", battle=battle))
    found = gm.read("auctions:cell", 2, 5, words="toll")
    assert ("Tollkeeper" in found, "Sexton" in found) == (True, False)
    gm.post("auctions:cell", 2, 5, design=tollkeeper, count=2)
    assert "35 cells filled" in words(gm.post("auctions:fill"))
    assert str(cells(game.campaign)[2, 5]) == "2 × Tollkeeper TLK-5A"
    assert "Ravens to call odd or even" in words(gm.post("auctions:open", battle=battle))
    assert Auction.objects.get().battle == battle
    for route, *ids in [("campaign:dashboard",), ("campaign:battle", battle), ("auctions:index",)]:
        assert "Auction for Skirmish" in gm.read(route, *ids)


def test_the_rules_page_shows_this_campaigns_step(game):
    page = game.visitor(game.alice).get("campaign:rules").text
    assert '<mark><span class="money">10,000 C-bills</span></mark>, and each bid' in page
    assert all(f'id="F{number}"' in page for number in range(1, 10))


def test_a_turn_at_the_auction_comes_before_picking_units_for_its_battle(marines, room):
    home = marines.visitor(marines.alice).read("campaign:home")
    assert home.index("bid or pass on Rommel") < home.index("Pick units for Skirmish")


def test_f5_an_army_in_debt_is_told_why_it_has_no_bid_to_type(marines, room):
    room.play("Ravens 2", "Wolves 900", "Ravens pass", "Ravens pay")
    page = read(room, marines.bob)
    assert ("Wolves In debt: cannot bid" in page, "Your own amount" in page) == (True, False)


def test_a_lone_bid_says_which_of_the_missing_costs_it_needs(marines, room):
    room.play("Ravens pass", "Wolves pass", "Ravens 3", "Wolves pass")
    assert "waiting for the cost of Little Crunch" in read(room, marines.gm)


def test_with_too_few_armies_the_gm_is_shown_how_to_get_some(marines):
    gm = marines.visitor(marines.gm)
    assert "Open the auction" in gm.read("auctions:open")
    Army.objects.exclude(pk=marines.ravens.pk).update(is_opposition=True, is_hidden=True, player=None)
    page = gm.read("auctions:open")
    assert ("An auction needs two armies" in page, "Open the auction" in page) == (True, False)


def test_a_vehicle_with_no_mounts_yet_says_so_instead_of_offering_to_be_armed(marines, room):
    room.play("Ravens 5", "Wolves pass", "Ravens pay")
    owner, gm = (
        marines.visitor(user).read("auctions:purchase", room.state.lots[0])
        for user in (marines.alice, marines.gm)
    )
    assert "Rommel No mounts yet It can be armed once the GM has added weapon mounts" in owner
    assert ("Arm it" in owner, "Add a mount" in owner, "Add a mount" in gm) == (False, False, True)


def test_the_table_marks_the_rolled_cells_and_the_one_on_the_block(marines, room):
    html = marines.visitor(marines.alice).get("auctions:room", room.auction).text
    assert re.findall(r'<li class="(lit|rolled)"[^>]*><b>(...)</b> (.*?)</li>', html) == [
        ("lit", "1-3", "Rommel"),
        ("rolled", "4-3", "Little Crunch"),
        ("rolled", "4-6", "3 × Krait"),
    ]


@pytest.mark.parametrize("is_open", [True, False])
def test_the_front_page_offers_a_quick_auction_only_to_those_who_may_start_one(
    marines, client, settings, is_open
):
    settings.OPEN_SIGNUP = is_open
    assert ("Quick auction" in words(client.get("/"))) is is_open
