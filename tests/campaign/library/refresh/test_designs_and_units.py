"""What an upgrade makes of stored designs, and of the units that are built to them."""

from dataclasses import replace

import pytest

from campaign.armies.services import units
from campaign.battles.selectors.reopening import why_final
from campaign.battles.selectors.salvage import casualties
from campaign.battles.services import reopening, reports
from campaign.designs.catalogue.equipment import catalogue
from campaign.designs.catalogue.traits import Trait
from campaign.designs.condition import Condition, SectionCondition
from campaign.designs.sheet import Slot
from campaign.library.services import library
from campaign.models import Design, Event, Stock, Unit
from tests.support.campaigns import economy
from tests.support.campaigns.game import fresh
from tests.support.campaigns.upgrades import LANCE, LANCE_ROW, appraise, design_with, left_torso, row
from tests.support.files.mtf import carrying
from workshop.services.stripping import strip

HAIL = "IS Hail Ammo"


def hail(shots):
    return row("Hail Ammo", like="is-srm-4-ammo", shots=shots)


def test_a_new_row_prices_a_stored_design_and_keeps_its_units_damage_and_the_stores(game, upgrade):
    design, bare = design_with(game, *[LANCE] * 3), design_with(game, model="Bare")
    hit, donor = game.unit(design=design), game.unit(design=design)
    game.fight({hit: Condition({"LT": SectionCondition(armor_lost=5)}, hits=left_torso(2))})
    game.by(game.alice, strip, unit=donor, slots=left_torso(1))
    damage, funds = (fresh(hit).damage, fresh(donor).damage), game.funds()
    assert (design.cost, game.stores()) == (None, {LANCE: 1})

    upgrade(LANCE_ROW)

    design = fresh(design)
    assert (design.cost, design.normal_cost, design.unlisted) == (bare.cost + 135_000, bare.normal_cost, [])
    assert ((fresh(hit).damage, fresh(donor).damage), game.funds()) == (damage, funds)
    lance = design.sheet.by_slot[Slot("LT", 1)]
    assert (fresh(hit).machine.hits_on(lance), fresh(donor).machine.is_absent(lance)) == (1, True)
    pile = Stock.objects.get()
    assert (pile.key, pile.count, pile.price, pile.tons) == (lance.part.key, 1, 90_000, 2)
    about_stores, about_library = game.log()[-2:]
    assert "Ravens: 1 × ISSquallLance became 1 × Squall Lance" in about_stores
    assert "1 design got a price" in about_library


def test_a_refreshed_design_is_as_if_it_had_just_been_imported(game, upgrade):
    """So a new column needs no step of its own, and the same file is not added a second time."""
    stored = design_with(game, *[LANCE] * 3)
    Design.objects.update(year=None, tech_base="", tons=None)
    upgrade(LANCE_ROW)
    design_with(game, *[LANCE] * 3)
    refreshed, imported = Design.objects.order_by("pk").values()
    assert refreshed == imported | {"id": stored.pk}


def test_a_stated_cost_stays(game, upgrade):
    priced, unarmed = (design_with(game, *[LANCE] * 3, model=model) for model in "AB")
    game.by_gm(library.set_terms, design=priced, stated_cost=7)
    game.by_gm(library.state_normal_cost, design=unarmed, amount=9)
    upgrade(LANCE_ROW)
    bare = design_with(game, model="Bare")
    assert (fresh(priced).cost, fresh(priced).normal_cost) == (7, bare.normal_cost)
    assert (fresh(unarmed).cost, fresh(unarmed).normal_cost) == (bare.cost + 135_000, 9)


def test_a_corrected_price_is_named_in_the_log_and_reaches_the_stores(game, upgrade):
    design, small = game.design(), catalogue()["is-small-laser"]
    game.stock(small.part)
    upgrade(replace(small, price=small.price + 1000))
    assert fresh(design).cost == design.cost + 1500
    assert Stock.objects.values_list("price", "paid").get() == (small.price + 1000, small.price)
    assert f"the cost of {design} is {design.cost + 1500:,} C-bills, not {design.cost:,}." in game.log()[-1]


def test_a_hidden_armys_own_design_is_told_of_only_to_those_who_may_see_it(game, upgrade):
    pirates = game.army("Pirates", is_opposition=True)
    mech = carrying(*[LANCE] * 3, model="Secret")
    custom = game.by_gm(library.add_custom, mech, army=pirates, like=None, cost=None)
    logged = game.campaign.event_count
    upgrade(LANCE_ROW)
    event = Event.objects.get(number__gt=logged)
    assert event.army == pirates
    assert f"the cost of Tollkeeper Secret is {fresh(custom).cost:,} C-bills." in event.text


def test_a_unit_without_one_slot_of_an_item_is_without_all_of_it(game, upgrade):
    appraise(game, price=30_000, slots=1)
    unit = game.unit(design=design_with(game, *[LANCE] * 3))
    units.set_condition(unit, Condition(hits=left_torso(1), absent=left_torso(2)))
    upgrade(LANCE_ROW)
    assert fresh(unit).condition == Condition(absent=left_torso(1, 2, 3))
    assert any(f"{unit} was brought up to date" in line for line in game.log())


def test_a_hit_stays_with_the_one_of_two_neighbours_that_took_it(game, upgrade):
    unit = game.unit(design=design_with(game, *[LANCE] * 6))
    units.set_condition(unit, Condition(hits=left_torso(5), new_hits=left_torso(5)))
    upgrade(LANCE_ROW)
    machine = fresh(unit).machine
    first, second = (machine.sheet.by_slot[Slot("LT", number)] for number in (1, 4))
    assert (machine.is_intact(first), machine.may_roll_for(second)) == (True, True)


def test_a_hit_on_what_cannot_be_hit_is_gone_even_from_a_sheet_that_is_being_marked(game, upgrade):
    design = design_with(game, *[LANCE] * 3)
    resting, fighting = game.unit(design=design), game.unit(design=design)
    units.set_condition(resting, Condition(hits=left_torso(1)))
    game.battle(fighting)
    fielding, scratch = fighting.fieldings.get(), {"LT": SectionCondition(armor_lost=3)}
    game.by_gm(reports.mark_damage, fielding=fielding, marked=Condition(scratch, hits=left_torso(1)))
    upgrade(replace(LANCE_ROW, traits=frozenset([Trait.UNHITTABLE])))
    assert fresh(resting).state == "ready"
    assert any(line.endswith("It now counts as ready.") for line in game.log())
    game.by_gm(reports.file, combatant=fielding.combatant)
    assert fresh(fighting).condition == Condition(scratch)


@pytest.mark.parametrize(("fired", "left"), [(0, 24), (5, 12), (10, 0)])
def test_a_bin_is_as_full_as_it_was_by_the_gms_figure(game, upgrade, fired, left):
    appraise(game, HAIL, price=1000, per_ton=10)
    unit = game.unit(design=design_with(game, HAIL))
    units.set_condition(unit, Condition().with_shots_fired(Slot("LT", 1), fired))
    upgrade(hail(24))
    machine = fresh(unit).machine
    assert machine.shots_left(machine.sheet.by_slot[Slot("LT", 1)]) == left


@pytest.mark.parametrize(("item", "fired"), [(hail(24), {Slot("LT", 1): 17}), (row("Hail Ammo"), {})])
def test_shots_that_a_result_file_counted_are_settled(game, upgrade, item, fired):
    unit = game.unit(design=design_with(game, HAIL))
    units.set_condition(unit, Condition(unsized_bins={Slot("LT", 1): 7}))
    upgrade(item)
    assert fresh(unit).condition == Condition(shots_fired=fired)


def test_a_report_can_still_be_reopened_and_a_casualty_has_not_been_touched(game, upgrade):
    unit = game.unit(design=design_with(game, *[LANCE] * 3))
    battle = game.fight({unit: replace(economy.BEHEADED, hits=left_torso(1))})
    upgrade(replace(LANCE_ROW, traits=frozenset([Trait.UNHITTABLE])))
    combatant = battle.combatants.get(army=game.ravens)
    assert (fresh(unit).condition.hits, why_final(combatant)) == (frozenset(), None)
    assert [each.damage for each in casualties(battle)] == [fresh(unit).damage]
    game.by_gm(reopening.reopen, combatant=combatant, reason="A mistake")
    assert fresh(unit).condition == Condition()


def test_a_unit_that_was_retired_with_its_army_is_refreshed_too(game, upgrade):
    unit = game.unit(design=design_with(game, *[LANCE] * 3))
    units.set_condition(unit, Condition(hits=left_torso(1)))
    Unit.objects.update(fate=Unit.RETIRED_WITH_ARMY)
    upgrade(replace(LANCE_ROW, traits=frozenset([Trait.UNHITTABLE])))
    assert Unit.all_objects.get().state == "ready"
