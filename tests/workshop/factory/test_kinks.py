import pytest

from campaign.battles.services import battles, reports
from campaign.designs.condition import Condition
from campaign.designs.sheet import Slot
from campaign.models import Roll, Unit
from campaign.rules.refusal import Refusal
from tests.support.campaigns.factory import FAIL, PASS, fabricate, kinked, quirk, refit
from tests.support.campaigns.game import fresh
from tests.support.pages.visitor import words
from workshop.models import GameKinks
from workshop.services import kinks

NOTHING, ONE_HIT, TWELVE = (3, 4), (4, 4), (6, 6)
RIGHT_ARM = (1, 2)


def deployed(game):
    unit = kinked(game)
    game.ship(unit, to=game.ridge)
    game.advance()
    return fresh(unit)


def weeks_it_may_roll(game, loaded_dice, unit, *, until):
    weeks = []
    while game.campaign.week <= until:
        for _ in range(2):
            loaded_dice(FAIL)
            try:
                game.by(game.alice, kinks.try_at_outreach, unit=unit)
            except Refusal:
                continue
            weeks.append(game.campaign.week)
        game.advance()
    return weeks


def test_k4_a_refit_delivered_as_week_5_begins_rolls_from_week_6_once_a_week(game, loaded_dice):
    game.advance(3)
    assert weeks_it_may_roll(game, loaded_dice, kinked(game), until=8) == [6, 7, 8]


def test_k4_a_fabrication_delivered_as_week_5_begins_rolls_in_week_7_and_then_9(game, loaded_dice):
    game.advance(3)
    fabricate(game, game.design())
    game.advance()
    assert weeks_it_may_roll(game, loaded_dice, Unit.objects.get(), until=10) == [7, 9]


def test_k4_the_wait_passes_anywhere_but_the_roll_is_made_at_outreach(game, loaded_dice):
    unit, alice = deployed(game), game.visitor(game.alice)
    assert "must be at Outreach" in words(alice.post("workshop:work_out_kinks", unit))
    game.ship(unit, to=game.outreach)
    game.advance()
    assert "can try to work its kinks out" in alice.read("campaign:home")
    assert "3+ on 2d6, with odds of 97%" in alice.read("campaign:unit", unit)
    loaded_dice((1, 2))
    assert "has worked its kinks out" in words(alice.post("workshop:work_out_kinks", unit))
    assert quirk(unit) is None


def test_k1_starting_a_battle_rolls_once_for_each_unit_with_kinks(game, loaded_dice):
    unit = deployed(game)
    loaded_dice(ONE_HIT, RIGHT_ARM, (3,))
    battle = game.battle(unit, game.unit(site=game.ridge))
    with pytest.raises(Refusal, match="already under way"):
        game.by_gm(battles.start, battle=battle)
    assert (GameKinks.objects.get().fielding.temporary_slots, Roll.objects.count()) == ({Slot("RA", 3)}, 3)
    assert "AC/10 slot 3 hit, this game" in game.visitor(game.bob).read(
        "workshop:game_sheet", GameKinks.objects.get()
    )
    assert "1 hit" not in game.visitor(game.bob).read("campaign:unit", unit).split("Recent history")[0]


def test_k3_a_kinks_hit_never_becomes_damage_even_if_it_is_reported(game, loaded_dice):
    unit = deployed(game)
    loaded_dice(ONE_HIT, RIGHT_ARM, (3,))
    side = game.battle(unit).combatants.get(army=game.ravens)
    marked = Condition(hits=frozenset({Slot("RA", 3), Slot("LL", 4)}))
    game.by(game.alice, reports.mark_damage, fielding=side.fieldings.get(), marked=marked)
    game.by(game.alice, reports.file, combatant=side)
    assert fresh(unit).condition.hits == {Slot("LL", 4)}
    assert "this game" not in game.visitor(game.alice).read("workshop:game_sheet", GameKinks.objects.get())


def test_k2_on_a_12_the_unit_starts_shut_down_and_rolls_at_the_end_of_each_turn(game, loaded_dice):
    unit, alice = deployed(game), game.visitor(game.alice)
    loaded_dice(TWELVE, *[RIGHT_ARM, (3,)] * 3, PASS, FAIL)
    game.battle(unit)
    sheet = GameKinks.objects.get()
    assert "3 critical hits, and it starts shut down" in alice.read("workshop:game_sheet", sheet)
    assert "It is running" in words(alice.post("workshop:game_sheet", sheet, turn=1))
    assert "already been made" in words(game.visitor(game.gm).post("workshop:game_sheet", sheet, turn=1))
    assert game.visitor(game.bob).post("workshop:game_sheet", sheet, turn=2).status_code == 403
    assert "It is shut down" in words(alice.post("workshop:game_sheet", sheet, turn=2))


def test_k2_there_is_no_piloting_roll_without_a_12(game, loaded_dice):
    unit = deployed(game)
    loaded_dice(NOTHING)
    game.battle(unit)
    with pytest.raises(Refusal, match="no piloting roll"):
        game.by(game.alice, kinks.roll_piloting, game=GameKinks.objects.get(), turn=1)


def test_k5_the_quirk_goes_on_a_roll_of_less_than_the_games_played(game, loaded_dice):
    unit = deployed(game)
    loaded_dice(NOTHING, NOTHING, NOTHING, (1, 2), NOTHING, (1, 2))
    for _ in range(3):
        game.fight({unit: Condition()})
    assert (quirk(unit).games, Roll.objects.filter(purpose__contains="in use").count()) == (3, 1)
    assert "under 4 on 2d6 removes the kinks (8%" in game.visitor(game.bob).read("campaign:unit", unit)
    game.fight({unit: Condition()})
    assert quirk(unit) is None


def test_k5_a_game_at_outreach_does_not_count_and_a_new_refit_starts_again(game):
    unit = deployed(game)
    game.fight({unit: Condition()})
    game.ship(unit, to=game.outreach)
    game.advance(2)
    game.fight({unit: Condition()})
    assert quirk(unit).games == 1
    refit(game, unit, lambda editor: editor.move(Slot("LA", 5), "RT"))
    game.advance(2)
    assert (quirk(unit).games, quirk(unit).next_try_week) == (0, game.campaign.week + 1)
