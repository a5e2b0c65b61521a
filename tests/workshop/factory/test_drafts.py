"""A draft over time: its unit changes, its page grows old, and it is renamed, ordered or cancelled."""

from dataclasses import replace

import pytest

from campaign.designs.mech import editing
from campaign.designs.sheet import Slot
from campaign.library.services import library
from campaign.models import Roll
from campaign.rules.refusal import Refusal
from campaign.web.edit_form import OUT_OF_DATE
from tests.support.campaigns.factory import (
    LASER,
    class_a,
    class_c,
    draft_refit,
    edited,
    file,
    kinked,
    plan,
    refit,
)
from tests.support.campaigns.game import fresh
from tests.support.files.designs import TANK
from tests.support.files.edits import slot_of
from tests.support.pages.forms import form_on
from tests.support.pages.visitor import words
from workshop.models import Draft
from workshop.services import factory_orders, kinks


def without_the_rear_laser(editor):
    return editor.remove(Slot("CT", 11))


def renamed(editor):
    return editor.rename("Mine")


@pytest.mark.parametrize("stored", [{}, {"unit_construction": ""}], ids=["new", "from an older version"])
def test_a_draft_is_not_ordered_over_a_later_refit_of_its_unit(game, stored):
    unit = game.unit()
    first = draft_refit(game, unit, class_a)
    Draft.objects.update(**stored)
    second = refit(game, unit, without_the_rear_laser)

    assert "has changed since this draft was started" in game.visitor(game.alice).read(
        "workshop:draft", first
    )
    with pytest.raises(Refusal, match="is now a Tollkeeper TLK-5A Custom"):
        file(game, first)
    assert fresh(unit).design == second.design


def test_a_draft_can_be_kept_for_the_unit_as_the_page_showed_it(game):
    unit, alice = game.unit(), game.visitor(game.alice)
    draft = draft_refit(game, unit, class_a)
    refit(game, unit, without_the_rear_laser)
    old_page = form_on(alice.get("workshop:draft", draft), "workshop:keep_draft")
    refit(game, unit, lambda editor: editor.remove(Slot("LA", 6)))

    assert "changed again" in words(alice.send(old_page))
    assert "Order…" in words(alice.send(form_on(alice.get("workshop:draft", draft), "workshop:keep_draft")))


def test_a_ruling_does_not_hide_that_the_unit_has_changed(game):
    unit = game.unit()
    draft = draft_refit(game, unit, class_a)
    refit(game, unit, without_the_rear_laser)
    game.visitor(game.gm).post("workshop:override_class", draft, revision=2, refit_class="A", reason="Easy")

    assert plan(game, draft).unit_has_changed


def test_an_old_armor_page_is_refused_and_keeps_both_changes_for_the_next_try(game):
    draft, alice = draft_refit(game, game.unit()), game.visitor(game.alice)
    page = form_on(alice.get("workshop:draft_armor", draft), "workshop:draft_armor")
    alice.send(page, **{"front-HD": 1})
    refused = alice.send(page, **{"front-LA": 2})

    assert OUT_OF_DATE in words(refused)
    assert fresh(draft).revision == 2
    alice.send(form_on(refused, "workshop:draft_armor"), maximise=None)
    assert [fresh(draft).blueprint.section(code).armor for code in ("HD", "LA")] == [1, 2]


def test_an_old_page_does_not_replace_the_gms_ruling_on_a_class(game):
    draft, gm = draft_refit(game, game.unit(), class_c), game.visitor(game.gm)
    page = form_on(gm.get("workshop:override_class", draft), "workshop:override_class")
    gm.send(page, refit_class="A", reason="Easy")

    assert OUT_OF_DATE in words(gm.send(page, refit_class="F", reason="Hard"))
    assert fresh(draft).ruled_class == "A"


def test_an_old_page_does_not_bring_back_kinks_that_were_worked_out(game):
    unit, gm = kinked(game), game.visitor(game.gm)
    page = form_on(gm.get("workshop:correct_quirk", unit), "workshop:correct_quirk")
    kinks.work_out(unit.quirks.get())

    assert OUT_OF_DATE in words(gm.send(page, reason="Start again"))
    assert fresh(unit).quirk == ""


def test_c4_a_stated_cost_follows_the_construction_under_any_name(game):
    variant = game.design("Tollkeeper TLK-5P")
    game.by_gm(library.set_terms, design=variant, stated_cost=20_000_000)
    chosen = draft_refit(game, game.unit(), renamed, blueprint=variant.blueprint)
    uploaded = draft_refit(game, game.unit(), blueprint=replace(variant.blueprint, model="Other"))
    altered = draft_refit(
        game, game.unit(), lambda e: editing.set_armor(e.design, "HD", 8), blueprint=variant.blueprint
    )

    assert [plan(game, draft).lines[0].amount for draft in (chosen, uploaded, altered)] == [
        4_000_000,
        4_000_000,
        3_998_500,
    ]
    assert file(game, chosen).design.cost == 20_000_000


def test_c4_a_stated_cost_holds_for_the_same_construction_built_by_hand(game):
    unit = game.unit()
    built = replace(editing.move(unit.design.blueprint, LASER, "LT"), model="TLK-5M")
    design = game.by_gm(library.add_custom, built, army=game.ravens, like=None, cost=None)
    game.by_gm(library.set_terms, design=design, stated_cost=20_000_000)

    assert plan(game, draft_refit(game, unit, class_c)).lines[0].amount == 4_000_000


def test_c4_a_plain_variants_stated_cost_survives_a_new_name(marines):
    unit = marines.unit(design=marines.by_gm(library.add_plain, plain=TANK, stated_cost=9))
    variant = TANK.without(5).variant("Mudlark II")
    marines.by_gm(library.add_plain, plain=variant, stated_cost=50)

    assert plan(marines, draft_refit(marines, unit, renamed, blueprint=variant)).target.cost == 50


def test_r7_another_munition_is_loaded_in_the_field_with_no_fee_or_roll(game):
    unit, alice = game.unit(site=game.ridge), game.visitor(game.alice)
    draft = draft_refit(
        game, unit, lambda e: e.swap(slot_of(e.design, "SRM 4 Ammo"), "is-srm-4-inferno-ammo")
    )
    [inferno] = plan(game, draft).refit.bill.needed
    game.stock(inferno, site=game.ridge)

    assert "A reload" in alice.read("workshop:draft", draft)
    assert "ordered the reload of" in words(alice.confirm("workshop:file_order", draft)) + alice.read(
        "campaign:log"
    )
    assert (game.stores(site=game.ridge), Roll.objects.count()) == ({"SRM 4 Ammo": 1}, 0)
    assert "SRM 4 Inferno Ammo" in [component.name for component in fresh(unit).machine.sheet.components]


@pytest.mark.parametrize("site", ["ridge", "outreach"])
def test_clan_parts_that_nobody_sells_are_named_once_with_advice_that_works(game, site):
    game.house_rules(clan_goods=False)
    draft = draft_refit(game, game.unit(site=getattr(game, site)))
    swaps = {LASER: "cl-er-small-laser", Slot("LA", 6): "cl-er-micro-laser"}
    edited(game, draft, *(lambda editor, swap=swap: editor.swap(*swap) for swap in swaps.items()))
    [obstacle] = plan(game, draft).obstacles

    assert "1 × Clan ER Small Laser and 1 × Clan ER Micro Laser" in obstacle
    assert obstacle.endswith("salvage or trade for them, or choose other parts.")
    assert obstacle.count("Clan goods are not sold") == 1


def test_custom_designs_are_told_apart_and_a_cancelled_one_leaves_the_lists(game):
    cancelled = refit(game, game.unit(), class_c)
    game.by(game.alice, factory_orders.cancel, order=cancelled)
    unit, alice = game.unit(), game.visitor(game.alice)
    built = refit(game, unit, class_a).design
    shown = alice.read("workshop:fabricate", game.ravens)

    assert (built.name, shown.count("TLK-5A Custom ")) == ("Tollkeeper TLK-5A Custom", 2)
    assert "2 × Small Laser" in shown
    assert "Your unit of this design: Tollkeeper TLK-5A Custom" in shown
    assert [design for design, _ in alice.get("workshop:refit", game.unit()).context["variants"]] == [built]
