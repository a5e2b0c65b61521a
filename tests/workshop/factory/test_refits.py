from dataclasses import replace

import pytest

from campaign.armies.services import armies, sites
from campaign.battles.selectors.battles import candidates
from campaign.designs.catalogue.equipment import catalogue
from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.mech import editing
from campaign.designs.mech.editing import System
from campaign.designs.plain.design import PlainComponent, PlainDesign
from campaign.designs.sheet import Category, Slot
from campaign.library.services import library, plain_designs
from campaign.market.selectors import market
from campaign.models import Design, Faction, Roll, Unit
from campaign.rules.refusal import Refusal
from tests.support.campaigns import economy
from tests.support.campaigns.factory import (
    FAIL,
    LASER,
    PASS,
    class_a,
    class_a_and_c,
    class_c,
    draft_refit,
    edit_freely,
    edited,
    file,
    plan,
    quirk,
    refit,
)
from tests.support.campaigns.game import fresh
from tests.support.files.designs import TANK
from workshop.models import Draft, Order
from workshop.rules.refits import RefitClass
from workshop.selectors import quotes
from workshop.services import drafts, factory_orders

SMALL_LASER = catalogue()["is-small-laser"].part
START = 20_000_000


def names_in(unit, section):
    return [component.name for component in fresh(unit).design.sheet.components_in(section)]


def test_a_draft_touches_neither_the_unit_nor_the_treasury(game):
    unit = game.unit()
    draft = draft_refit(game, unit, class_a)
    assert (draft.revision, fresh(unit).design, game.funds()) == (2, unit.design, START)


def test_f10_ordering_a_refit_warns_that_it_ends_the_guarantee(game):
    bought, won = game.unit(), game.unit()
    Unit.objects.filter(pk=won.pk).update(origin=Unit.Origin.FIXERS)
    game.house_rules(has_guarantee=True)
    warned = [
        bool(plan(game, draft_refit(game, fresh(each), class_a)).quote.warnings) for each in (bought, won)
    ]
    assert warned == [False, True]


def test_c2_class_a_at_outreach_needs_only_the_equipment(game):
    unit = game.unit()
    order = refit(game, unit, class_a)
    assert (order.status, order.total, game.funds()) == ("delivered", 11_250, START - 11_250)
    assert (names_in(unit, "LA")[-2:], game.stores()) == (
        ["Small Laser", "Medium Laser"],
        {"Medium Laser": 1},
    )
    assert (fresh(unit).is_free, quirk(unit), Roll.objects.count(), Draft.objects.count()) == (
        True,
        None,
        0,
        0,
    )


def test_refitting_back_is_supplied_from_the_stores_and_gives_the_library_design_again(game):
    unit = game.unit()
    refit(game, unit, class_a)
    assert fresh(unit).name == "Tollkeeper TLK-5A Custom"
    back = refit(game, unit, blueprint=unit.design.blueprint)
    assert (back.total, game.stores(), fresh(unit).design) == (0, {"Small Laser": 1}, unit.design)


def test_a_custom_design_is_not_on_sale_at_list_price(game):
    design = refit(game, game.unit(), class_a).design
    with pytest.raises(Refusal, match="custom design"):
        market.quote_units(game.campaign, army=game.ravens, design=design, count=1)
    assert "Custom" not in game.visitor(game.bob).read("campaign:library")


def test_c3_a_field_refit_needs_its_equipment_at_the_site(game):
    draft = draft_refit(game, game.unit(site=game.ridge), class_a)
    game.stock(SMALL_LASER)
    with pytest.raises(
        Refusal, match=r"needs 1 × Small Laser at Kettle Ridge.*Ship it in, or refit at Outreach"
    ):
        file(game, draft)
    game.by_gm(sites.edit, site=game.ridge, markup=100)
    assert (plan(game, draft).allowed_quote().total, game.funds(), Roll.objects.count()) == (22_500, START, 0)


def in_the_field(game):
    game.stock(SMALL_LASER, site=game.ridge)
    return game.unit(site=game.ridge)


def test_c3_a_passed_roll_refits_the_unit_at_once(game, loaded_dice):
    unit = in_the_field(game)
    loaded_dice(PASS)
    order = refit(game, unit, class_a)
    assert (order.status, order.roll.target, fresh(unit).out_of_action_until) == ("delivered", 9, "")
    assert game.stores(site=game.ridge) == {"Medium Laser": 1}


@pytest.mark.parametrize(("has_fought", "advances"), [(False, 1), (True, 2)])
def test_c3_a_failed_roll_puts_the_unit_out_of_action_and_the_refit_is_finished_when_it_is_back(
    game, loaded_dice, has_fought, advances
):
    unit = in_the_field(game)
    if has_fought:
        game.fight({unit: Condition()})
    loaded_dice(FAIL)
    order = refit(game, unit, class_a)
    with pytest.raises(Refusal, match="roll has been made"):
        game.by(game.alice, factory_orders.cancel, order=order)
    game.advance(advances - 1)
    (candidate,) = candidates(game.battle(start=False).combatants.get(army=game.ravens))
    assert (candidate.obstacle, fresh(unit).design) == (
        f"it is out of action until week {1 + advances}",
        unit.design,
    )
    game.advance()
    assert (fresh(unit).out_of_action_until, fresh(unit).design) == ("", order.design)


def test_c3_by_house_rule_a_failure_lasts_until_the_unit_reaches_outreach(game, loaded_dice):
    game.house_rules(failed_refit_ends_deployment=True)
    unit = in_the_field(game)
    loaded_dice(FAIL)
    order = refit(game, unit, class_a)
    game.advance(3)
    assert fresh(unit).out_of_action_until == "it reaches Outreach"
    game.ship(unit, to=game.outreach)
    game.advance()
    assert (fresh(order).status, fresh(unit).out_of_action_until) == ("delivered", "")


def test_c4_a_class_c_refit_to_a_5_000_000_unit_with_130_000_of_equipment_costs_1_130_000(game):
    def vehicle(name, component, price):
        return PlainDesign(name, components=(PlainComponent(2, 1, component, price=price),), last_number=2)

    game.by_gm(library.add_plain, plain=vehicle("Donor", "Radar", 130_000))
    unit = game.unit(
        design=game.by_gm(library.add_plain, plain=vehicle("Hauler", "Winch", 30_000), stated_cost=4_900_000)
    )
    order = refit(game, unit, lambda editor: editor.swap(Slot("S1", 2), "plain:equipment:radar"))
    assert (order.refit_class, order.design.cost, order.total) == ("C", 5_000_000, 1_130_000)


def test_c4_the_factory_keeps_the_unit_a_week_and_returns_it_with_kinks(game):
    unit = game.unit()
    order = refit(game, unit, class_c)
    assert (order.total, fresh(unit).design, quirk(unit)) == (687_125, unit.design, None)
    game.advance()
    assert (names_in(unit, "LT")[-1], fresh(unit).is_free, quirk(unit).delivered_week) == (
        "Medium Laser",
        True,
        2,
    )


def test_a_unit_that_the_factory_has_cannot_be_fielded_shipped_sold_repaired_or_refitted(game):
    unit = game.unit()
    game.fight({unit: Condition({"CT": SectionCondition(armor_lost=5)})})
    game.advance()
    refit(game, unit, class_c)
    due = "at the factory, and due back in week 3"
    for attempt in (
        lambda: game.battle(unit),
        lambda: game.ship(unit, to=game.ridge),
        lambda: economy.sell(game, unit),
        lambda: economy.propose(game, [unit]),
        lambda: refit(game, unit, class_a),
    ):
        with pytest.raises(Refusal, match=due):
            attempt()
    assert due in game.visitor(game.alice).read("workshop:repair_unit", unit)


def test_c1_a_refit_heals_nothing(game):
    unit = game.unit()
    game.fight({unit: Condition(hits=frozenset({Slot("LA", 1)}))})
    order = refit(game, unit, class_c)
    game.advance(2)
    assert (order.refit_class, order.total, fresh(unit).condition.hits) == ("C", 687_125, {Slot("LA", 1)})


def test_c1_a_damaged_part_is_scrapped_and_the_log_says_so(game):
    unit = game.unit()
    game.fight({unit: Condition(hits=frozenset({LASER}))})
    refit(game, unit, class_a)
    assert (game.stores(), fresh(unit).state) == ({}, "ready")
    assert "Scrapped: Medium Laser (damaged)" in game.log()[-1]


def overweight(editor):
    return editor.add_all(["is-ppc"], "LT")


def endo_steel(editor):
    return editing.set_system(editor.design, System.STRUCTURE, "endo-steel")


@pytest.mark.parametrize(
    ("prepare", "change", "cause"),
    [
        (lambda game, unit: None, overweight, "57 t"),
        (lambda game, unit: None, lambda editor: editor.rename("Same"), "Nothing has been changed"),
        (
            lambda game, unit: None,
            lambda editor: editor.swap(LASER, "cl-er-medium-laser"),
            "Clan goods are not sold",
        ),
        (
            lambda game, unit: (game.ship(unit, to=game.ridge), game.advance()),
            class_c,
            "Ship it to Outreach, or keep to",
        ),
        (lambda game, unit: game.ship(unit, to=game.ridge), class_a, "in transit until week 2"),
        (
            lambda game, unit: game.by_gm(armies.deduct, army=game.ravens, amount=START - 5, reason="x"),
            class_c,
            "687,120 short",
        ),
        (lambda game, unit: game.house_rules(bar_classes_e_and_f=True), endo_steel, "not allow class F"),
        (
            lambda game, unit: game.fight(
                {unit: Condition({"LA": SectionCondition(SectionState.DESTROYED)})}
            ),
            class_a,
            "lost left arm",
        ),
    ],
)
def test_a_refit_that_cannot_be_done_is_refused_and_nothing_is_charged_or_lost(game, prepare, change, cause):
    unit = game.unit()
    draft = draft_refit(game, unit, change)
    prepare(game, unit)
    before = (game.funds(), game.stores(), Design.objects.count())
    with pytest.raises(Refusal, match=cause):
        file(game, draft)
    assert (game.funds(), game.stores(), Design.objects.count()) == before
    assert (fresh(draft).spec, Order.objects.count()) == (draft.spec, 0)


@pytest.mark.parametrize(
    ("other", "cause"), [({"tons": 55}, "tonnage"), ({"chassis": "Other"}, "different chassis")]
)
def test_another_tonnage_or_chassis_is_refused_with_what_would_do(game, other, cause):
    unit = game.unit()
    with pytest.raises(Refusal, match=f"{cause}.*Choose a 50 t biped Tollkeeper"):
        draft_refit(game, unit, blueprint=replace(unit.design.blueprint, **other))


def test_the_fee_saver_names_the_change_and_what_leaving_it_out_saves(game):
    draft = draft_refit(game, game.unit(), class_a_and_c)
    dear = plan(game, draft)
    saving = quotes.saving(game.campaign, draft, dear)
    assert [change.text for change in saving.saver.leave_out] == [
        "Move Medium Laser from the left arm to the left torso"
    ]
    game.visitor(game.alice).post("workshop:save_the_fee", draft, revision=draft.revision)
    cheap = plan(game, draft)
    assert (cheap.refit_class, cheap.quote.total, saving.amount) == ("A", 11_250, dear.quote.total - 11_250)


def test_c1_the_gm_can_override_a_class_until_the_draft_is_edited(game):
    draft = draft_refit(game, game.unit(), class_c)
    ruling = {
        "draft": draft,
        "revision": draft.revision,
        "refit_class": RefitClass.B,
        "reason": "A field kit",
    }
    with pytest.raises(Refusal, match="Only a GM"):
        game.by(game.alice, drafts.override_class, **ruling)
    game.by_gm(drafts.override_class, **ruling)
    assert (plan(game, draft).kind, plan(game, draft).quote.total) == (Order.Kind.OUTREACH_REFIT, 0)
    assert game.log()[-1].endswith("class B: A field kit")
    assert plan(game, edited(game, draft, class_a)).refit_class == "C"


def test_an_edit_from_a_stale_page_changes_nothing(game):
    draft = draft_refit(game, game.unit(), class_c)
    with pytest.raises(Refusal, match="has changed since"):
        game.by(game.alice, edit_freely, draft=draft, revision=1, change=class_a)


def test_a_quote_for_one_design_does_not_buy_another_at_the_same_price(game):
    draft = draft_refit(game, game.unit(), class_c)
    seen = plan(game, draft).quote
    edited(game, draft, lambda editor: editor.move(Slot("LT", 5), "RT"))
    assert plan(game, draft).quote.total == seen.total
    with pytest.raises(Refusal, match="quote has changed"):
        game.by(game.alice, factory_orders.file, draft=draft, agreed=seen.seal)


def plain_unit(marines):
    armed = TANK.with_component(PlainComponent(6, 1, "Beamer", Category.ENERGY, price=3))
    marines.by_gm(library.add_plain, plain=replace(armed, name="Donor"))
    design = marines.by_gm(
        library.add_plain, plain=TANK, stated_cost=9, faction=Faction.objects.get(name="Dran")
    )
    return marines.unit(design=design)


def test_c1_a_plain_design_keeps_its_faction_and_costs_its_price_plus_the_net_change(marines):
    order = refit(
        marines, plain_unit(marines), lambda editor: editor.swap(Slot("S2", 4), "plain:energy:beamer")
    )
    assert (order.refit_class, order.total, order.design.cost, order.design.faction_name) == (
        "B",
        3,
        10,
        "Dran",
    )
    assert marines.stores() == {"Cannon": 1}


def test_an_order_whose_design_the_gm_has_changed_is_refunded_and_the_week_goes_on(marines):
    unit = plain_unit(marines)
    order = refit(marines, unit, lambda editor: editor.move(Slot("S2", 4), "S1"))
    marines.by_gm(plain_designs.save_section, design=unit.design, number=None, name="Sponson")
    marines.advance()
    assert (fresh(order).status, marines.funds(), fresh(unit).is_free) == ("cancelled", 40, True)
    assert "has been changed" in marines.visitor(marines.alice).read("workshop:draft", Draft.objects.get())
