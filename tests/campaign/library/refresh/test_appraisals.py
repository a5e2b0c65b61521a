"""The GM's price for an item that has become known."""

from dataclasses import replace

import pytest

from campaign.designs.catalogue import systems
from campaign.designs.catalogue.equipment import catalogue
from campaign.library.services.refresh import prices
from campaign.market.selectors import market
from campaign.models import ItemPrice, Stock
from campaign.rules.refusal import Refusal
from tests.support.campaigns.game import fresh
from tests.support.campaigns.upgrades import (
    LANCE,
    LANCE_ROW,
    UNKNOWN_LANCE,
    appraise,
    design_with,
    part_in,
    row,
    with_spelling,
)
from tests.support.pages.visitor import words


def test_the_gms_price_holds_and_the_other_figures_are_the_lists(game, upgrade):
    appraise(game, price=50_000, slots=3, tons=9)
    design = design_with(game, *[LANCE] * 3)
    game.stock(part_in(design))
    upgrade(LANCE_ROW)
    assert (fresh(design).cost, fresh(design).unlisted) == (design.cost, [])
    assert (part_in(design).key, part_in(design).price, part_in(design).tons) == (LANCE_ROW.key, 50_000, 2)
    assert (
        market.goods(game.campaign, game.ravens)[LANCE_ROW.key].price == Stock.objects.get().price == 50_000
    )
    assert design_with(game, *[LANCE] * 3, model="Later").cost == design.cost
    assert any(all(fact in line for fact in ("ISSquallLance", "50,000", "90,000")) for line in game.log())


def test_a_price_for_each_slot_becomes_one_for_the_whole(game, upgrade):
    appraise(game, price=20_000, slots=1)
    design = design_with(game, *[LANCE] * 3)
    upgrade(LANCE_ROW)
    assert (fresh(design).cost, part_in(design).price) == (design.cost, 60_000)


def test_a_price_that_agrees_with_the_list_is_not_kept_apart(game, upgrade):
    appraise(game, price=90_000, slots=3)
    design = design_with(game, *[LANCE] * 3)
    upgrade(LANCE_ROW)
    assert (fresh(design).cost, fresh(design).appraised, ItemPrice.objects.count()) == (design.cost, {}, 0)


def test_one_more_spelling_of_a_known_item_changes_no_other_designs_price(game, upgrade):
    appraise(game, "Middling Laser", price=1)
    odd, usual, laser = design_with(game, "Middling Laser"), game.design(), catalogue()["is-medium-laser"]
    upgrade(with_spelling(laser.key, "Middling Laser"))
    assert (fresh(usual).cost, part_in(odd).price) == (usual.cost, laser.price)
    assert any("Middling Laser" in line and "uses its list price" in line for line in game.log())


def test_the_price_of_the_plating_on_an_item_follows_the_item(game, upgrade):
    appraise(game, price=90_000, slots=3)
    appraise(game, "Plating", key=f"armored:{UNKNOWN_LANCE}", price=4000)
    design = design_with(game, *[f"{LANCE} (ARMORED)"] * 3)
    upgrade(LANCE_ROW)
    assert design.cost is not None
    assert fresh(design).cost == design.cost


def test_a_system_keeps_its_key_and_the_gms_price(game, upgrade, monkeypatch):
    appraise(game, "Slate armor", key="armor:slate", price=7000, per_ton=16)
    design = design_with(game, armor="Slate")
    game.stock(design.sheet.armor.part)
    monkeypatch.setitem(systems.ARMORS, "slate", replace(systems.ARMORS["standard"], name="Split slate"))
    upgrade()
    assert (fresh(design).cost, fresh(design).unlisted) == (design.cost, [])
    assert Stock.objects.values_list("name", "price").get() == ("Split slate armor", 7000)


def test_a_type_of_heat_sink_follows_though_none_is_in_a_slot(game, upgrade, monkeypatch):
    appraise(game, "Frost heat sink", price=3000)
    design = design_with(game, heat_sinks="10 Frost")
    sink = row("Frost Sink", like="single-heat-sink", price=9000)
    monkeypatch.setitem(systems.HEAT_SINKS, "frost", sink.key)
    upgrade(sink)
    assert design.cost is not None
    assert (fresh(design).cost, fresh(design).repriced) == (design.cost, {sink.key})


def test_what_is_still_unknown_keeps_its_appraisal(game, upgrade):
    appraise(game, "Moonbeam", price=5000, tons=3)
    design = design_with(game, *[LANCE] * 3, "Moonbeam")
    upgrade(LANCE_ROW)
    assert fresh(design).cost == design_with(game, model="Bare").cost + 135_000 + 7500
    assert (part_in(design, 4).tons, fresh(design).repriced) == (3, set())


def test_the_gm_can_go_over_to_the_lists_price(game, upgrade):
    appraise(game, price=50_000, slots=3)
    design, other = (design_with(game, *[LANCE] * 3, model=model) for model in "AB")
    game.stock(part_in(design))
    upgrade(LANCE_ROW)
    gm = game.visitor(game.gm)
    page = words(gm.get("campaign:design", design))
    assert "list price is 90,000" in page
    assert "Use the list price" in page
    with pytest.raises(Refusal, match="Only a GM"):
        game.by(game.alice, prices.use_list_price, design=design, key=LANCE_ROW.key)
    assert "Use the list price" not in words(gm.post("campaign:use_list_price", design, item=LANCE_ROW.key))
    assert (fresh(other).cost, Stock.objects.get().price) == (other.cost + 60_000, 90_000)
    assert "not set a price" in words(gm.post("campaign:use_list_price", design, item=LANCE_ROW.key))


def test_an_unknown_item_has_no_list_price_to_go_over_to(game):
    appraise(game, price=50_000)
    with pytest.raises(Refusal, match="not set a price"):
        game.by_gm(prices.use_list_price, design=design_with(game, LANCE), key=UNKNOWN_LANCE)
