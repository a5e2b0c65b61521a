"""Ways that a refit or a fabrication could dodge a price or a rule."""

from dataclasses import asdict, replace

import pytest

from campaign.armies.services import units
from campaign.battles.services import reports
from campaign.designs.condition import Condition, SectionCondition
from campaign.designs.mech import editing
from campaign.designs.mech.editing import System
from campaign.designs.plain.design import PlainComponent
from campaign.designs.sheet import Category, Slot
from campaign.library.services import library, plain_designs
from campaign.rules.refusal import Refusal
from tests.support.campaigns.factory import (
    LASER,
    class_c,
    draft_refit,
    edited,
    fabricate,
    file,
    plan,
    quirk,
    refit,
)
from tests.support.campaigns.game import fresh
from tests.support.files.designs import TANK
from tests.support.pages.visitor import hidden_value, words
from workshop.models import Order
from workshop.rules.refits import plan_refit
from workshop.services import drafts, kinks, stripping

PLANT, CANNON, SHELLS = Slot("S1", 3), Slot("S2", 4), Slot("S2", 5)


def tank(game, price=9, plain=TANK):
    return game.by_gm(library.add_plain, plain=plain, stated_cost=price)


def draft_of(game, source, *changes):
    return edited(game, game.by_gm(drafts.start_fabrication, army=game.ravens, source=source), *changes)


def test_c1_a_vital_component_cannot_just_be_taken_out(marines):
    design = tank(marines)
    for draft in (
        draft_refit(marines, marines.unit(design=design), lambda editor: editor.remove(PLANT)),
        draft_of(marines, design, lambda editor: editor.remove(PLANT)),
    ):
        with pytest.raises(Refusal, match="cannot run without its Power plant"):
            file(marines, draft)


def test_c5_a_stripped_down_plain_design_costs_at_least_its_parts(marines):
    draft = draft_of(marines, tank(marines, 3), lambda e: e.remove(CANNON), lambda e: e.remove(SHELLS))
    assert plan(marines, draft).target.cost == 3


def test_c5_a_stated_cost_survives_a_new_name_an_edit_and_an_upload(game):
    design = game.design()
    game.by_gm(library.set_terms, design=design, stated_cost=12_000_000)
    assert plan(game, draft_of(game, design, lambda editor: editor.rename("X"))).quote.total == 15_000_000
    assert plan(game, draft_of(game, replace(design.blueprint, model="Y"))).quote.total == 15_000_000
    order = file(game, draft_of(game, design, lambda editor: editor.remove(LASER)))
    assert order.design.cost == 12_000_000 - 60_000  # A 40,000 laser on a 50-tonner.


def test_a_plain_variant_takes_the_same_armor_and_sections(marines):
    unit = marines.unit(design=tank(marines))
    refit(marines, unit, lambda editor: editor.remove(SHELLS))
    before, after = unit.design.sheet, fresh(unit).design.sheet
    assert fresh(unit).design.name == "Mudlark Custom"
    assert (after.armor.part, after.sections[1].part) == (before.armor.part, before.sections[1].part)


def test_a_plain_draft_pays_todays_price(marines):
    gun = PlainComponent(6, 2, "Laser", Category.ENERGY, price=2)
    source = tank(marines, plain=replace(TANK, name="Glint").with_component(gun))
    draft = draft_of(marines, tank(marines), lambda editor: editor.add_all([gun.part.key], "S2"))
    dearer = {name: value for name, value in asdict(gun).items() if name != "number"} | {"price": 9}
    marines.by_gm(plain_designs.save_component, design=source, number=6, **dearer)
    assert plan(marines, draft).target.cost == 9 + 9


def test_c1_a_plain_designs_armor_can_be_moved_but_not_added_to(marines):
    draft, alice = draft_refit(marines, marines.unit(design=tank(marines))), marines.visitor(marines.alice)
    refused = alice.post("workshop:draft_armor", draft, revision=1, **{"front-S1": 12, "front-S2": 12})
    assert "It carries 20 points of armor, and you have placed 24" in words(refused)
    alice.post("workshop:draft_armor", draft, revision=1, **{"front-S1": 8, "front-S2": 12})
    assert plan(marines, draft).refit_class == "C"


def test_c1_what_is_fixed_on_an_omnimech_stays_so_when_its_last_pod_goes(game):
    other = Slot("LA", 6)
    omni = editing.set_pod(replace(game.design().blueprint, is_omni=True), other, pod=True)
    bare = editing.remove(omni, other)
    assert plan_refit(omni, bare).refit_class == "A"
    rebuilt = editing.set_armor(editing.move(bare, LASER, "LT"), "HD", 8)
    assert [change.refit_class for change in plan_refit(bare, rebuilt).changes] == ["C", "C"]


def test_w3_a_refit_cannot_lead_to_a_design_after_the_latest_year(game):
    unit = game.unit()
    game.house_rules(latest_year=unit.design.year)
    later = replace(editing.remove(unit.design.blueprint, LASER), model="TLK-9", year=3080)
    with pytest.raises(Refusal, match="it dates from 3080"):
        refit(game, unit, blueprint=later)


def test_c4_a_job_that_starts_at_once_buys_only_the_armor_that_it_fits(game):
    unit = game.unit()
    bare = {s.code: SectionCondition(armor_lost=s.armor) for s in unit.design.sheet.sections}
    units.set_condition(unit, Condition(bare))
    draft = draft_refit(game, unit, lambda e: editing.set_system(e.design, System.ARMOR, "ferro-fibrous"))
    assert [draw.bought for draw in plan(game, draft).draws] == [2]


def test_c7_a_new_bay_starts_a_waiting_order(game):
    game.house_rules(bays=1)
    _, waiting = (refit(game, game.unit(), class_c) for _ in range(2))
    game.house_rules(bays=2)
    assert (waiting.status, fresh(waiting).status) == (Order.Status.WAITING, Order.Status.ON_THE_BENCH)


def test_a_stripped_part_stays_off_when_the_gm_moves_its_mount(marines):
    unit = marines.unit(design=tank(marines))
    marines.by_gm(stripping.strip, unit=unit, slots=[CANNON])
    moved = {"section": 1, "name": "Cannon", "category": Category.BALLISTIC, "price": 2}
    marines.by_gm(plain_designs.save_component, design=unit.design, number=4, **moved)
    assert fresh(unit).condition.absent == {Slot("S1", 4)}


def test_a_report_can_be_filed_after_the_gm_removes_a_marked_component(marines):
    unit = marines.unit(design=tank(marines))
    combatant = marines.battle(unit).combatants.get(army=marines.ravens)
    marked = Condition(hits=frozenset({CANNON, SHELLS}))
    marines.by_gm(reports.mark_damage, fielding=combatant.fieldings.get(), marked=marked)
    marines.by_gm(plain_designs.remove_piece, design=unit.design, number=4)
    marines.by_gm(reports.file, combatant=combatant)
    assert fresh(unit).condition.hits == {SHELLS}


def test_a_stale_editor_page_can_be_sent_again(game):
    draft, alice = draft_refit(game, game.unit(), class_c), game.visitor(game.alice)
    refused = alice.post("workshop:rename_draft", draft, revision=1, name="Mine")
    assert (fresh(draft).name, hidden_value(refused, "revision")) == (draft.name, "2")


def test_a_design_that_a_draft_starts_from_stays_in_the_library(game):
    draft_of(game, game.design())
    with pytest.raises(Refusal, match=r"there are drafts that refer to it\. They belong to Ravens"):
        game.by_gm(library.remove, design=game.design())


def test_a_hidden_armys_custom_design_stays_out_of_the_log(game):
    pirates = game.army("Pirates", is_opposition=True)
    mech = replace(game.design().blueprint, model="AMBUSH")
    design = game.by_gm(library.add_custom, mech, army=pirates, like=None, cost=None)
    game.by_gm(library.set_terms, design=design, stated_cost=5)
    assert "AMBUSH" in game.visitor(game.gm).read("campaign:log")
    assert "AMBUSH" not in game.visitor(game.alice).read("campaign:log")


def test_c6_an_armys_proven_design_is_listed_until_its_unit_is_rebuilt(game):
    file(game, draft_of(game, game.design(), lambda editor: editor.remove(Slot("LA", 6))))
    game.advance()
    unit, alice = game.ravens.units.get(), game.visitor(game.alice)
    assert "Kinks" in alice.read("campaign:army", game.ravens)
    game.by_gm(lambda act: kinks.work_out(quirk(unit)))
    assert "Kinks" not in alice.read("campaign:army", game.ravens)
    assert "Your own designs Tollkeeper TLK-5A Custom Proven" in alice.read("workshop:fabricate", game.ravens)
    order = refit(game, unit, class_c)
    game.advance()
    assert "Proven" not in alice.read("workshop:fabricate", game.ravens)
    assert str(fresh(order)) == "class C refit of Tollkeeper TLK-5A Custom"


def test_c5_too_large_an_order_says_how_many_the_army_can_afford(game):
    with pytest.raises(Refusal, match="Ravens can afford 4"):
        fabricate(game, game.design(), count=6)
