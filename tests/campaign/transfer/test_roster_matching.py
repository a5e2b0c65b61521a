"""Which design, unit and pilot a roster's row means, and what the preview says when it cannot be sure."""

from dataclasses import replace

import pytest

from campaign.designs.plain.design import PlainDesign
from campaign.library.services import library
from campaign.models import Army, Faction, Pilot, Unit
from tests.support.campaigns.game import fresh
from tests.support.files.spreadsheets import choose, confirm, preview
from tests.support.pages.visitor import words

pytestmark = pytest.mark.once

ROUTE = "campaign:bring_in"
GLEANER = "Gleaner GLN-4"


@pytest.fixture
def gm(game):
    game.design(GLEANER)
    return game.visitor(game.gm)


def gleaner(game, pilot, gunnery=4, **options):
    unit = game.unit(design=GLEANER, **options)
    Pilot.objects.filter(unit=unit).update(name=pilot, gunnery=gunnery)
    return fresh(unit)


def crews():
    return [(unit.pilot.name, unit.pilot.gunnery) for unit in Unit.objects.all()]


def findings(shown):
    found = shown.context["preview"]
    return [*found.added, *found.changed, *found.problems, *found.warnings]


def test_the_same_design_with_another_pilot_is_a_second_unit_but_only_once(game, gm):
    gleaner(game, "Mab")
    text = f"Army,Design,Pilot\nRavens,{GLEANER},Newguy"
    confirm(gm, preview(gm, text, ROUTE))
    assert crews() == [("Mab", 4), ("Newguy", 7)]
    assert findings(preview(gm, text, ROUTE)) == []


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_roster_full_of_namesakes_is_exported_and_imported_with_no_change(game, gm, kind):
    gleaner(game, "Rook", 2)
    for name, gunnery in (("Fang", 5), ("FANG", 3)):
        Unit.objects.filter(pk=gleaner(game, "Rook", gunnery).pk).update(name=name)
    for gunnery, site in ((6, game.ridge), (1, game.outreach), (1, game.ridge)):
        Pilot.objects.create(campaign_id=game.pk, army=game.ravens, name="Rook", gunnery=gunnery, site=site)
    game.unit(design=game.design(mech=replace(game.design(GLEANER).blueprint, year=3050)), piloted=False)
    game.ship(game.unit(), to=game.ridge)
    exported = gm.get("campaign:download_roster", format=kind).content
    assert findings(preview(gm, exported, ROUTE)) == []


def test_of_two_pilots_with_one_name_the_one_in_the_rows_unit_is_changed(game, gm):
    first, _ = gleaner(game, "Rook", 2), gleaner(game, "Rook", 5)
    Unit.objects.filter(pk=first.pk).update(name="Fang")
    confirm(gm, preview(gm, f"Army,Design,Unit,Pilot,Gunnery\nRavens,{GLEANER},Fang,Rook,1", ROUTE))
    assert crews() == [("Rook", 1), ("Rook", 5)]


def test_where_no_unit_tells_two_pilots_apart_the_gm_is_asked(game, gm):
    gleaner(game, "Rook", 2), gleaner(game, "Rook", 5)
    shown = preview(gm, "Army,Pilot,Gunnery\nRavens,Rook,4", ROUTE)
    assert "To change 0 Unchanged 0 Problems 1" in words(shown)
    confirm(gm, choose(gm, shown, answers=["Rook (5/7)"]))
    assert crews() == [("Rook", 2), ("Rook", 4)]


def test_a_new_units_pilot_may_be_a_namesake_of_one_who_has_a_unit(game, gm):
    gleaner(game, "Rook", 2)
    shown = preview(gm, f"Army,Design,Unit,Pilot,Gunnery\nRavens,{GLEANER},Fang,Rook,6", ROUTE)
    confirm(gm, choose(gm, shown, answers=["Another Rook"]))
    assert crews() == [("Rook", 2), ("Rook", 6)]


@pytest.mark.parametrize("bad", ["Nonesuch,4", f"{GLEANER},99"])
def test_an_army_keeps_its_figures_from_a_row_whose_unit_or_pilot_is_bad(game, gm, bad):
    shown = preview(
        gm, f"Army,Treasury,Player,Pilot,Design,Gunnery\nNew,9m,bob,Ann,{bad}\nNew,,,Ben,,", ROUTE
    )
    confirm(gm, shown)
    army = Army.objects.get(name="New")
    assert (army.treasury, army.player, army.pilots.get().name) == (9_000_000, game.bob, "Ben")


@pytest.mark.parametrize("treasury", ["lots", "9,000,000"])
def test_an_army_whose_treasury_cannot_be_read_is_not_founded_with_another(gm, treasury):
    shown = preview(gm, f"Army,Treasury,Pilot\nNew,{treasury},Ann\nNew,,Ben", ROUTE)
    assert shown.context["preview"].added == []
    assert "Until then all of New is left out." in words(shown)


@pytest.mark.parametrize(
    "text",
    [
        "Army,Design\nRavens,Mad Cat Prime",
        "Army,Chassis,Model\nRavens,Mad Cat,Prime",
        "Army,Mech,Variant\nRavens,Timber Wolf Prime,Prime",
    ],
)
def test_a_design_is_found_as_players_name_it(game, gm, text):
    base = game.design(GLEANER).blueprint
    game.design(mech=replace(base, chassis="Mad Cat III", model=""))
    game.design(mech=replace(base, chassis="Mad Cat", clan_name="Timber Wolf", model="Prime"))
    confirm(gm, preview(gm, text, ROUTE))
    assert Unit.objects.get().design.name == "Mad Cat (Timber Wolf) Prime"


def test_the_preview_says_what_a_name_found_and_asks_once_the_name_is_shared(game, gm):
    quad = game.design(mech=replace(game.design(GLEANER).blueprint, chassis="Rhino", model="", year=3140))
    text = "Army,Design\nRavens,Rhino"
    assert f"Ravens: Rhino (’Mech, {quad.tons} t, 3140) at Outreach" in words(preview(gm, text, ROUTE))
    militia = Faction.objects.create(campaign_id=game.pk, name="Militia")
    tank = game.by_gm(library.add_plain, plain=PlainDesign("rhino"), faction=militia)
    shown = preview(gm, text, ROUTE)
    assert "To add 0" in words(shown)
    confirm(gm, choose(gm, shown, answers=["plain design"]))
    assert Unit.objects.get().design == tank
    assert findings(preview(gm, text, ROUTE)) == []


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (
            "Army,Player\nRavens,bob",
            "Ravens is run by alice",
        ),
        ("Army,Pilot\nRavnes,Ann", "separate from Ravens"),
        ("Army,Faction\nRavens,Dran", "no faction"),
        ("Army,Opposition\nRavens,yes", "Ravens is not the opposition"),
        (f"Army,Design,Site\nRavens,{GLEANER},Kettle Ridge", "and stays at Outreach. If this row is another"),
        (f"Army,Design,Pilot\nRavens,{GLEANER},", "which keeps its pilot, Mab. If this row is another"),
        ("Army,Pilot,Site\nRavens,Mab,Kettle Ridge", "Mab is already in the army, and stays at Outreach."),
        (f"Army,Design,Unit,Pilot\nRavens,{GLEANER},Fang,Mab", f"since Mab is the pilot of {GLEANER}."),
        (f"Army,Design,Pilot,Wounds\nRavens,{GLEANER},Ann,6", "since Ann is dead."),
    ],
)
def test_what_an_import_does_not_apply_is_listed(game, gm, text, warning):
    gleaner(game, "Mab")
    shown = preview(gm, text, ROUTE)
    (found,) = shown.context["preview"].warnings
    assert (warning in str(found), found.text in words(shown)) == (True, True), found


def test_a_stray_full_stop_or_a_missing_accent_makes_no_second_army_or_pilot(game, gm):
    gleaner(game, "Zoë")
    (problem,) = findings(preview(gm, f"Army,Design,Pilot\nRavens,{GLEANER},Zoe\nRavens.,,Ann", ROUTE))
    assert str(problem).startswith("Row 3, Army: Is “Ravens.” Ravens?")


def test_a_spare_pilot_takes_the_vacant_unit_of_their_row(game, gm):
    unit = game.unit(design=GLEANER, piloted=False)
    spare = Pilot.objects.create(campaign_id=game.pk, army=game.ravens, name="Ann", site=game.outreach)
    confirm(gm, preview(gm, f"Army,Design,Pilot\nRavens,{GLEANER},Ann", ROUTE))
    assert fresh(unit).pilot == spare
