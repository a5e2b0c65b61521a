"""The refit that is shown beside two designs."""

from dataclasses import replace

import pytest

from campaign.designs.mech.mtf.reader import read_mtf
from campaign.library.services.library import set_terms
from tests.support.campaigns.factory import class_a, class_a_and_c, draft_refit, plan
from tests.support.campaigns.game import fresh
from tests.support.files.designs import sample_mtf
from tests.support.files.vehicles import NO_TURRET, TANK
from tests.support.pages.forms import form_on
from workshop.rules.mech.editor import MechEditor
from workshop.selectors.refit_estimates import estimate_refit


def variant(game, change, model="TLK-9"):
    return game.design(mech=replace(change(MechEditor(game.design().blueprint, {})), model=model))


def compared(game, second):
    return game.visitor(game.alice).read("campaign:compare", game.design(), second)


@pytest.mark.parametrize("change", [class_a, class_a_and_c])
@pytest.mark.parametrize("stated", [None, "old", "new", "twin"])
def test_c4_it_has_the_class_and_price_of_the_real_order(game, change, stated):
    game.house_rules(refit_fee_percent=35)
    designs = {"old": game.design(), "new": variant(game, change), "twin": variant(game, change, "TLK-10")}
    if stated:
        game.by_gm(set_terms, design=designs[stated], stated_cost=7_000_000)
    old, new = fresh(designs["old"]), fresh(designs["new"])
    order = plan(game, draft_refit(game, game.unit(), blueprint=new))
    estimate = estimate_refit(game.campaign, old, new)
    assert (estimate.refit.refit_class, estimate.quote.total) == (order.refit_class, order.quote.total)
    assert f"Class {order.refit_class} {order.quote.total:,} C-bills" in compared(game, new)


def test_u3_a_new_turrets_drive_and_stabiliser_cost_what_the_real_order_charges(game):
    game.house_rules(vehicle_part_rate=300)
    old, new = game.design(mech=NO_TURRET), game.design(mech=TANK)
    order = plan(game, draft_refit(game, game.unit(design=old), blueprint=new))
    quote = estimate_refit(game.campaign, old, new).quote
    assert quote.total == order.quote.total
    assert {line.label: line.amount for line in quote.lines}["Turret drive (60 t vehicle)"] == 18_000


def test_it_says_why_there_is_no_refit(game):
    page = compared(game, game.design("Breakwater BKW-1"))
    assert "cannot be refitted into the Breakwater BKW-1" in page
    assert "cannot change the tonnage" in page
    assert "nothing to refit" in compared(game, game.design())


def test_it_says_what_the_campaign_bars(game):
    game.house_rules(latest_year=3100)
    later = variant(game, lambda editor: replace(class_a(editor), year=3101))
    assert "up to 3100" in compared(game, later)


def test_an_item_with_no_price_leaves_the_class_and_no_price(game):
    old = game.design()
    odd = game.design(mech=read_mtf(sample_mtf().replace(b"Medium Laser", b"Death Ray")))
    estimate = estimate_refit(game.campaign, old, odd)
    assert (estimate.refit.refit_class is None, estimate.quote) == (False, None)
    assert "Death Ray" in estimate.obstacles[-1]


def test_a_player_can_draft_it_for_a_unit_of_their_own(game):
    unit, new, alice = game.unit(), variant(game, class_a), game.visitor(game.alice)
    assert "Plan this refit" not in game.visitor(game.bob).read("campaign:compare", unit.design, new)
    alice.send(form_on(alice.get("campaign:compare", unit.design, new), "workshop:refit_from"))
    assert unit.drafts.get().blueprint == new.blueprint
