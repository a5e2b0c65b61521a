import pytest

from campaign.armies.services import units
from campaign.armies.views.armor_pips import ArmorPips
from campaign.battles.services import battles
from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.sheet import Slot
from campaign.models import Fielding, Pilot
from tests.support.campaigns.factory import LASER, kinked
from tests.support.campaigns.paper import crawler, plain_unit
from tests.support.files.designs import TANK

BATTERED = Condition(
    {"CT": SectionCondition(armor_lost=5, rear_lost=1), "LL": SectionCondition(SectionState.DESTROYED)},
    hits=frozenset({LASER}),
    shots_fired={Slot("RT", 1): 3},
)


def sheet_of(game, unit):
    return game.visitor(game.bob).get("campaign:print_unit", unit).context["sheets"][0]


def test_a_track_has_a_circle_for_each_point_and_past_its_limit_none():
    track = ArmorPips("Armor", left=12, full=31, most_circles=31)
    assert (track.lost_path.count("M"), track.left_path.count("M"), track.rows) == (19, 12, 3)
    assert ArmorPips("Armor", left=12, full=32, most_circles=31).rows == 0


def test_a_sheet_and_the_roster_show_present_damage_ammunition_and_pilot(game):
    unit = game.unit()
    game.fight({unit: BATTERED})
    Pilot.objects.update(name="Rook", gunnery=3, piloting=4, wounds=2)
    torso, bob = unit.design.sheet.section("CT"), game.visitor(game.bob)
    sheet = bob.read("campaign:print_unit", unit)
    for fact in (
        "Pilot Rook Gunnery 3 Piloting 4",
        "✕ ✕ 7+ 10+",
        "Walk 1 of 4",
        f"{torso.armor - 5} armor {torso.rear - 1} rear {torso.structure} structure",
        "Left leg Destroyed",
        "5 ✕ Medium Laser 6 Medium Laser",
        "7 in RT 1: AC/10 Ammo",
    ):
        assert fact in sheet
    roster = bob.read("campaign:print_roster", game.ravens)
    assert "Rook 3/4 · 2 wounds" in roster
    assert "Damaged Left leg: destroyed Hit: Medium Laser AC/10 Ammo: 17 of 20" in roster


def test_k3_a_sheet_shows_this_games_kinks_until_the_report_is_in(game, loaded_dice):
    unit, bob = kinked(game), game.visitor(game.bob)
    assert "Working the kinks out. Its kinks are rolled when" in bob.read("campaign:print_unit", unit)
    loaded_dice((6, 6))
    battle = game.battle(unit)
    Fielding.objects.update(temporary_hits=["LL-2"])
    sheet = bob.read("campaign:print_battle", battle)
    for fact in ("2 K Upper leg actuator", "Walk 3 of 4", "It starts shut down, and needs 8+"):
        assert fact in sheet
    game.visitor(game.alice).post("campaign:report", battle.combatants.get(army=game.ravens))
    assert sheet_of(game, unit).kinks == set()


def test_a_plain_design_too_large_for_circles_keeps_every_figure(game):
    small, large = plain_unit(game, TANK), plain_unit(game, crawler())
    units.set_condition(large, Condition({"S2": SectionCondition(armor_lost=7)}))
    assert all(track.rows for block in sheet_of(game, small).blocks for track in block.tracks)
    text = game.visitor(game.bob).read("campaign:print_unit", large)
    assert ("143 armor of 150" in text, text.count("50/50")) == (True, 34)


def test_a_hidden_army_is_on_no_players_paper(game):
    pirates = game.army("Pirates", is_opposition=True)
    own, raider = game.unit(), game.unit(pirates, "Drayhorse DRH-2")
    battle = game.by_gm(battles.plan, name="Raid", site=game.outreach, sides={game.ravens: 1, pirates: 2})
    for combatant, unit in zip(battle.combatants.all(), (own, raider), strict=True):
        game.by_gm(battles.pick, combatant=combatant, chosen=[unit])
    alice = game.visitor(game.alice)
    assert "Front left leg" in game.visitor(game.gm).read("campaign:print_battle", battle)
    assert [sheet.unit for sheet in alice.get("campaign:print_battle", battle).context["sheets"]] == [own]
    hidden = {"unit": raider, "army": pirates, "roster": pirates, "force": pirates.combats.get()}
    assert {alice.get(f"campaign:print_{name}", row).status_code for name, row in hidden.items()} == {404}


@pytest.mark.parametrize("size", [1, 4])
def test_queries_do_not_grow_with_the_army(game, django_assert_max_num_queries, size):
    game.battle(*(game.unit() for _ in range(size)))
    bob = game.visitor(game.bob)
    for route in ("campaign:print_army", "campaign:print_roster"):
        with django_assert_max_num_queries(8):
            bob.read(route, game.ravens)
