from dataclasses import replace

import pytest

from campaign.armies.services import sites, units
from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.mech import construction
from campaign.designs.plain.design import PlainComponent, PlainDesign
from campaign.designs.sheet import Category, Slot
from campaign.library.services import library, plain_designs
from campaign.market.selectors import market
from campaign.models import Armament, Army, Unit
from campaign.rules.refusal import Refusal
from tests.support.campaigns.arming import (
    NORX_ARMOURY,
    ROMMEL,
    arm,
    carried,
    describe_rommel,
    from_the_fixers,
    offered,
    stock_armoury,
)
from tests.support.campaigns.game import fresh
from tests.support.pages.visitor import hidden_value, words
from tests.workshop.repairs import repairing
from workshop.rules.refits import plan_refit
from workshop.services import stripping

TICKS = {"S2-3:plain:ballistic:ripper": "on", "S1-5:plain:energy:laser": "on"}


@pytest.fixture
def rommel(marines):
    describe_rommel(marines)
    stock_armoury(marines)
    marines.by_gm(library.state_normal_cost, design=marines.design("Rommel"), amount=20)
    return from_the_fixers(marines, marines.design("Rommel"))


def test_f9_the_closest_match_is_of_the_category_then_nearest_in_price_then_cheaper(marines, rommel):
    assert offered(marines, rommel) == {"Cannon": "Ripper", "Cannon shells": "Ripper slugs", "Laser": "Laser"}
    Armament.objects.filter(name="Ripper").update(price=2)
    assert offered(marines, rommel)["Cannon"] == "Mortar"


def test_f9_arming_costs_the_armourys_prices_with_no_markup_and_is_no_refit(marines, rommel):
    marines.by_gm(sites.edit, site=marines.ridge, markup=50)
    assert arm(marines, rommel, by=marines.alice) == 3 + 2 + 2
    unit = fresh(rommel)
    assert carried(unit) == ["Ripper", "Ripper slugs", "Laser"]
    assert (marines.funds(), unit.outlay, unit.condition) == (33, 12, Condition())
    assert (unit.name, unit.quirk, unit.first_use, unit.job) == ("Rommel", "", "", "none")
    assert (unit.design.cost, unit.design.faction_name) == (20, "Colonial")
    assert marines.design("Rommel").blueprint == ROMMEL


def test_f9_units_armed_alike_share_a_design(marines, rommel):
    twin, third = (from_the_fixers(marines, rommel.design) for _ in range(2))
    arm(marines, rommel)
    arm(marines, twin)
    Armament.objects.filter(name="Ripper").delete()
    arm(marines, third)
    assert fresh(rommel).design == fresh(twin).design
    assert (fresh(third).design.name, carried(third)) == ("Rommel Rearmed 2", ["Mortar", "Laser"])
    assert fresh(third).condition == Condition()


@pytest.mark.parametrize("first", ["Cannon", "Cannon shells", "Laser"])
def test_f9_arming_by_halves_comes_to_the_same(marines, rommel, first):
    assert arm(marines, rommel, first) + arm(marines, rommel) == 7
    assert carried(rommel) == ["Ripper", "Ripper slugs", "Laser"]


def test_f9_the_original_weapon_comes_from_the_stores_if_its_ammunition_does_too(marines, rommel):
    cannon, shells, _ = (component.part for component in ROMMEL.components)
    marines.stock(cannon, site=marines.ridge)
    assert offered(marines, rommel)["Cannon"] == "Ripper"
    marines.stock(shells, site=marines.ridge)
    assert arm(marines, rommel) == 2
    assert (fresh(rommel).design, marines.stores(site=marines.ridge)) == (rommel.design, {})
    assert fresh(rommel).fitted == 4 + 1 + 2


def test_f9_a_category_that_the_faction_lacks_leaves_its_mount_bare(marines, rommel):
    Armament.objects.filter(name="Laser").delete()
    assert offered(marines, rommel)["Laser"] == "the Norx armoury has no energy weapon for sale that fits"
    arm(marines, rommel)
    assert (fresh(rommel).state, fresh(rommel).has_bare_mounts) == ("ready", True)


def test_f9_neither_a_repair_order_nor_the_market_offers_the_foreign_weapon(marines, rommel):
    assert repairing.inspect(marines, rommel).tasks == {}
    assert "Cannon" not in [part.name for part in market.goods(marines.campaign, marines.ravens).values()]


def test_f9_a_mount_stays_bare_through_a_lost_section_and_a_refit(marines, rommel):
    marines.fight({rommel: Condition({"S2": SectionCondition(SectionState.DESTROYED)})})
    assert list(repairing.inspect(marines, rommel).tasks) == ["section-S2"]
    assert "reattached" in offered(marines, rommel)["Cannon"]
    refit = plan_refit(ROMMEL, ROMMEL.without(5), fresh(rommel).condition)
    assert refit.condition_after.bare == {Slot("S2", 3), Slot("S2", 4)}


def test_f9_a_weapon_that_is_stripped_or_lost_is_a_repair_and_cannot_be_armed_again(marines, rommel):
    arm(marines, rommel)
    marines.by(marines.alice, stripping.strip, unit=rommel, slots=[Slot("S1", 5)])
    assert offered(marines, rommel) == {}
    assert list(repairing.inspect(marines, rommel).tasks) == ["fit-S1-5"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"job": "fielded"}, "in a battle"),
        ({"job": "queued"}, "queued for the factory"),
        ({"out_of_action_until": "week 3"}, "until week 3"),
        ({"no_recovery": True}, "denied"),
        ({"state": "wreck"}, "a wreck"),
    ],
)
def test_f9_a_unit_that_is_out_of_reach_cannot_be_armed(marines, rommel, change, cause):
    Unit.objects.update(**change)
    with pytest.raises(Refusal, match=cause):
        arm(marines, rommel)
    assert cause in marines.visitor(marines.alice).read("campaign:arm", rommel)


def test_f9_a_rival_cannot_arm_it(marines, rommel):
    with pytest.raises(Refusal, match="its own player"):
        arm(marines, rommel, by=marines.bob)


def test_f9_with_no_faction_and_no_equipment_list_a_vehicle_takes_its_own_weapons(marines, rommel):
    Army.objects.update(faction=None)
    assert arm(marines, rommel) == 4 + 1 + 8


def test_f9_with_no_faction_a_plain_vehicle_arms_from_the_equipment_list(game):
    gun = PlainComponent(2, 1, "Big gun", Category.BALLISTIC, price=126_000)
    shells = PlainComponent(3, 1, "Shells", Category.AMMO, price=1, shots=5)
    tank = from_the_fixers(
        game, game.by_gm(library.add_plain, plain=PlainDesign("Tank", components=(gun, shells)))
    )
    assert arm(game, tank) == 125_000 + 4_500
    assert carried(tank) == ["AC/5", "AC/5 Ammo"]


def test_f9_a_mech_takes_its_own_weapons_at_list_price_whatever_its_armys_faction(marines):
    stock_armoury(marines)
    assert "Laser" not in offered(marines, from_the_fixers(marines, marines.design())).values()


def test_f9_a_mech_is_armed_at_list_price_where_there_is_no_store(game):
    unit = from_the_fixers(game, game.design())
    assert arm(game, unit) == 390_250
    assert (fresh(unit).design, fresh(unit).condition) == (unit.design, Condition())


@pytest.mark.parametrize("name", ["Corposant Prime", "Sleetfang 2"])
def test_f9_w3_a_clan_mech_takes_matches_that_fit_unless_clan_goods_are_sold(game, name):
    unit, other = (from_the_fixers(game, game.design(name)) for _ in range(2))
    hit = next(c for c in reversed(unit.design.sheet.components) if c.role == "heat sink")
    units.set_condition(unit, replace(unit.condition, hits=frozenset(hit.slots[:1])))
    arm(game, unit)
    machine = fresh(unit).machine
    assert carried(unit)
    assert not any(name.startswith("Clan") for name in carried(unit))
    assert construction.problems(fresh(unit).design.blueprint) == []
    assert [c.name for c in machine.sheet.components if machine.hits_on(c)] == [hit.name]
    game.house_rules(clan_goods=True)
    arm(game, other)
    assert (fresh(other).design, fresh(other).condition) == (other.design, Condition())


def test_f9_a_match_takes_standard_ammunition_though_infernos_are_cheaper(game):
    matches = offered(game, from_the_fixers(game, game.design("Sleetfang 2")))
    assert (matches["Streak SRM 4"], matches["Streak SRM 4 Ammo"]) == ("SRM 4", "SRM 4 Ammo")


def test_f9_the_page_opens_ticked_and_charges_only_the_quote_that_was_seen(marines, rommel):
    alice = marines.visitor(marines.alice)
    assert "Ripper Closest match Turret · in place of Cannon" in alice.read("campaign:arm", rommel)
    assert "Total 7 build points" in alice.read("campaign:arm", rommel)
    seen = hidden_value(alice.post("campaign:arm", rommel, **TICKS), "agreed")
    Armament.objects.filter(name="Laser").update(price=3)
    assert "quote has changed" in words(alice.post("campaign:arm", rommel, **TICKS, agreed=seen, commit=""))
    assert "armed Rommel with 1 × Ripper and 1 × Laser" in words(
        alice.confirm("campaign:arm", rommel, **TICKS)
    )
    assert marines.funds() == 34


def test_f9_arming_is_reached_from_home_the_unit_and_the_pick(marines, rommel):
    alice = marines.visitor(marines.alice)
    side = marines.battle(rommel, start=False).combatants.get(army=marines.ravens)
    pages = [("campaign:home",), ("campaign:unit", rommel), ("campaign:pick", side)]
    assert [alice.url("campaign:arm", rommel) in alice.get(*page).text for page in pages] == [True] * 3
    arm(marines, rommel)
    assert [alice.url("campaign:arm", rommel) in alice.get(*page).text for page in pages] == [False] * 3


def test_f9_a_name_only_vehicle_asks_the_gm_for_each_figure_in_turn(marines):
    design, gm = marines.design("Rommel"), marines.visitor(marines.gm)
    unit = from_the_fixers(marines, design)
    assert f"{design} needs weapon mounts" in gm.read("campaign:home")
    assert "cannot be armed" in marines.visitor(marines.alice).read("campaign:arm", unit)
    gun = {"section": 1, "name": "Cannon", "category": Category.BALLISTIC}
    marines.by_gm(plain_designs.save_component, design=design, number=None, **gun)
    assert "The Norx armoury is empty" in gm.read("campaign:home")
    stock_armoury(marines, NORX_ARMOURY[:1])
    assert "Set a price" in gm.read("campaign:arm", unit)
    assert f"{design} needs a price for its Cannon" in gm.read("campaign:home")
    assert f"Arm {unit}" not in marines.visitor(marines.alice).read("campaign:home")
    marines.by_gm(plain_designs.save_component, design=design, number=2, **gun | {"price": 2})
    assert "needs a price" not in gm.read("campaign:home")
    assert f"Arm {unit}" in marines.visitor(marines.alice).read("campaign:home")
    assert arm(marines, unit) == 1


def test_f10_picking_or_shipping_an_unused_unit_warns_of_its_guarantee(marines, rommel):
    alice, warning = marines.visitor(marines.alice), "ends any Fixer guarantee"
    assert warning in alice.read(
        "campaign:ship", marines.ravens, marines.ridge, unit=rommel.pk, to=marines.outreach.pk
    )
    side = marines.battle(rommel, start=False).combatants.get(army=marines.ravens)
    assert warning in alice.read("campaign:pick", side)
    units.note_use(rommel, "shipped")
    assert warning not in alice.read("campaign:pick", side)


def test_an_army_card_does_not_count_an_unarmed_unit_as_ready(marines, rommel):
    alice = marines.visitor(marines.alice)
    page = alice.read("campaign:armies")
    assert ("1 unarmed" in page, "1 ready" in page) == (True, False)
    arm(marines, rommel)
    page = alice.read("campaign:armies")
    assert ("1 unarmed" in page, "1 ready" in page) == (False, True)


def test_a_wreck_of_a_design_with_no_battle_value_shows_none(marines, rommel):
    Unit.objects.filter(pk=rommel.pk).update(state="wreck")
    assert "Battle Value" not in marines.visitor(marines.alice).read("campaign:unit", rommel)


def test_f9_arming_does_not_go_on_to_a_unit_that_waits_for_a_price(marines, rommel):
    design, alice = marines.design("SPG"), marines.visitor(marines.alice)
    gun = {"section": 1, "name": "Howitzer", "category": Category.BALLISTIC}
    marines.by_gm(plain_designs.save_component, design=design, number=None, **gun)
    from_the_fixers(marines, marines.design("SPG"))
    armed = alice.confirm("campaign:arm", rommel, **TICKS)
    assert armed.wsgi_request.path == rommel.get_absolute_url()
