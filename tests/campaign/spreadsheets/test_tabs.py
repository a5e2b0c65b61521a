from pathlib import Path

import pytest

from campaign.models import Armament, Design
from tests.support.files.spreadsheets import choose, confirm, preview, ticked, workbook
from tests.support.pages.visitor import words

pytestmark = pytest.mark.once

FILES = Path(__file__).parent / "files"
PRICES, ARMOURY = "auctions:import_prices", "campaign:import_armoury"
ITEMS_BY_FACTION = {"Norx": 4, "Dran": 3, "Colonial": 4}


@pytest.fixture
def gm(marines):
    return marines.visitor(marines.gm)


def upload(gm, name, *route):
    return preview(gm, (FILES / name).read_bytes(), *route)


def items_by_faction():
    names = list(Armament.objects.values_list("faction__name", flat=True))
    return {name: names.count(name) for name in names}


def test_of_a_vehicles_tab_and_a_weapons_tab_each_import_ticks_its_own(marines, gm):
    shown = upload(gm, "vehicles-and-weapons-tabs.xlsx", PRICES)
    assert ticked(shown) == ["Vehicles"]
    assert "To add 29 To change 0 Unchanged 0 Problems 0 Tab not read: Weapons." in words(shown)
    confirm(gm, shown)
    assert marines.design("Rommel").cost == 14
    shown = upload(gm, "vehicles-and-weapons-tabs.xlsx", ARMOURY)
    assert (ticked(shown), "Vehicles There is no" in words(shown)) == (["Weapons"], True)


def test_prices_come_from_every_tab_unless_the_gm_unticks_it(gm):
    shown = upload(gm, "prices-tab-per-race.xlsx", PRICES)
    assert "To add 29 To change 0 Unchanged 0 Problems 0" in words(shown)
    confirm(gm, choose(gm, shown, tabs=["Dran", "Zrute"]))
    priced = Design.objects.exclude(cost=None).values_list("faction__name", flat=True)
    assert sorted(priced) == ["Dran"] * 4 + ["Zrute"]


def test_ticking_other_tabs_and_importing_at_once_shows_the_new_preview_first(gm):
    again = confirm(gm, upload(gm, "prices-tab-per-race.xlsx", PRICES), tabs=["Zrute"])
    assert ("so nothing was imported" in words(again), ticked(again)) == (True, ["Zrute"])
    assert not Design.objects.exclude(cost=None).exists()


def test_a_factions_armoury_comes_from_the_tab_named_after_it(marines, gm):
    confirm(gm, upload(gm, "armoury-tab-per-race.xlsx", ARMOURY, marines.wolves.faction))
    assert [item.name for item in Armament.objects.all()] == ["Ray", "Spike Thrower", "Spike Thrower ammo"]


def test_a_lone_tab_named_after_another_faction_waits_to_be_ticked(marines, gm):
    book = workbook(**{"Norx guns": [["Name", "Type", "Cost"], ["Zapper", "energy", 3]]})
    shown = preview(gm, book, ARMOURY, marines.wolves.faction)
    assert (ticked(shown), "Tab not read: Norx guns." in words(shown)) == ([], True)
    confirm(gm, choose(gm, shown, tabs=["Norx guns"]))
    assert items_by_faction() == {"Dran": 1}


@pytest.mark.parametrize(
    "name", ["armoury-tab-per-race.xlsx", "armoury-with-dashes.csv", "armoury-merged-cells.xlsx"]
)
def test_every_armoury_comes_in_whole_however_the_file_is_laid_out(gm, name):
    confirm(gm, upload(gm, name, ARMOURY))
    assert items_by_faction() == ITEMS_BY_FACTION


def test_an_empty_faction_under_another_factions_name_is_not_taken_for_this_one(marines, gm):
    text = "Race,Name,Type,Cost\nNorx,Zapper,energy,3\n,Mega Zapper,energy,7\nDran,Ray,energy,2\n"
    shown = preview(gm, text, ARMOURY, marines.wolves.faction)
    assert "Row 3, Faction Enter this row’s faction." in words(shown)
    confirm(gm, shown)
    assert items_by_faction() == {"Dran": 1}


def test_tabs_that_disagree_are_both_ticked_and_neither_is_believed(gm):
    old, new = [["Name", "Cost"], ["Rommel", 5], ["Krait", 2]], [["Name", "Cost"], ["Rommel", 9]]
    shown = preview(gm, workbook(Old=old, New=new, Spare=[], Older=old, hidden=["Older"]), PRICES)
    assert ticked(shown) == ["Old", "New"]
    assert "Problems 2 Tab not read: Older." in words(shown)
    assert "Row 2 of “New”, Vehicle “Rommel” is also in row 2 of “Old”" in words(shown)


def test_a_tab_named_after_an_army_holds_its_roster(marines, gm):
    book = workbook(Ravens=[["Pilot"], ["Ann"]], Wolves=[["Pilot"], ["Ben"]], Others=[["Pilot"], ["Cy"]])
    shown = preview(gm, book, "campaign:bring_in")
    assert "Others There is no Army column." in words(shown)
    confirm(gm, shown)
    assert [str(army.pilots.get()) for army in (marines.ravens, marines.wolves)] == ["Ann", "Ben"]
