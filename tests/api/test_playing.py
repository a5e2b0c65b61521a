"""Bids, orders, repairs, files and the week, through the API."""

import pytest

from campaign import tasks
from campaign.designs.mul import MAX_MUL_BYTES
from campaign.models import Receipt, ResultFile
from campaign.rules.presets import Preset
from tests.support.campaigns.api_scene import SECRET_MAXIMUM
from tests.support.campaigns.auction import KRAITS, ROMMEL, Room, price
from tests.support.campaigns.game import Game
from tests.support.files.mul import upload
from tests.support.pages.program import Program, error_of
from tests.support.threads import at_once
from workshop.models import RepairOrder


class Seat:
    def __init__(self, room, army):
        self.program = Program.of(room.game, army.player)
        self.auction = f"/auctions/{room.auction.pk}"
        self.orders, self.moves = (f"{self.auction}/armies/{army.pk}/{end}" for end in ("orders", "moves"))

    def move(self, action, amount=None, *, key=None, **changes):
        """In answer to the auction as it stands."""
        seen = self.program.read(self.auction)
        body = {"lot_number": seen["sale"]["lot_number"], "turn_number": seen["turn_number"]}
        return self.program.send(self.moves, body | {"action": action, "amount": amount} | changes, key=key)


@pytest.fixture
def room(marines, loaded_dice):
    """Each army has 40 points, and the Ravens bid first."""
    opened = Room.open(marines, loaded_dice, KRAITS, ROMMEL)
    for lot in opened.state.lots:
        price(marines, **{lot.vehicle: 12 // lot.count})
    return opened


@pytest.fixture
def ravens(room):
    return Seat(room, room.game.ravens)


@pytest.fixture
def wolves(room):
    return Seat(room, room.game.wolves)


def bids_in(room):
    return room.state.sale(room.state.on_the_block).bid_count


ANY_LOT = {"accepted_warnings": ["F7"]}


def test_a_lot_is_bid_for_and_paid_for(room, ravens, wolves):
    after = ravens.move("bid", 7, **ANY_LOT).json()
    assert (after["sale"]["leader"]["name"], after["sale"]["high_bid"], after["sale"]["least_bid"]) == (
        "Ravens",
        7,
        8,
    )
    assert [bidder["is_awaited"] for bidder in after["bidders"]] == [False, True]
    wolves.move("pass")
    [lot, _] = ravens.move("pay").json()["lots"]
    assert (lot["buyer"]["name"], lot["price"], room.game.funds()) == ("Ravens", 7, 33)
    room.assert_replays()


def test_a_move_that_names_another_turn_or_lot_does_nothing(room, ravens):
    for stale in ({"turn_number": room.turn_number - 1}, {"lot_number": 2}):
        assert error_of(ravens.move("bid", 99, **stale)) == (409, "out_of_date")
    assert bids_in(room) == 0


def test_a_move_out_of_turn_is_refused_in_the_words_of_the_rules(wolves):
    refusal = wolves.move("bid", 99)
    assert error_of(refusal) == (409, "against_the_rules")
    assert refusal.json()["message"] == "Wolves must wait for its turn. It is Ravens’ turn to bid."


@pytest.mark.parametrize(("amount", "rule"), [(5, "F6"), (41, "F8")])
def test_a_bid_waits_until_each_of_its_warnings_is_accepted(room, ravens, amount, rule):
    warned = ravens.move("bid", amount, key="same", **ANY_LOT)
    assert error_of(warned) == (409, "warnings_not_accepted")
    rules = [warning["rule"] for warning in warned.json()["warnings"]]
    assert rule in rules
    assert bids_in(room) == 0
    assert (
        ravens.move("bid", amount, key="same", accepted_warnings=rules).json()["sale"]["high_bid"] == amount
    )


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"amount": None}, "amount"),
        ({"amount": "7"}, "amount"),
        ({"amount": 7.5}, "amount"),
        ({"amount": True}, "amount"),
        ({"amount": 10**12 + 1}, "amount"),
        ({"action": "pass"}, "amount"),
        ({"action": "withdraw"}, "action"),
        ({"turn_number": None}, "turn_number"),
        ({"accepted_warnings": [6]}, "accepted_warnings.0"),
        ({"ammount": 7}, "ammount"),
    ],
)
def test_a_wrong_move_names_its_field(room, ravens, changes, field):
    refusal = ravens.move(**{"action": "bid", "amount": 7} | changes)
    assert (*error_of(refusal), refusal.json()["field"]) == (422, "invalid_input", field)
    assert bids_in(room) == 0


def test_an_order_to_pay_for_any_lot_pays(room, ravens, wolves):
    ravens.program.send(ravens.orders, {"maximums": [], "pays_for_any_lot": True}, method="PUT")
    ravens.move("bid", 7, **ANY_LOT)
    [lot, _] = wolves.move("pass").json()["lots"]
    assert (lot["design"]["name"], lot["status"], room.game.funds()) == ("Krait", "sold", 33)


def test_a_key_is_for_one_request_of_one_member(room, ravens, wolves):
    seen = {"turn_number": room.turn_number, **ANY_LOT}
    ravens.move("bid", 7, key="1", **seen)
    assert error_of(ravens.move("bid", 8, key="1", **seen)) == (422, "key_reused")
    elsewhere = ravens.program.send(ravens.orders, {"maximums": []}, method="PUT", key="1")
    assert error_of(elsewhere) == (422, "key_reused")
    assert wolves.move("bid", 8, key="1", **ANY_LOT).json()["sale"]["leader"]["name"] == "Wolves"
    assert ravens.move("bid", 7, key="1", **seen).json()["sale"]["high_bid"] == 7


def test_orders_are_read_back_and_bid_by_themselves(room, ravens, wolves):
    version, maximums = room.game.campaign.version, [{"lot_number": 1, "maximum": 20}]
    wolves.program.send(wolves.orders, {"maximums": maximums, "passes_when_short": True}, method="PUT")
    assert room.game.campaign.version == version
    left = wolves.program.read(wolves.orders)
    assert (left["maximums"], left["passes_when_short"], left["pays_for_any_lot"]) == (maximums, True, False)
    assert wolves.program.send(wolves.orders, left, method="PUT").status_code == 200
    assert ravens.move("bid", 7, **ANY_LOT).json()["sale"]["high_bid"] == 8

    twice = wolves.program.send(wolves.orders, {"maximums": maximums * 2}, method="PUT")
    assert (twice.status_code, twice.json()["field"]) == (422, "maximums")


def test_the_answer_that_is_kept_for_a_repeat_holds_no_maximum(scene, alice):
    orders = f"/auctions/{scene.auction.pk}/armies/{scene.game.ravens.pk}/orders"
    alice.send(orders, {"maximums": [{"lot_number": 2, "maximum": SECRET_MAXIMUM}]}, method="PUT")
    assert str(SECRET_MAXIMUM) not in Receipt.objects.get().destination


def test_the_suggested_repairs_are_quoted_as_on_the_page_and_then_filed(scene, alice, loaded_dice):
    game, repairs = scene.game, f"/armies/{scene.game.ravens.pk}/repairs"
    before, quote = game.funds(), alice.send(f"{repairs}/quote", {}).json()
    on_the_page = game.visitor(game.alice).get("workshop:repair_army", game.ravens).context["offer"].quote
    assert (quote["total"], quote["order"]["agreed"]) == (on_the_page.total, on_the_page.seal)
    assert game.funds() == before

    loaded_dice((6, 6), (1, 1))
    order = alice.send(f"{repairs}/orders", quote["order"]).json()
    assert game.funds() == before - order["total"] == before - quote["total"] < before
    assert [(step["roll"], step["succeeded"]) for step in order["steps"]][:3] == [
        (12, True),
        (2, False),
        (None, True),
    ]


def test_chosen_repairs_are_filed_only_at_the_price_that_was_quoted(scene, alice):
    repairs = f"/armies/{scene.game.ravens.pk}/repairs"
    [needs] = alice.read(f"{repairs}/needs")["items"]
    [armor] = (task["key"] for task in needs["tasks"] if task["work"] == "armor" and not task["obstacle"])
    one_ton = {"unit_id": needs["unit"]["id"], "tasks": [armor], "armor_tons": 1}
    quote = alice.send(f"{repairs}/quote", {"units": [one_ton]}).json()
    assert quote["total"] == 10_000
    assert "its armor will still be" in quote["warnings"][0]

    more = quote["order"] | {"units": [one_ton | {"armor_tons": 2}]}
    assert error_of(alice.send(f"{repairs}/orders", more)) == (409, "quote_changed")
    assert not RepairOrder.objects.exists()
    assert alice.send(f"{repairs}/orders", quote["order"]).json()["total"] == 10_000


def test_an_army_with_nothing_to_repair_gets_no_quote(game, bob):
    assert error_of(bob.send(f"/armies/{game.wolves.pk}/repairs/quote", {})) == (409, "against_the_rules")


def test_the_mul_is_the_one_that_the_page_gives(scene, alice):
    game, side = scene.game, scene.battle.combatants.first()
    mul = alice.get(f"/battles/{scene.battle.pk}/armies/{game.ravens.pk}/mul")
    assert mul.content == game.visitor(game.alice).get("campaign:download_force", side).content
    too_early = alice.get(f"/battles/{scene.raid.pk}/armies/{game.ravens.pk}/mul")
    assert error_of(too_early) == (404, "not_found")
    assert "after the battle starts" in too_early.json()["message"]


def test_results_are_all_taken_or_none_and_mark_the_sheets(scene, alice):
    results, good = f"/battles/{scene.battle.pk}/armies/{scene.game.ravens.pk}/results", scene.result_file
    for bad, cause in ((b"not XML", "bad.mul: "), (b" " * (MAX_MUL_BYTES + 1), "5 MB")):
        refusal = alice.upload(results, upload(good), upload(bad, "bad.mul"))
        assert (*error_of(refusal), refusal.json()["field"]) == (422, "invalid_input", "files")
        assert cause in refusal.json()["message"]
    assert alice.upload(results).json()["field"] == "files"
    assert not ResultFile.objects.exists()

    assert alice.upload(results, upload(good), key="1").json() == {"already_uploaded": []}
    assert scene.fielded.fieldings.get().marked_condition.section("LA").armor_lost == 12
    assert alice.upload(results, upload(good), key="2").json() == {"already_uploaded": ["result.mul"]}
    another = upload(good.replace(b'points="4"', b'points="5"'))
    assert error_of(alice.upload(results, another, key="1")) == (422, "key_reused")


def test_four_copies_of_a_request_at_once_have_one_effect_and_one_answer(transactional_db, loaded_dice):
    game = Game(Preset.STARMARINES)
    room = Room.open(game, loaded_dice, KRAITS, ROMMEL)
    seat = Seat(room, game.ravens)
    body = {"lot_number": 1, "turn_number": room.turn_number, "action": "bid", "amount": 7}
    body |= {"accepted_warnings": ["F6", "F7"]}
    answers = at_once(lambda: Program(seat.program.token).send(seat.moves, body, key="same"), 4)
    assert {(each.status_code, each.content) for each in answers} == {(200, answers[0].content)}
    assert bids_in(room) == 1


def test_the_week_that_is_named_ends_once(game, gm):
    for _ in range(2):
        assert gm.send("/campaign/advance", {"from_week": 1}).json() == {"to_week": 2}
    tasks.tick()
    assert gm.read("/campaign")["week"] == 2
    for week, why in ((1, "has already ended"), (3, "has not begun")):
        refusal = gm.send("/campaign/advance", {"from_week": week})
        assert error_of(refusal) == (409, "out_of_date")
        assert why in refusal.json()["message"]
