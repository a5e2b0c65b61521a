"""The editor's search and basket, and the figures beside each edit."""

import pytest

from campaign.armies.selectors import arming
from campaign.armies.services import sites
from campaign.designs.catalogue.equipment import catalogue
from campaign.designs.mech import editing
from campaign.designs.mech.battle_value import value_mech
from campaign.library.services import library
from campaign.models import ItemPrice
from tests.support.campaigns.arming import from_the_fixers
from tests.support.campaigns.factory import LASER, class_a, draft_refit, edited, file, plan
from tests.support.campaigns.game import fresh
from tests.support.files.designs import TANK
from tests.support.files.mtf import carrying
from tests.support.files.unusual import UNUSUAL, lam, quadvee, superheavy, tripod
from tests.support.pages.forms import form_on
from tests.support.pages.visitor import words
from workshop.services import drafts


class Picker:
    def __init__(self, game, draft, section="LT"):
        self.alice = game.visitor(game.alice)
        self.url = self.alice.url("workshop:draft_add", draft, section)

    def open(self, **query):
        return self.alice.get(self.url, **query)

    def rows(self, **query):
        return self.open(**query).context["found"].rows

    def send(self, page, **fields):
        return self.alice.send(form_on(page, "workshop:draft_add"), **fields)

    def add(self, *keys):
        for key in keys:
            page = self.send(self.open(), commit=None, add=key)
        return page


def held(draft, section):
    return [fitting.item for fitting in fresh(draft).blueprint.section(section).slots if fitting]


def figures(page):
    return {each.label: (each.value, each.change) for each in page.context["figures"]}


def test_a_weapon_and_its_ammunition_go_in_together_and_are_undone_together(game):
    draft = draft_refit(game, unit := game.unit())
    picker = Picker(game, draft)
    assert picker.rows(words="lrm 5 ammo") == []
    picker.add("is-lrm-5")
    assert picker.rows(words="lrm 5 ammo")[0].key == "is-lrm-5-ammo"
    page = picker.add("is-lrm-5-ammo", "is-lrm-5")
    assert "5 t over" in words(page)
    assert fresh(draft).revision == 1

    assert figures(picker.send(page)) == figures(page)
    assert held(draft, "LT")[-3:] == ["is-lrm-5", "is-lrm-5", "is-lrm-5-ammo"]
    assert picker.open().context["basket"].counts == {}
    picker.alice.post("workshop:undo_edit", draft, revision=2)
    assert fresh(draft).blueprint == unit.design.blueprint


def test_what_does_not_all_fit_says_so_beforehand_adds_nothing_and_stays_in_the_basket(game):
    draft = draft_refit(game, game.unit())
    picker = Picker(game, draft, "HD")
    page = picker.add("is-small-laser", "is-flamer")
    assert words(page).count("too few slots for the Flamer") == 1
    assert words(picker.send(page)).count("too few slots for the Flamer") == 1
    assert (fresh(draft).revision, len(picker.open().context["basket"].counts)) == (1, 2)


def test_a_basket_from_before_another_edit_is_refused_once_and_kept(game):
    draft = draft_refit(game, game.unit())
    picker = Picker(game, draft)
    stale = picker.add("is-flamer")
    edited(game, draft, class_a)
    refusal = picker.send(stale)
    assert "The draft has changed since" in words(refusal)
    assert "is-flamer" not in held(draft, "LT")
    picker.send(refusal)
    assert "is-flamer" in held(draft, "LT")


def test_of_a_basket_only_the_large_weapon_is_split(game):
    draft = game.by_gm(drafts.start_fabrication, army=game.ravens, source=editing.blank_chassis(100))
    picker = Picker(game, draft, "RA")
    picker.send(picker.send(picker.add("is-ac-20", "is-ac-20-ammo"), commit=None, place="RA+RT"))
    assert held(draft, "RA")[4:] == ["is-ac-20-ammo", *["is-ac-20"] * 7]
    assert held(draft, "RT").count("is-ac-20") == 3


def test_what_is_in_the_stores_comes_first_in_the_size_that_fits(game):
    draft = draft_refit(game, game.unit())
    for tons in (50, 75):
        game.stock(editing.items.item_on(editing.blank_chassis(tons), "jump-jet").part, tons)
    game.stock(catalogue()["cl-er-ppc"].part)
    swap = game.visitor(game.alice).get("workshop:draft_item", draft, "LA", 5).context["found"].rows
    assert [(row.key, row.in_stores) for row in Picker(game, draft).rows() if row.is_own] == [
        ("cl-er-ppc", 1),
        ("jump-jet", 50),
    ]
    assert swap[0].key == "cl-er-ppc"


def test_the_picker_shows_the_price_that_is_charged(game):
    ItemPrice.objects.create(campaign=game.campaign, key="is-small-laser", name="Small Laser", price=8_000)
    game.by_gm(sites.edit, site=game.ridge, markup=25)
    draft = draft_refit(game, game.unit(site=game.ridge), class_a)
    assert Picker(game, draft).rows(words="small laser")[0].price == plan(game, draft).quote.total == 10_000


def test_f9_a_substitute_has_the_gms_price(game):
    unit = from_the_fixers(game, game.design("Sleetfang 2"))
    match = next(o for o in arming.options_for(game.campaign, unit).offers if o.is_substitute).part
    ItemPrice.objects.create(campaign=game.campaign, key=match.key, name=match.name, price=match.price + 1)
    weapons = arming.arsenal_for(game.campaign, unit).weapons
    assert [each.part.price for each in weapons if each.key == match.key] == [match.price + 1]


def test_battle_value_firepower_and_heat_change_with_each_edit(game):
    unit, alice = game.unit(), game.visitor(game.alice)
    draft = draft_refit(game, unit)
    assert {change for _, change in figures(alice.get("workshop:draft", draft)).values()} == {0}
    value = value_mech(edited(game, draft, class_a).blueprint).total
    change = value - unit.design.bv
    assert change < 0
    for route, *ids in [
        ("draft",),
        ("draft_add", "LT"),
        ("draft_item", *LASER),
        ("draft_systems",),
        ("draft_armor",),
        ("file_order",),
    ]:
        shown = alice.read(f"workshop:{route}", draft, *ids)
        assert (
            f"Battle Value {value:,} −{-change} Firepower 29 −2 Heat generated 13 −2 Heat dissipated 11"
            in shown
        )
    order = file(game, draft)
    assert f"BV {value:,}" in alice.read("workshop:order", order)
    assert f"BV {value:,}" in alice.read("workshop:orders")


def test_the_designs_to_start_from_show_their_battle_value(game):
    unit, variant, alice = game.unit(), game.design("Tollkeeper TLK-5P"), game.visitor(game.alice)
    assert f"BV {variant.bv:,}" in alice.read("workshop:refit", unit)
    assert f"BV {variant.bv:,}" in alice.read("workshop:fabricate", game.ravens)


def test_an_unknown_item_leaves_the_figures_missing_until_it_is_taken_out(game):
    unit = game.unit(design=game.design(mech=carrying("Death Ray")))
    draft, alice = draft_refit(game, unit), game.visitor(game.alice)
    assert set(figures(alice.get("workshop:draft", draft)).values()) == {(None, None)}
    ray = next(c for c in unit.design.sheet.components if c.name == "Death Ray")
    value = value_mech(edited(game, draft, lambda editor: editor.remove(ray.slot)).blueprint).total
    assert figures(alice.get("workshop:draft", draft))["Battle Value"] == (value, None)


def test_a_plain_design_has_no_such_figures(marines):
    design = marines.by_gm(library.add_plain, plain=TANK, stated_cost=9)
    page = marines.visitor(marines.alice).post("workshop:fabricate_from", marines.ravens, design)
    assert "Battle Value" not in words(page)


@pytest.mark.parametrize("build", UNUSUAL)
def test_every_kind_of_mech_opens_in_the_editor_and_takes_a_weapon(game, build):
    unit, alice = game.unit(design=game.design(mech=build())), game.visitor(game.alice)
    draft, last = draft_refit(game, unit), unit.design.sheet.sections[-1].code
    assert figures(alice.get("workshop:draft", draft))["Battle Value"] == (unit.design.bv, 0)
    for route in ("workshop:draft_systems", "workshop:draft_armor"):
        assert alice.send(form_on(alice.get(route, draft), route)).redirect_chain
    for bay in alice.get("workshop:draft", draft).context["bays"]:
        for item in filter(lambda item: item.may_remove, bay.items):
            assert "Remove it" in alice.read("workshop:draft_item", draft, *item.slots[0])
    assert "Find a part" in alice.read("workshop:draft_add", draft, last)
    picker = Picker(game, draft, "RT")
    picker.send(picker.add("is-flamer"))
    assert "is-flamer" in held(draft, "RT")


@pytest.mark.parametrize("build", [superheavy, tripod, lam, quadvee])
def test_the_editor_says_why_it_cannot_change_the_systems_of_some(game, build):
    draft = draft_refit(game, game.unit(design=game.design(mech=build())))
    why = f"cannot change the systems of a {build().type_label}. Upload an MTF"
    for route in ("workshop:draft_systems", "workshop:draft_armor"):
        assert why in game.visitor(game.alice).read(route, draft)


def test_the_basket_asks_about_a_split_only_once_it_holds_a_weapon_that_can_be_split(game):
    picker = Picker(game, draft_refit(game, game.unit()))
    assert "Where the large weapon goes" not in words(picker.add("is-medium-laser"))
    assert "Where the large weapon goes" in words(picker.add("is-ac-20"))
