import pytest

from campaign.armies.selectors.travel import Shipment
from campaign.armies.services import sites, travel
from campaign.designs.catalogue.equipment import catalogue
from campaign.designs.condition import Condition
from campaign.designs.plain.design import PlainDesign
from campaign.designs.sheet import Slot
from campaign.library.services import library
from campaign.models import Pilot
from campaign.rules.refusal import Refusal
from tests.support.campaigns.game import fresh

PPC = catalogue()["is-ppc"].part
HIT = Condition(hits=frozenset({Slot("RA", 3)}))


def test_w2_a_unit_travels_for_a_week_with_its_pilot_at_a_price_per_ton(game):
    unit = game.unit()
    game.ship(unit, to=game.ridge)
    assert (fresh(unit).site, fresh(unit).job_description) == (None, "in transit until week 2")
    assert game.funds() == 20_000_000 - 50_000
    game.advance()
    assert (fresh(unit).site, fresh(unit).is_free, fresh(unit.pilot).site) == (game.ridge, True, game.ridge)


def test_w2_the_longer_of_the_two_ends_counts(game):
    far = game.by_gm(sites.add, name="Far", travel_weeks=3)
    unit = game.unit(site=far)
    game.ship(unit, to=game.outreach)
    game.advance(2)
    assert fresh(unit).site is None
    game.advance()
    assert fresh(unit).site == game.outreach


def test_w2_starmarines_travel_is_free_and_instant_and_needs_no_weight(marines):
    design = marines.by_gm(library.add_plain, plain=PlainDesign("Mudlark"))
    unit = marines.unit(design=design)
    marines.ship(unit, to=marines.ridge)
    assert (fresh(unit).site, marines.funds()) == (marines.ridge, 40)


def test_w2_freight_asks_for_a_missing_weight(game):
    unit = game.unit(design=game.by_gm(library.add_plain, plain=PlainDesign("Mudlark")))
    with pytest.raises(Refusal, match="Mudlark has no weight"):
        game.ship(unit, to=game.ridge)


def test_w2_stores_and_spare_pilots_travel_too(game):
    game.stock(PPC, 3)
    game.stock(PPC, 1, site=game.ridge)
    spare = Pilot.objects.create(campaign_id=game.pk, army=game.ravens, name="Spare", site=game.outreach)
    pile = game.ravens.stock.get(site=game.outreach)
    game.ship(to=game.ridge, origin=game.outreach, load=Shipment(pilots=[spare], stock={pile: 2}))
    assert (game.stores(), game.stores(site=game.ridge), game.funds()) == ({"PPC": 1}, {"PPC": 1}, 19_986_000)
    game.advance()
    assert (game.stores(site=game.ridge), fresh(spare).site) == ({"PPC": 3}, game.ridge)


def test_w2_a_unit_that_fought_this_week_leaves_at_the_next_advance(game):
    fought, rested = game.unit(site=game.ridge), game.unit(site=game.ridge)
    game.fight({fought: Condition()})
    game.ship(fought, rested, to=game.outreach)
    assert (fresh(fought).site, fresh(rested).site) == (game.ridge, None)
    game.advance()
    assert (fresh(fought).site, fresh(rested).site) == (None, game.outreach)
    game.advance()
    assert fresh(fought).site == game.outreach


def test_w2_a_trip_that_has_not_left_is_refunded_once(game):
    unit = game.unit(site=game.ridge)
    game.fight({unit: Condition()})
    (trip,) = game.ship(unit, to=game.outreach)
    game.by(game.alice, travel.cancel, trip=trip)
    with pytest.raises(Refusal, match="only cancel"):
        game.by(game.alice, travel.cancel, trip=trip)
    game.advance(2)
    assert (fresh(unit).site, fresh(unit).is_free, game.funds()) == (game.ridge, True, 20_000_000)


def test_w2_a_unit_is_in_one_job_at_a_time(game):
    unit = game.unit(site=game.ridge)
    game.battle(unit)
    with pytest.raises(Refusal, match="in a battle"):
        game.ship(unit, to=game.outreach)


def test_w2_only_what_the_army_has_there_can_be_shipped(game):
    game.stock(PPC, 1)
    with pytest.raises(Refusal, match="has 1 PPC at Outreach"):
        game.ship(to=game.ridge, origin=game.outreach, load=Shipment(stock={game.ravens.stock.get(): 2}))
    with pytest.raises(Refusal, match="Ravens does not have"):
        game.ship(game.unit(), game.unit(game.wolves), to=game.ridge)


def test_r2_hits_left_unrolled_fail_when_the_unit_leaves_after_a_warning(game):
    unit = game.unit(site=game.ridge)
    game.fight({unit: HIT})
    quote = game.shipping_quote(Shipment([fresh(unit)]), game.ridge, game.outreach)
    assert "count as failed" in quote.warnings[-1]
    game.ship(unit, to=game.outreach)
    assert fresh(unit).awaits_rolls
    game.advance()
    assert (fresh(unit).awaits_rolls, fresh(unit).condition.hits) == (False, HIT.hits)


def test_r1_a_barred_unit_keeps_its_rolls_and_recovers_at_outreach(game):
    unit = game.unit(site=game.ridge)
    game.fight({unit: HIT}, no_recovery=True)
    game.ship(unit, to=game.outreach)
    game.advance()
    assert fresh(unit).no_recovery
    game.advance()
    assert (fresh(unit).no_recovery, fresh(unit).awaits_rolls) == (False, True)
