import pytest

from campaign.home.services import sample
from campaign.models import Roll
from campaign.rules.presets import Preset
from tests.support.campaigns.game import account, fresh
from tests.support.pages.visitor import hidden_value, words
from tests.workshop.repairs.repairing import DESTROYED, FAIL, PASS, damaged, lost, order, report
from workshop.models import RepairOrder


@pytest.fixture
def unit(game):
    return damaged(game, report("LA-5", LA=lost(16, 2), RA=DESTROYED), at=game.ridge)


def test_each_line_has_its_odds_or_its_reason(game, unit):
    page = game.visitor(game.alice).read("workshop:repair_army", game.ravens)
    for text in ("base 7, field +2 9+ 28%", "fitted only at Outreach", "Kettle Ridge has no store"):
        assert text in page


def test_owner_and_gm_may_act_a_rival_may_read_and_an_outsider_neither(game, unit):
    filed = order(game, damaged(game, report(CT=lost(1))), "armor")
    pages = [
        ("workshop:repair_army", game.ravens),
        ("workshop:repair_unit", unit),
        ("workshop:repair_order", filed),
    ]
    for user, read, act in (
        (game.gm, 200, 200),
        (game.alice, 200, 200),
        (game.bob, 200, 403),
        (game.outsider, 404, 404),
    ):
        visitor = game.visitor(user)
        assert visitor.get("workshop:index").status_code == read
        assert visitor.get("workshop:strip", unit).status_code == act
        for page in pages:
            assert (visitor.get(*page).status_code, visitor.post(*page).status_code) == (read, act)


def test_a_hidden_army_is_not_shown_to_players(game):
    hidden = game.unit(game.army("Barons", is_opposition=True))
    alice = game.visitor(game.alice)
    assert alice.get("workshop:repair_unit", hidden).status_code == 404
    assert alice.get("workshop:repair_army", hidden.army).status_code == 404


def test_an_order_sent_twice_rolls_once(game, unit):
    alice, ticks = game.visitor(game.alice), {f"{unit.pk}-roll-LA-5": "on"}
    agreed = hidden_value(alice.post("workshop:repair_unit", unit, **ticks), "agreed")
    for _ in range(2):
        response = alice.post("workshop:repair_unit", unit, **ticks, agreed=agreed, commit="", form_key="one")
    assert "counted once" in words(response)
    assert (Roll.objects.count(), RepairOrder.objects.count()) == (1, 1)


def test_an_order_whose_only_roll_fails_says_that_it_failed(game, loaded_dice):
    unit = damaged(game, report("LA-5"))
    loaded_dice(FAIL)
    filed = order(game, unit, "roll-LA-5")
    assert "1 roll failed" in game.visitor(game.alice).read("workshop:repair_order", filed)


def test_r3_the_result_offers_replacements_for_the_failed_rolls(game, loaded_dice):
    unit, alice = damaged(game, report("LA-5 RA-3")), game.visitor(game.alice)
    loaded_dice(PASS, FAIL)
    filed = order(game, unit, "roll-RA-3 roll-LA-5")
    page = alice.read("workshop:repair_order", filed)
    assert "1 of 2 rolls passed" in page
    assert "still broken" in page
    assert "Total 40,000 C-bills" in page
    alice.confirm("workshop:repair_order", filed, **{f"{unit.pk}-fit-LA-5": "on"})
    assert fresh(unit).state == "ready"
    assert "still broken" not in alice.read("workshop:repair_order", filed)


def test_typed_dice_and_armor_figures_are_checked_and_used(game):
    game.house_rules(typed_dice=True)
    unit, alice = damaged(game, report("LA-5", CT=lost(20), LA=lost(9))), game.visitor(game.alice)
    typed = {"roll-LA-5": "on", "dice-roll-LA-5": "6 6", "armor": "on", "tons": "1", "points-LA": "9"}

    def send(values):
        return words(
            alice.confirm("workshop:repair_unit", unit, **{f"{unit.pk}-{k}": v for k, v in values.items()})
        )

    assert "Type the face of each die" in send(typed | {"dice-roll-LA-5": "7 7"})
    assert "2 or less" in send(typed | {"tons": "9"})
    assert "with real dice" in send(typed)
    assert fresh(unit).condition == report(CT=lost(13))


def test_parts_are_stripped_from_the_page(game, unit):
    game.visitor(game.alice).post("workshop:strip", unit, **{"LA-6:is-medium-laser": "on"})
    assert game.stores(site=game.ridge) == {"Medium Laser": 1}


def test_the_campaigns_pages_lead_to_the_repairs(game, unit):
    alice = game.visitor(game.alice)
    assert "repair rolls for Tollkeeper" in alice.read("campaign:home")
    assert "Repair and reload" in alice.read("campaign:army", game.ravens)
    assert "Strip parts" in alice.read("campaign:unit", unit)
    game.house_rules(repair_target=8)
    assert "On 8 or more" in alice.read("campaign:rules")


@pytest.mark.parametrize("size", [1, 6])
def test_queries_do_not_grow_with_the_company(game, django_assert_max_num_queries, loaded_dice, size):
    loaded_dice(*[FAIL] * size)
    for index in range(size):
        unit = damaged(game, report("LA-5 LA-6", RA=DESTROYED), at=(game.ridge, game.outreach)[index % 2])
        filed = order(game, unit, "roll-LA-5")
    alice = game.visitor(game.alice)
    for page in (
        ("workshop:index",),
        ("workshop:repair_army", game.ravens),
        ("workshop:repair_order", filed),
    ):
        with django_assert_max_num_queries(11):
            alice.read(*page)


def test_in_the_sample_the_rival_has_repaired_and_the_visitor_has_not(db):
    sample.make(founder=account("visitor"), preset=Preset.BATTLETECH, key="one")
    assert [filed.army.name for filed in RepairOrder.objects.all()] == ["Ash Lantern Irregulars"]
