import pytest

from campaign.armies.services import units
from campaign.battles.services import battles
from campaign.designs.catalogue.munitions import munitions_for
from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.sheet import Slot
from campaign.models import Fielding, Pilot
from tests.support.campaigns.factory import LASER, kinked
from tests.support.campaigns.game import fresh
from tests.support.campaigns.paper import crawler, mech_unit, plain_unit
from tests.support.files import unusual
from tests.support.files.designs import TANK
from tests.support.files.mtf import carrying, mtf, read

BIN = Slot("RT", 1)
BATTERED = Condition(
    {"CT": SectionCondition(armor_lost=5, rear_lost=1), "LL": SectionCondition(SectionState.DESTROYED)},
    hits=frozenset({LASER}),
    shots_fired={BIN: 3},
)


def sheet_of(game, unit):
    return game.visitor(game.bob).get("campaign:print_unit", unit).context["sheets"][0]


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
        f"BV {fresh(unit).bv:,}",
        f"CT {torso.armor - 5} /{torso.armor}",
        f"CT {torso.rear - 1} /{torso.rear}",
        "Left leg Destroyed",
        "AC/10 RA 3 10 – 5 10 15",
        "Medium Laser does not work LA 3 5 – 3 6 9",
        "5 ✕ Medium Laser 6 Medium Laser",
        "AC/10 Ammo #1 RT 7",
    ):
        assert fact in sheet
    roster = bob.read("campaign:print_roster", game.ravens)
    assert "Rook 3/4 · 2 wounds" in roster
    assert "Damaged Left leg: destroyed Hit: Medium Laser AC/10 Ammo: 17 of 20" in roster


def test_k3_a_sheet_shows_this_games_kinks_until_the_report_is_in(game, loaded_dice):
    unit, bob = kinked(game), game.visitor(game.bob)
    assert "Working the kinks out. It may start" in bob.read("campaign:print_unit", unit)
    loaded_dice((6, 6))
    battle = game.battle(unit)
    Fielding.objects.update(temporary_hits=["LL-2"])
    sheet = bob.read("campaign:print_battle", battle)
    for fact in ("2 K Upper leg actuator", "Walk 3 of 4", "It starts shut down, and needs 8+"):
        assert fact in sheet
    game.visitor(game.alice).post("campaign:report", battle.combatants.get(army=game.ravens))
    assert sheet_of(game, unit).kinks == set()


def printed(game, unit):
    return game.visitor(game.bob).read("campaign:print_unit", unit)


def test_a_sheet_has_the_heat_scale_the_system_boxes_the_role_and_the_quirks(game):
    unit = mech_unit(game, read(mtf(model="TLK-Q", role="Brawler", quirk="easy_maintain")))
    units.set_condition(unit, Condition(hits=frozenset({Slot("CT", 1)})))
    sheet = printed(game, unit)
    for fact in (
        "50 t · Inner Sphere biped BattleMech · Brawler",
        "Quirks: Easy to maintain.",
        "Engine heat ✕ +10 Out Gyro piloting +3 Out Sensors to hit +2 Out Life support Out",
        "Walking +1 · Running +2 · Engine hits +5",
        "Roll to avoid shutdown 4+ 6+ 8+ 10+ Off",
    ):
        assert fact in sheet.replace("\N{NO-BREAK SPACE}", " ")


def test_r7_a_bin_is_printed_with_the_munition_that_it_holds(game):
    unit = game.unit()
    precision = next(m for m in munitions_for(unit.design.sheet.by_slot[BIN]) if m.munition == "precision")
    units.set_condition(unit, Condition(munitions={BIN: precision.key}, shots_fired={BIN: 1}))
    sheet = printed(game, unit)
    for fact in ("Precision AC/10 Ammo RT 4", "1 Precision AC/10 Ammo 2 AC/10 Ammo", "Precision ammo takes"):
        assert fact in sheet


def test_both_bins_in_a_superheavys_shared_slot_are_printed(game):
    sheet = printed(game, mech_unit(game, unusual.superheavy()))
    assert "1 AC/10 Ammo #1 + #2 2 Engine" in sheet
    assert "AC/10 Ammo #1 RT 10 AC/10 Ammo #2 RT 10" in sheet


def test_an_unknown_item_is_named_and_has_no_figures(game):
    sheet = printed(game, mech_unit(game, carrying("<i>Tea Urn</i>", "Tea Ammo", model="TLK-U")))
    assert "<i>Tea Urn</i> LT Ammunition" in sheet
    assert "Tea Ammo LT No figures for: <i>Tea Urn</i>, Tea Ammo." in sheet
    assert ("BV" in sheet, "dissipating Walking" in sheet) == (False, True)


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
