"""W4: base pay, weight classes, victories, the employer's shares, and the estimate."""

import pytest

from campaign.armies.selectors.travel import Shipment
from campaign.armies.services import sites, travel
from campaign.battles.services import reopening, reports, stories
from campaign.designs.condition import Condition
from campaign.gm.services import corrections
from campaign.market.selectors.contracts import accounts, quote_pay
from campaign.market.services import contracts, offers
from campaign.models import Contract, Expense, LedgerEntry
from campaign.rules.battles.story import DRAW
from campaign.rules.economy.contracts import by_weight_class
from campaign.rules.refusal import Refusal
from tests.support.campaigns import economy
from tests.support.campaigns.economy import contract, pay
from tests.support.campaigns.factory import refit
from tests.support.campaigns.game import fresh
from tests.support.pages.visitor import words
from tests.workshop.repairs import repairing
from tests.workshop.repairs.repairing import FAIL, PASS, PRECISION, lost, report
from workshop.services import stripping
from workshop.services.repairs import file_order

LIGHT = "Whimbrel WMB-2A"


def statement(posted):
    return [(line.label, line.amount) for line in accounts(fresh(posted))[0].lines]


def earned(posted):
    return accounts(fresh(posted))[0].total


def reverse(game, entry):
    game.by_gm(corrections.reverse_entry, entry=entry, reason="A slip")


def test_w4_a_weight_class_with_no_retainer_is_paid_like_the_one_below():
    assert by_weight_class(10, 20, None, 0) == {"light": 10, "medium": 20, "heavy": 20, "assault": 0}


def test_w4_base_pay_is_earned_once_and_a_victory_bonus_for_each_battle_won(game):
    posted = contract(game, game.ravens, game.wolves, medium_retainer=25_000, base_pay=70, victory_bonus=9)
    lance = [game.unit(site=game.ridge, design=design) for design in (LIGHT, LIGHT, "Tollkeeper TLK-5A")]
    assert earned(posted) == 0
    for winner in (1, 2, DRAW):
        game.by_gm(stories.give_result, battle=game.fight(dict.fromkeys(lance, Condition())), winner=winner)
    retainers = [
        ("Skirmish, week 1: 2 light units at 10,000", 20_000),
        ("Skirmish, week 1: 1 medium unit at 25,000", 25_000),
    ]
    assert statement(posted) == [("Base pay", 70), *retainers, ("Skirmish, week 1: won", 9), *retainers * 2]
    ravens, wolves = game.funds(), game.funds(game.wolves)
    pay(game, posted)
    assert game.funds() == ravens + 135_079
    assert game.funds(game.wolves) == wolves  # Their side won a battle, but they fielded nothing.


def test_w4_w8_the_victory_bonus_follows_the_result_until_it_is_paid(game):
    posted = contract(game, game.ravens, retainer=0, victory_bonus=9)
    battle, funds = game.fight({game.unit(site=game.ridge): Condition()}), game.funds()
    ravens = battle.combatants.get(side=1)

    def earned_if(winner):
        game.by_gm(stories.give_result, battle=battle, winner=winner)
        return earned(posted)

    assert [earned_if(winner) for winner in (1, 2, 1)] == [9, 0, 9]
    game.by_gm(reopening.reopen, combatant=ravens, reason="A slip")
    assert earned(posted) == 0
    game.by_gm(reports.file, combatant=ravens)
    assert earned_if(1) == 9
    assert "Garrison" not in game.log()[-1]
    pay(game, posted)

    assert (earned_if(2), game.funds()) == (9, funds + 9)
    assert game.log()[-1].endswith("This does not change the pay for Garrison, which is closed.")


def test_w4_the_employer_shares_freight_to_and_from_its_site_while_the_army_holds_the_contract(game):
    early, unit = game.unit(), game.unit()
    depot = game.by_gm(sites.add, name="Depot", travel_weeks=1)
    game.ship(early, to=game.ridge)
    posted = contract(game, game.ravens, freight_percent=75)
    game.ship(game.unit(), to=depot)
    game.ship(unit, to=game.ridge)
    game.advance()
    game.by_gm(contracts.amend, contract=posted, bonuses={}, freight_percent=10)
    game.ship(unit, to=game.outreach)
    assert statement(posted) == [
        ("Freight from Outreach to Kettle Ridge, week 1: 75% of 50,000", 37_500),
        ("Freight from Kettle Ridge to Outreach, week 2: 10% of 50,000", 5_000),
    ]


def test_w4_only_one_employer_shares_a_trip_between_two_contracts(game):
    less = contract(game, game.ravens, freight_percent=60)
    more = contract(game, game.ravens, site=game.outreach, freight_percent=100)
    game.ship(game.unit(), to=game.ridge)
    assert (earned(less), earned(more)) == (0, 50_000)


def test_w4_a_trip_that_could_still_be_cancelled_is_not_shared(game):
    posted, unit = contract(game, game.ravens, retainer=0, freight_percent=100), game.unit(site=game.ridge)
    game.fight({unit: Condition()})
    funds, (trip,) = game.funds(), game.ship(unit, to=game.outreach)
    assert "Ravens still has 1 unit at Kettle Ridge" in quote_pay(posted, {}).warnings[0]
    pay(game, posted)
    game.by(game.alice, travel.cancel, trip=trip)
    assert game.funds() == funds


def test_w4_a_payment_is_reversed_or_shared_but_never_both(game):
    posted, funds = contract(game, game.ravens, freight_percent=100), game.funds()
    (first,), (second,) = (game.ship(game.unit(), to=game.ridge) for _ in range(2))
    reverse(game, first.payment)
    pay(game, posted)
    assert game.funds() == funds
    with pytest.raises(Refusal, match="employer of Garrison"):
        reverse(game, second.payment)
    reverse(game, LedgerEntry.objects.get(kind="contract"))
    reverse(game, second.payment)
    assert game.funds() == funds


def test_w4_freight_for_stores_is_shared_too_and_is_lost_by_giving_the_contract_up(game):
    posted = contract(game, game.ravens, freight_percent=50)
    economy.buy_parts(game, {"is-medium-laser": 4})
    game.ship(to=game.ridge, origin=game.outreach, load=Shipment(stock={game.ravens.stock.get(): 4}))
    assert earned(posted) == 2_000
    assert (
        "employer’s share of your freight" in game.visitor(game.alice).get("campaign:contract", posted).text
    )
    game.by(game.alice, contracts.give_up, engagement=posted.engagements.get())
    assert not Expense.objects.exists()


@pytest.fixture
def posted(game):
    """At Outreach, where everything can be repaired."""
    return contract(game, game.ravens, site=game.outreach, retainer=0, repair_percent=50)


def laser_of(unit):
    return next(each.slot for each in unit.design.sheet.components if each.part.key == "is-medium-laser")


def strip(game, unit, slot):
    """And get rid of the part, so that its replacement has to be bought."""
    game.by(game.alice, stripping.strip, unit=unit, slots=[slot])
    economy.sell(game, *game.ravens.stock.all())


def test_w4_the_employer_shares_parts_armor_and_ammunition_after_its_battle(game, posted, loaded_dice):
    unit = game.unit()
    laser = laser_of(unit)
    game.fight({unit: report(str(laser), fired={"RT-1": 3}, LT=lost(armor=10))})
    assert f"Ravens has not repaired {unit}" in quote_pay(posted, {}).warnings[0]
    loaded_dice(FAIL)
    repairing.order(game, unit, f"roll-{laser}")
    order = repairing.order(game, unit, f"fit-{laser} fit-RT-1 armor")
    assert order.total == 40_000 + 6_000 + 10_000
    assert statement(posted) == [(f"Repairs to {unit}, week 1: 50% of 56,000", 28_000)]
    assert quote_pay(posted, {}).warnings == ()
    assert fresh(unit).outlay == 28_000  # W5: only the army's own half.


def test_w4_damage_from_other_battles_is_left_out_point_for_point(game):
    unit = repairing.damaged(game, report(fired={"RT-1": 9}, LT=lost(armor=12)))
    posted = contract(game, game.ravens, site=game.outreach, retainer=0, repair_percent=100)
    game.fight({unit: report(fired={"RT-1": 10}, LT=lost(armor=12), RT=lost(armor=4))})
    repairing.order(game, unit, "fit-RT-1 armor")
    assert earned(posted) == 6_000 * 1 // 10 + 10_000 * 4 // 16


def test_w4_a_part_from_the_stores_counts_at_what_was_paid_for_it(game, posted):
    offer = game.by_gm(offers.post, ware="is-medium-laser", price=1_000)
    economy.take_offer(game, offer)
    unit = game.unit()
    game.fight({unit: report(str(laser_of(unit)))})
    repairing.order(game, unit, f"fit-{laser_of(unit)}")
    assert earned(posted) == 500


@pytest.mark.parametrize("mended_by", ["a roll", "a new part", "the GM"])
def test_w4_the_employer_never_replaces_a_part_that_was_stripped(game, posted, loaded_dice, mended_by):
    unit = game.unit()
    laser = laser_of(unit)
    game.fight({unit: report(str(laser))})
    if mended_by == "the GM":
        game.by_gm(corrections.set_condition, unit=unit, marked=Condition(), reason="A slip")
    else:
        loaded_dice(PASS)
        repairing.order(game, unit, f"{'roll' if mended_by == 'a roll' else 'fit'}-{laser}")
    before = earned(posted)
    strip(game, unit, laser)
    assert repairing.order(game, unit, f"fit-{laser}").total == 40_000
    assert earned(posted) == before


def test_w4_nor_one_that_was_stripped_before_its_section_was_lost(game, posted):
    unit = game.unit()
    laser = laser_of(unit)
    strip(game, unit, laser)
    game.fight({unit: economy.without(laser.section)})
    repairing.order(game, unit, f"section-{laser.section}")
    before = earned(posted)
    repairing.order(game, unit, f"fit-{laser}")
    assert earned(posted) == before > 0


def test_w4_another_munition_is_no_repair(game, posted):
    unit = repairing.damaged(game, report(fired={"RT-1": 10}))
    repairing.load(game, unit, {"RT-1": PRECISION})
    assert earned(posted) == 0


def test_w4_a_refit_or_a_trade_ends_the_cover(game, posted):
    refitted, traded = (repairing.damaged(game, report(LT=lost(armor=16))) for _ in range(2))
    refit(game, refitted, lambda editor: editor.swap(laser_of(refitted), "is-small-laser"))
    repairing.order(game, refitted, "armor")
    economy.trade(game, [traded])
    choices = {fresh(traded): repairing.tick("armor")}
    agreed = repairing.quote(game, choices).seal
    game.by(game.bob, file_order, army=game.wolves, choices=choices, agreed=agreed)
    assert not Expense.objects.exists()


def test_w4_a_reopened_report_counts_as_it_was_filed_last(game, posted):
    unit = game.unit()
    combatant = game.fight({unit: report(LT=lost(armor=16), RT=lost(armor=16))}).combatants.first()
    game.by_gm(reopening.reopen, combatant=combatant, reason="A slip")
    game.by_gm(reports.mark_damage, fielding=combatant.fieldings.get(), marked=report(LT=lost(armor=16)))
    game.by_gm(reports.file, combatant=combatant)
    marked = report(LT=lost(armor=16), RT=lost(armor=16))
    game.by_gm(corrections.set_condition, unit=unit, marked=marked, reason="Sabotage")
    assert repairing.order(game, unit, "armor").total == 20_000
    assert earned(posted) == 5_000


def test_w4_a_repair_whose_payment_is_reversed_is_not_shared(game, posted):
    order = repairing.order(game, repairing.damaged(game, report(LT=lost(armor=16))), "armor")
    reverse(game, order.payment)
    assert earned(posted) == 0


def test_w4_closing_warns_of_a_battle_with_no_result(game):
    posted = contract(game, game.ravens, game.wolves, victory_bonus=5)
    game.battle(game.unit(site=game.ridge))
    assert quote_pay(posted, {}).warnings == (
        "Skirmish has no result yet, so nobody gets the bonus for winning it.",
    )


def test_w4_a_player_is_told_beforehand_that_freight_would_eat_the_pay(game):
    posted, alice = contract(game), game.visitor(game.alice)
    assert "no estimate" in alice.read("campaign:contract", posted)
    there, _ = game.unit(site=game.ridge), game.unit()
    page = alice.read("campaign:contract", posted)
    assert "likely to lose money" in page
    assert (
        "W4 20,000 Freight to the site W2 −50,000 Freight back to Outreach W2 −100,000 Total −130,000" in page
    )

    def estimate(**guess):
        return alice.read("campaign:contract_forecast", posted, game.ravens, **guess)

    assert "6 battles: 1 unit at 10,000 W4 60,000 Freight back" in estimate(units=there.pk, battles=6, wins=0)
    assert "more than the number of battles" in estimate(units=there.pk, battles=1, wins=2)
    assert "Tick at least one unit" in estimate(battles=1, wins=0)


def test_w4_every_term_can_be_posted_or_left_empty_by_the_pages(game):
    gm, usual = game.visitor(game.gm), {"site": game.ridge, "salvage_rights": "full"}
    assert '<details class="card">' in gm.get("campaign:post_contract").text
    refused = gm.post("campaign:post_contract", name="Raid", repair_percent=101, **usual)
    assert '<details class="card" open>' in refused.text
    gm.post("campaign:post_contract", name="Charity", **usual)
    assert game.log()[-1] == "A contract was posted: Charity, at Kettle Ridge."
    terms = {"base_pay": "1m", "retainer": "10k", "heavy_retainer": "30k", "freight_percent": 40}
    page = words(gm.post("campaign:post_contract", name="Raid", **usual, **terms))
    assert "medium unit per battle 10,000" in page
    assert "heavy unit per battle 30,000" in page
    assert "freight to and from Kettle Ridge 40%" in page
    assert "1,000,000 C-bills in base pay and 10,000 to 30,000" in Contract.objects.first().pay_in_words


def test_a_contracts_briefing_is_markdown_like_a_battles(game):
    posted = contract(game, briefing="Hold **the ridge**. <b>Now</b>")
    page = game.visitor(game.alice).get("campaign:contract", posted)
    assert "Hold <strong>the ridge</strong>. &lt;b&gt;Now" in page.text
