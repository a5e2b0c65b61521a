"""W3: the latest year, in each of the ways that an army comes by a part."""

from dataclasses import replace

import pytest

from campaign.designs.catalogue.equipment import catalogue
from campaign.designs.condition import Condition
from campaign.designs.mech import editing
from campaign.designs.mech.samples import sample_mechs
from campaign.rules.refusal import Refusal
from tests.support.campaigns.arming import arm, from_the_fixers
from tests.support.campaigns.economy import buy_parts
from tests.support.campaigns.factory import LASER, draft_refit, fabricate, file, plan
from tests.support.campaigns.game import fresh
from workshop.selectors import repair_sites

LATE = catalogue()["is-er-medium-laser"]  # Of 3052.
TOO_LATE = "parts from after 3051 are not sold"
TOLLKEEPER = next(mech for mech in sample_mechs() if mech.model == "TLK-5A")
WITH_A_LATE_LASER = editing.rename(editing.swap(TOLLKEEPER, LASER, LATE.key), model="TLK-6")


@pytest.fixture(autouse=True)
def in_3051(game):
    game.house_rules(latest_year=3051)


def late_refit(game, unit):
    return draft_refit(game, unit, lambda editor: editor.swap(LASER, LATE.key))


def offered(game, draft):
    page = game.visitor(game.alice).get("workshop:draft_add", draft, "LT", words="medium laser")
    return [row.name for row in page.context["found"].rows]


def test_w3_the_store_sells_no_later_part_unless_the_year_is_for_designs_only(game):
    store = game.visitor(game.alice).get("campaign:buy_parts", game.ravens, game.outreach, words=LATE.name)
    assert LATE.name not in [row.name for row in store.context["found"].rows]
    with pytest.raises(Refusal, match=TOO_LATE):
        buy_parts(game, {LATE.key: 1})
    game.house_rules(year_limits_parts=False)
    buy_parts(game, {LATE.key: 1})
    game.house_rules(year_limits_parts=True, latest_year=3052)
    buy_parts(game, {LATE.key: 1})
    assert game.stores() == {LATE.name: 2}


def test_w3_an_army_buys_spares_for_its_own_units_whatever_their_year(game):
    game.unit(design=game.design(mech=WITH_A_LATE_LASER))
    buy_parts(game, {LATE.key: 1})
    for_repairs = repair_sites.supplies(game.campaign, army=game.ravens, sites=[game.outreach])[game.outreach]
    assert for_repairs.draw(LATE.part, 2)[0].cost == 80_000
    assert TOO_LATE in for_repairs.why_short(catalogue()["is-rotary-ac-5"].part)
    with pytest.raises(Refusal, match=TOO_LATE):
        buy_parts(game, {LATE.key: 1}, army=game.wolves)


def test_w3_a_refit_fits_a_later_part_only_from_the_stores(game):
    draft = late_refit(game, unit := game.unit())
    assert LATE.name not in offered(game, draft)
    with pytest.raises(Refusal, match=TOO_LATE):
        file(game, draft)
    game.stock(LATE.part)
    assert offered(game, draft)[:2] == ["Medium Laser", LATE.name]
    file(game, draft)
    assert fresh(unit).design.sheet.by_slot[LASER].name == LATE.name


def test_w3_the_editors_menus_leave_out_later_and_clan_systems(game):
    draft, alice = draft_refit(game, game.unit()), game.visitor(game.alice)

    def types(route, name):
        return dict(alice.get(route, draft).context["form"].fields[name].choices).keys()

    assert types("workshop:draft_systems", "engine") & {"xl", "compact", "cl-xl"} == {"xl"}
    assert types("workshop:draft_armor", "armor") & {"stealth", "reactive"} == {"stealth"}
    game.house_rules(latest_year=None, clan_goods=True)
    assert types("workshop:draft_systems", "engine") >= {"compact", "cl-xl"}


@pytest.mark.parametrize(
    ("mech", "late"),
    [
        (WITH_A_LATE_LASER, "ER Medium Laser"),
        (editing.set_system(editing.blank_chassis(50), editing.System.STRUCTURE, "composite"), "Composite"),
        (editing.set_system(TOLLKEEPER, editing.System.ARMOR, "reactive"), "Reactive armor"),
    ],
)
def test_w3_the_factory_builds_nothing_with_a_later_part(game, mech, late):
    with pytest.raises(Refusal, match=f"after 3051, .* has {late}"):
        fabricate(game, mech)


def test_w3_a_design_in_the_library_goes_by_its_own_year(game):
    assert fabricate(game, game.design(mech=replace(WITH_A_LATE_LASER, year=3050))).count == 1


def test_w3_f9_a_later_weapons_mount_is_armed_with_a_match(game):
    unit = from_the_fixers(game, game.design(mech=WITH_A_LATE_LASER))
    arm(game, unit)
    armed = fresh(unit)
    assert armed.condition == Condition()
    assert catalogue()[armed.design.sheet.by_slot[LASER].part.key].year <= 3051


def test_w3_a_draft_is_judged_by_the_rule_as_it_is_now(game):
    draft = late_refit(game, game.unit())
    game.house_rules(year_limits_parts=False)
    assert plan(game, draft).obstacles == []


def test_w3_the_editor_says_why_it_does_not_offer_a_later_part(game):
    draft = draft_refit(game, game.unit())
    assert TOO_LATE in game.visitor(game.alice).get("workshop:draft_add", draft, "LT", words="rotary").text
