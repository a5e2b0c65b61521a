import pytest

from campaign.armies.services import units
from campaign.models import Army, Roll, Unit
from campaign.rules.refusal import Refusal
from tests.support.campaigns.game import fresh
from tests.workshop.repairs.repairing import (
    FAIL,
    PASS,
    change_site,
    damaged,
    inspect,
    lost,
    order,
    report,
    tick,
)
from workshop.services.repairs import file_order


def target(game, unit, key="roll-LA-5"):
    inspection = inspect(game, unit)
    return inspection.roll_for(inspection.tasks[key]).target


@pytest.mark.parametrize(
    ("site", "expected"),
    [
        ({"facility": "field"}, 9),
        ({"facility": "field workshop"}, 8),
        ({"facility": "transport bay"}, 7),
        ({"facility": "maintenance facility"}, 5),
        ({"facility": "factory"}, 3),
        ({"gravity": "below 0.8 G"}, 10),
        ({"gravity": "above 1.2 G"}, 11),
        ({"facility": "factory", "gravity": "2 G or more"}, 7),
        ({"atmosphere": "trace or very high pressure"}, 10),
        (
            {
                "facility": "field workshop",
                "atmosphere": "vacuum, tainted or toxic",
                "extreme_temperature": True,
            },
            11,
        ),
        (
            {
                "facility": "transport bay",
                "atmosphere": "vacuum, tainted or toxic",
                "extreme_temperature": True,
            },
            7,
        ),
        ({"repair_modifier": -3, "repair_modifier_reason": "a borrowed crane"}, 6),
    ],
)
def test_r2_the_site_sets_the_target(game, site, expected):
    unit = damaged(game, report("LA-5"), at=game.ridge)
    change_site(game, game.ridge, **site)
    assert target(game, unit) == expected


def test_r2_the_team_and_the_gm_are_itemised_on_the_roll(game):
    unit = damaged(game, report("LA-5"), at=game.ridge)
    Army.objects.update(tech_assistants=3, tech_teams=3, repair_modifier=1, repair_modifier_reason="flu")
    game.house_rules(repair_target=6)
    order(game, unit, "roll-LA-5")
    roll = Roll.objects.get()
    assert roll.target == 9
    assert [(m["label"], m["value"]) for m in roll.modifiers] == [
        ("field", 2),
        ("3 of 6 assistants", 2),
        ("3 tech teams", -2),
        ("GM: flu", 1),
    ]


@pytest.mark.parametrize(
    ("table", "expected"),
    [("repair_by_tech_rating", 10), ("repair_by_quality", 12), ("repair_by_component", 13)],
)
def test_r2_an_optional_table_counts_only_when_it_is_on(game, table, expected):
    unit = damaged(game, report("CT-4 CT-5"), at=game.ridge)
    Unit.objects.update(quality="A")
    assert target(game, unit, "roll-CT-4") == 9
    game.house_rules(**{table: True})
    assert target(game, unit, "roll-CT-4") == expected


def test_r2_one_free_roll_repairs_a_component_however_often_it_was_hit(game, loaded_dice):
    unit = damaged(game, report("RA-3 RA-4 RA-9"), at=game.ridge)
    loaded_dice((4, 5))
    assert order(game, unit, "roll-RA-3").total == 0
    assert (Roll.objects.count(), fresh(unit).state) == (1, "ready")


def test_r2_there_is_no_second_try_even_after_a_new_hit(game, loaded_dice):
    unit = damaged(game, report("RA-3"), at=game.ridge)
    loaded_dice(FAIL)
    order(game, unit, "roll-RA-3")
    with pytest.raises(Refusal, match="already made its roll"):
        order(game, unit, "roll-RA-3")
    game.fight({unit: report("RA-3 RA-4")})
    assert list(inspect(game, unit).tasks) == ["fit-RA-3"]


def test_r2_hits_left_unrolled_are_lost_by_moving(game):
    unit = damaged(game, report("LA-5"), at=game.ridge)
    game.ship(unit, to=game.outreach)
    game.advance(2)
    assert list(inspect(game, unit).tasks) == ["fit-LA-5"]


def test_r2_typed_dice_count_only_where_they_are_allowed(game):
    unit = damaged(game, report("LA-5 LA-6"), at=game.ridge)
    with pytest.raises(Refusal, match="the server rolls"):
        order(game, unit, "roll-LA-5 roll-LA-6", dice={"roll-LA-6": PASS})
    game.house_rules(typed_dice=True)
    order(game, unit, "roll-LA-5 roll-LA-6", dice={"roll-LA-5": PASS, "roll-LA-6": PASS})
    assert fresh(unit).state == "ready"


def test_r2_a_target_that_moved_since_the_quote_rolls_nothing(game):
    unit = damaged(game, report("LA-5"))
    with pytest.raises(Refusal, match="quote has changed"):
        game.by(game.alice, file_order, army=game.ravens, choices={unit: tick("roll-LA-5")}, agreed="old")
    assert not Roll.objects.exists()


def test_r1_no_recovery_bars_repairs_until_the_gm_lifts_it(game):
    unit = damaged(game, report("LA-5"), at=game.ridge, no_recovery=True)
    with pytest.raises(Refusal, match="denied it repairs"):
        order(game, unit, "roll-LA-5")
    game.by_gm(units.lift_no_recovery, unit=unit)
    assert order(game, unit, "roll-LA-5").steps.count() == 1


def test_r1_r8_a_barred_roll_keeps_through_transit_for_outreach(game):
    unit = damaged(game, report("LA-5", LA=lost(16, 2)), at=game.ridge, no_recovery=True)
    game.ship(unit, to=game.outreach)
    game.advance()
    with pytest.raises(Refusal, match="in transit until week 3"):
        order(game, unit, "roll-LA-5")
    game.advance()
    assert target(game, unit) == 3


def test_r8_a_fielded_unit_cannot_be_repaired(game):
    unit = damaged(game, report(CT=lost(4)))
    game.battle(unit)
    with pytest.raises(Refusal, match="in a battle"):
        order(game, unit, "armor")
