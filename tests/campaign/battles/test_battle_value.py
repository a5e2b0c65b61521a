"""V1 and V2 in a campaign. The figures themselves are tested with each kind of design."""

import pytest

from campaign.armies.selectors.readiness import force_totals
from campaign.armies.services import pilots
from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.plain.design import PlainDesign
from campaign.gm.services import corrections
from campaign.history.selectors.army_history import battle_values_by_week
from campaign.library.services import library
from campaign.models import Design, ForceValue, Pilot, Unit
from campaign.rules.battles.force_value import ForceTotal
from campaign.rules.refusal import Refusal
from tests.support.campaigns.game import fresh

SCARRED = Condition({"CT": SectionCondition(armor_lost=10)})
WRECKED = Condition({"CT": SectionCondition(SectionState.DESTROYED)})


def damaged(game, unit, condition):
    game.by_gm(corrections.set_condition, unit=unit, marked=condition, reason="A test")
    return fresh(unit)


def worked_out(design, condition):
    return design.unit_kind.battle_value(design.blueprint, condition).total


def tank(game, **terms):
    return game.by_gm(library.add_plain, plain=PlainDesign("Mudlark"), **terms)


def test_v1_a_stored_design_has_the_battle_value_of_its_parts(game):
    design = game.design()
    assert design.bv == worked_out(design, Condition()) > 1000


def test_v1_the_gm_is_asked_for_one_only_where_none_can_be_worked_out(game):
    gm, mudlark = game.visitor(game.gm), tank(game)
    assert mudlark.bv is None
    assert "stated_bv" not in gm.get("campaign:edit_design", game.design()).context["form"].fields

    gm.post("campaign:edit_design", mudlark, name="Mudlark", stated_bv=640)
    assert fresh(mudlark).bv == 640
    assert "Battle Value from none to 640" in game.log()[-1]


def test_v1_a_stated_one_never_replaces_one_that_was_worked_out(game):
    design = game.design()
    game.by_gm(library.set_terms, design=design, stated_bv=5)
    assert fresh(design).bv == design.own_bv
    with pytest.raises(Refusal, match="stated_bv"):
        game.by_gm(library.set_terms, design=design, stated_bv=0)


@pytest.mark.parametrize(("skills", "hundredths"), [((4, 5), 100), ((3, 4), 132), ((7, 7), 72)])
def test_v2_a_pilots_skills_multiply_it(game, skills, hundredths):
    unit = game.unit(design=tank(game, stated_bv=1000))
    Pilot.objects.update(gunnery=skills[0], piloting=skills[1])
    assert fresh(unit).bv == 10 * hundredths


def test_v2_damage_lowers_it_a_repair_restores_it_and_a_wreck_has_none(game):
    unit = game.unit(piloted=False)
    assert unit.bv == unit.design.bv
    assert damaged(game, unit, SCARRED).bv == worked_out(unit.design, SCARRED) < unit.design.bv
    assert damaged(game, unit, WRECKED).bv == 0
    assert damaged(game, unit, Condition()).bv == unit.design.bv


def test_v2_an_armys_total_agrees_with_its_units_and_counts_those_that_have_none(game):
    scarred, _ = damaged(game, game.unit(), SCARRED), damaged(game, game.unit(), WRECKED)
    spare, _ = game.unit(piloted=False), game.unit(design=tank(game))
    total = scarred.bv + spare.bv

    assert force_totals([game.ravens, game.wolves]) == {
        game.ravens.pk: ForceTotal(total, units_without=1),
        game.wolves.pk: ForceTotal(0, units_without=0),
    }
    bob = game.visitor(game.bob)
    for page in (bob.read("campaign:armies"), bob.read("campaign:army", game.ravens)):
        assert f"BV {total:,}" in page
        assert "not counting 1 unit whose BV is unknown" in page


def test_v2_it_is_shown_wherever_a_unit_is_bought_or_sold(game):
    unit, alice = game.unit(), game.visitor(game.alice)
    assert f"Its Battle Value is {unit.design.bv:,}." in alice.read("campaign:buy_units", unit.design)
    assert f"BV {unit.bv:,}" in alice.read("campaign:sell", game.ravens)


def test_v2_a_wreck_of_a_design_that_has_none_is_not_compared_with_it(game):
    unit = game.unit(design=tank(game))
    Unit.objects.update(state="wreck")
    assert "when undamaged" not in game.visitor(game.alice).read("campaign:unit", unit)


def test_v2_the_chart_keeps_each_week_and_leaves_out_those_before_it_was_recorded(game):
    unit = game.unit()
    green = unit.bv
    game.advance(2)
    game.by_gm(pilots.assign, unit=unit, pilot=None)
    ForceValue.objects.filter(week=1).update(bv=None)
    assert battle_values_by_week(game.campaign, [game.ravens]) == {game.ravens: {2: green, 3: unit.design.bv}}
    assert "Battle Value as a table" in game.visitor(game.alice).read("campaign:charts")


def test_v2_a_week_that_ends_before_an_upgrades_refresh_is_not_charted_as_nothing(game):
    game.unit()
    Design.objects.update(own_bv=None)
    game.advance()
    assert dict(ForceValue.objects.values_list("army", "bv")) == {game.ravens.pk: None, game.wolves.pk: 0}


def test_a_campaign_with_no_battle_values_is_shown_none(marines):
    unit, alice = marines.unit(design="Rommel"), marines.visitor(marines.alice)
    pages = [
        ("campaign:armies",),
        ("campaign:army", marines.ravens),
        ("campaign:unit", unit),
        ("campaign:charts",),
    ]
    for page in pages:
        assert "BV" not in alice.read(*page)
        assert "Battle Value" not in alice.read(*page)
