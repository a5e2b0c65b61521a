"""R7: changing munitions. The Tollkeeper has AC/10 bins in RT-1 and RT-2, and SRMs in LT-2."""

from dataclasses import replace

import pytest

from campaign.designs.catalogue.equipment import catalogue
from campaign.designs.condition import Condition
from campaign.designs.machine import unarmed
from campaign.designs.mul import read_mul
from campaign.designs.sheet import Slot
from campaign.gm.services import corrections
from campaign.library.services import library
from campaign.market.selectors.selling import quote_sale
from campaign.models import Design, ItemPrice, Roll, Unit
from campaign.rules.refusal import Refusal
from tests.support.campaigns import economy
from tests.support.campaigns.arming import arm
from tests.support.campaigns.game import fresh
from tests.support.files.designs import TANK
from tests.support.files.mtf import carrying
from tests.workshop.repairs.repairing import (
    DESTROYED,
    INFERNO,
    PRECISION,
    STANDARD,
    bins,
    damaged,
    file,
    inspect,
    load,
    order,
    quote,
    report,
    suggestion,
    tick,
)
from workshop.rules.kinks import describe_hit
from workshop.services import stripping

FIRST = Slot("RT", 1)


def paid_for_stores(game):
    return {pile.name: pile.paid for pile in game.ravens.stock.all()}


def test_r7_a_munition_costs_one_ton_and_the_full_bin_goes_to_the_stores(game):
    unit = economy.buy(game)
    funds, designs = game.funds(), Design.objects.count()
    unit = load(game, unit, {"RT-1": PRECISION})

    assert (funds - game.funds(), paid_for_stores(game)) == (36_000, {"AC/10 Ammo": 6_000})
    assert (bins(unit)["RT-1"], bins(unit)["RT-2"]) == (("Precision AC/10 Ammo", 5), ("AC/10 Ammo", 10))
    assert (unit.state, unit.first_use, unit.fitted) == ("ready", "", 30_000)
    assert (Design.objects.count(), Roll.objects.count()) == (designs, 0)


@pytest.mark.parametrize(
    ("slot", "other", "own", "stored"),
    [
        ("RT-1", PRECISION, STANDARD, {"Precision AC/10 Ammo": 36_000}),
        ("LT-2", INFERNO, "is-srm-4-ammo", {"SRM 4 Inferno Ammo": 13_500}),
    ],
)
def test_r7_changing_back_is_free_and_the_ton_carries_what_was_paid(game, slot, other, own, stored):
    unit = load(game, economy.buy(game), {slot: other})
    funds, unit = game.funds(), load(game, unit, {slot: own})

    assert (game.funds(), unit.condition, unit.fitted) == (funds, Condition(), 0)
    assert paid_for_stores(game) == stored


def test_r7_two_bins_can_trade_munitions_where_there_is_no_store(game):
    unit = game.unit(site=game.ridge)
    game.stock(catalogue()[PRECISION].part, site=game.ridge)
    unit = load(game, unit, {"RT-2": PRECISION})
    game.by_gm(
        corrections.remove_parts, army=game.ravens, site=game.ridge, part=STANDARD, count=1, reason="X"
    )

    assert load(game, unit, {"RT-1": PRECISION, "RT-2": STANDARD}).condition.munitions == {FIRST: PRECISION}
    assert game.stores(site=game.ridge) == {}


def test_r7_a_ton_that_one_unit_unloads_refills_the_next(game):
    full, empty = game.unit(), damaged(game, report(fired={"RT-1": 10}))
    filed = file(game, {full: tick("", munitions={"RT-1": PRECISION}), empty: tick("fit-RT-1")})

    assert (filed.total, game.stores(), fresh(empty).state) == (36_000, {}, "ready")


def test_w5_a_ton_that_a_later_unit_unloads_does_not_change_what_an_earlier_one_paid(game):
    empty, full = damaged(game, report(fired={"RT-1": 10})), economy.buy(game)
    game.stock(catalogue()[STANDARD].part)
    game.ravens.stock.update(paid=1_000)
    file(game, {empty: tick("fit-RT-1"), full: tick("", munitions={"RT-1": PRECISION})})

    assert (fresh(empty).fitted, paid_for_stores(game)) == (1_000, {"AC/10 Ammo": 6_000})


def test_w5_each_unit_takes_its_share_of_a_pile_as_if_it_were_repaired_alone(game):
    units = [damaged(game, report(fired={"RT-1": 10})) for _ in range(3)]
    game.stock(catalogue()[STANDARD].part)
    game.ravens.stock.update(count=5, paid=5_002)
    file(game, dict.fromkeys(units, tick("fit-RT-1")))

    assert [fresh(unit).fitted for unit in units] == [1_000, 1_000, 1_000]
    assert paid_for_stores(game) == {"AC/10 Ammo": 2_002}


def test_r7_what_is_left_in_a_part_used_bin_is_lost_and_one_ton_is_bought(game):
    unit = damaged(game, report(fired={"RT-1": 3}))
    quoted = quote(game, {unit: tick("fit-RT-1", munitions={"RT-1": PRECISION})})
    load(game, unit, {"RT-1": PRECISION}, "fit-RT-1")

    assert (quoted.total, game.stores()) == (36_000, {})
    assert "loses the 7 shots left in AC/10 Ammo in slot 1 (right torso)" in quoted.warnings[0]


def test_r7_the_new_munition_replaces_a_hit_bin_with_no_roll(game):
    unit = load(game, damaged(game, report("RT-1")), {"RT-1": PRECISION}, "roll-RT-1")

    assert (unit.state, game.stores(), Roll.objects.count()) == ("ready", {}, 0)


@pytest.mark.parametrize("marked", [report(fired={"RT-1": 1}), report("RT-1", fired={"RT-1": 5})])
def test_r7_a_reload_or_a_replacement_is_of_the_munition_that_is_loaded(game, marked):
    unit = load(game, game.unit(), {"RT-1": PRECISION})
    game.fight({unit: marked})

    assert file(game, {unit: suggestion(game, unit)}).total == 36_000
    assert (bins(unit)["RT-1"], fresh(unit).state) == (("Precision AC/10 Ammo", 5), "ready")


def test_r7_a_bin_that_went_with_its_section_comes_back_as_designed_or_as_chosen(game):
    unit = load(game, game.unit(), {"RT-1": PRECISION})
    game.fight({unit: report(RT=DESTROYED)})

    assert inspect(game, unit).tasks["fit-RT-1"].part.key == STANDARD
    with pytest.raises(Refusal, match=r"1 repair .* without the right torso"):
        load(game, unit, {"RT-2": PRECISION})
    assert bins(load(game, unit, {"RT-2": PRECISION}, "section-RT"))["RT-2"] == ("Precision AC/10 Ammo", 5)


@pytest.mark.parametrize(
    "munitions", [{"RT-1": INFERNO}, {"RT-1": STANDARD}, {"LA-5": PRECISION}, {"X": "Y"}, {"RT-1": "Y"}]
)
def test_r7_only_another_munition_for_the_bins_weapon_is_taken(game, munitions):
    with pytest.raises(Refusal, match="already holds that munition"):
        load(game, game.unit(), munitions)


def test_r8_a_munition_is_supplied_like_any_part(game):
    with pytest.raises(Refusal, match="Kettle Ridge has no store"):
        load(game, game.unit(site=game.ridge), {"RT-1": PRECISION})
    game.house_rules(clan_goods=False)
    clan = game.unit(design=game.design(mech=carrying("Clan Ammo SRM-4")))
    with pytest.raises(Refusal, match="Clan goods are not sold"):
        load(game, clan, {"LT-1": "cl-srm-4-inferno-ammo"})


def test_r8_no_munition_is_changed_in_a_battle_or_without_recovery(game):
    fielded, routed = game.unit(), damaged(game, report(), at=game.ridge, no_recovery=True)
    game.battle(fielded)
    for unit in (fielded, routed):
        with pytest.raises(Refusal, match="cannot be repaired"):
            load(game, unit, {"RT-1": PRECISION})
        assert "Change munitions" not in game.visitor(game.alice).read("campaign:unit", unit)


def test_a_price_that_the_gm_gave_before_a_munition_was_listed_holds(game):
    ItemPrice.objects.create(campaign=game.campaign, key=PRECISION, price=20_000)

    assert order(game, game.unit(), "", munitions={"RT-1": PRECISION}).total == 20_000


@pytest.mark.parametrize("price", [1_000, 100_000])
def test_w5_the_gms_price_for_a_munition_holds_in_a_sale_and_back_in_the_stores(game, price):
    game.house_rules(sound_unit_percent=100)
    ItemPrice.objects.create(campaign=game.campaign, key=PRECISION, price=price)
    unit = load(game, economy.buy(game), {"RT-1": PRECISION})
    sale = quote_sale(game.campaign, army=game.ravens, goods=economy.goods(unit))

    assert [line.amount for line in sale.lines if line.rule == "R7"] == [price - 6_000]
    assert load(game, unit, {"RT-1": STANDARD}).fitted == 0
    assert list(game.ravens.stock.values_list("key", "price", "paid")) == [(PRECISION, price, price)]


def test_f11_no_full_bin_comes_off_a_unit_on_the_salvage_list(game):
    unit = game.unit()
    game.fight({unit: replace(economy.BEHEADED, shots_fired={FIRST: 1})})

    with pytest.raises(Refusal, match=r"full bin .* on the salvage list"):
        load(game, unit, {"RT-2": PRECISION})
    assert load(game, unit, {"RT-1": PRECISION}).condition.munitions == {FIRST: PRECISION}


def test_f9_a_bare_bin_is_armed_first_and_arming_leaves_a_loaded_bin_alone(game):
    unit = game.unit()
    bare = unarmed(unit.design.sheet).fitted(unit.design.sheet.by_slot[FIRST])
    Unit.objects.filter(pk=unit.pk).update(damage=bare.to_data())

    with pytest.raises(Refusal, match="or cannot"):
        load(game, unit, {"RT-2": PRECISION})
    arm(game, load(game, unit, {"RT-1": PRECISION}))
    assert fresh(unit).condition == Condition(munitions={FIRST: PRECISION})


def test_r5_stripping_gives_the_munition_that_is_loaded(game):
    unit = load(game, economy.buy(game), {"RT-1": PRECISION})
    game.by(game.alice, stripping.strip, unit=unit, slots=[FIRST])

    assert paid_for_stores(game) == {"AC/10 Ammo": 6_000, "Precision AC/10 Ammo": 36_000}
    assert fresh(unit).condition == Condition(absent=frozenset({FIRST}))


def test_w5_a_unit_sells_with_the_munitions_that_it_holds(game):
    game.house_rules(sound_unit_percent=100)
    unit = load(game, economy.buy(game), {"RT-1": PRECISION, "LT-2": INFERNO})
    sale = quote_sale(game.campaign, army=game.ravens, goods=economy.goods(unit))

    assert {line.label: line.amount for line in sale.lines if line.rule == "R7"} == {
        "Precision AC/10 Ammo in place of AC/10 Ammo": 30_000,
        "SRM 4 Inferno Ammo in place of SRM 4 Ammo": -13_500,
    }
    assert sale.total == unit.design.cost + 16_500


def test_a_traded_unit_keeps_its_munitions_and_an_offer_does_not_outlast_a_change(game):
    unit = game.unit()
    offer = economy.propose(game, [unit], [1])
    load(game, unit, {"RT-1": PRECISION})

    assert "has changed since the offer was made" in game.visitor(game.bob).read("campaign:trade", offer)
    economy.trade(game, [unit], [1])
    assert (fresh(unit).army, bins(unit)["RT-1"]) == (game.wolves, ("Precision AC/10 Ammo", 5))


def test_v2_battle_value_follows_the_munition(game):
    unit = game.unit(design=game.design(mech=carrying("LRM 5", "IS Ammo LRM-5")))
    unit = load(game, unit, {"LT-2": "is-lrm-5-swarm-i-ammo"})
    as_built = game.design(mech=carrying("LRM 5", "is-lrm-5-swarm-i-ammo", model="TLK-5S"))

    assert unit.damaged_bv == as_built.bv != unit.design.bv


def test_the_munition_is_named_on_the_sheets_in_the_mul_and_in_a_kinks_hit(game):
    unit, alice = load(game, game.unit(), {"RT-1": PRECISION}), game.visitor(game.alice)
    side = game.battle(unit).combatants.first()
    [sent] = read_mul(alice.get("campaign:download_force", side).content).entities

    assert [(each.name, each.shots) for each in sent.location("RT").slots] == [
        ("IS Precision Ammo AC/10", 5),
        ("IS Ammo AC/10", 10),
    ]
    assert "Precision AC/10 Ammo 5/5" in alice.read("campaign:unit", unit)
    assert "Precision AC/10 Ammo" in alice.read("campaign:print_unit", unit)
    assert "Shots of Precision AC/10 Ammo" in alice.read("campaign:mark_damage", side.fieldings.get())
    assert describe_hit(unit.machine.sheet, FIRST) == "Precision AC/10 Ammo in the right torso"


@pytest.mark.parametrize("route", ["workshop:munitions", "workshop:repair_unit"])
def test_a_munition_is_chosen_from_the_units_page_or_in_a_repair_order(game, route):
    unit, alice = damaged(game, report(fired={"LT-2": 1})), game.visitor(game.alice)
    funds = game.funds()

    assert "Change munitions" in alice.read("campaign:unit", unit)
    assert "SRM 4 Inferno Ammo: 25 shots, 13,500" in alice.read(route, unit)
    alice.confirm(route, unit, **{f"{unit.pk}-munition-LT-2": INFERNO})
    assert (funds - game.funds(), bins(unit)["LT-2"]) == (13_500, ("SRM 4 Inferno Ammo", 25))


def test_the_page_offers_only_what_can_be_had_and_says_why_there_is_no_more(game):
    unit = game.unit(site=game.ridge)
    game.stock(catalogue()[PRECISION].part, 2, site=game.ridge)
    page = game.visitor(game.alice).read("workshop:munitions", unit)

    assert ("Precision AC/10 Ammo: 5 shots, 2 t in your stores" in page, "Flak" in page) == (True, False)
    assert "munition here: your stores here have none to spare" in page


def test_a_plain_design_has_no_munitions_to_choose(marines):
    unit = marines.unit(design=marines.by_gm(library.add_plain, plain=TANK, stated_cost=9))
    alice = marines.visitor(marines.alice)

    assert "Munitions" not in alice.read("campaign:unit", unit)
    assert "None of this unit’s weapons" in alice.read("workshop:munitions", unit)
