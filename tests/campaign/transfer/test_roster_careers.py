import pytest

from campaign.battles.services import reports
from campaign.models import Pilot, Unit
from campaign.rules.presets import Preset
from tests.support.campaigns.game import Game, fresh
from tests.support.files.spreadsheets import confirm, preview
from tests.support.pages.visitor import words

ROUTE = "campaign:bring_in"
BOOKS = """Army,Design,Lance,Pilot,Callsign,XP,Games,Kills,Salary,Notes
Magpies,Tollkeeper TLK-5A,Fire Lance,Zoë,=Mags,4,7,3,2k,"Founder.
Owes Bo a drink."
Magpies,Tollkeeper TLK-5A,FIRE LANCE,,,,,,,
Magpies,,,Rook,,,,,0,
"""
CAREERS = [("Rook", "", 0, 0, 0, 0, ""), ("Zoë", "=Mags", 4, 7, 3, 2000, "Founder.\nOwes Bo a drink.")]


def gm_of(game):
    game.design()
    return game.visitor(game.gm)


def careers_in(game):
    columns = ("name", "callsign", "experience", "earlier_games", "earlier_kills", "salary", "notes")
    return list(Pilot.objects.filter(campaign=game.pk).values_list(*columns))


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_lances_and_careers_come_in_go_out_and_come_in_again(game, kind):
    gm = gm_of(game)
    shown = preview(gm, BOOKS, ROUTE)
    assert "callsign =Mags; experience 4; games 7; kills 3; salary 2,000; new notes" in words(shown)
    confirm(gm, shown)
    assert careers_in(game) == CAREERS

    roster = gm.get("campaign:download_roster", format=kind).content
    again = preview(gm, roster, ROUTE).context["preview"]
    assert (again.added, again.changed, again.problems, again.warnings) == ([], [], [], [])

    other = Game(Preset.BATTLETECH)
    confirm(gm_of(other), preview(gm_of(other), roster, ROUTE))
    assert careers_in(other) == CAREERS
    assert list(Unit.objects.values_list("lance", flat=True)) == ["Fire Lance"] * 4


def test_kills_and_games_are_totals_which_include_those_recorded_here(game):
    gm, unit = gm_of(game), game.unit()
    side = game.battle(unit).combatants.first()
    game.by_gm(reports.set_kills, fielding=side.fieldings.get(), victims=["One", "Two"])
    game.by_gm(reports.file, combatant=side)
    books = f"Army,Unit,Lance,Pilot,Games,Kills\nRavens,{unit},Scouts,{unit.pilot},4,{{}}\n"
    assert "already give Pilot" in words(preview(gm, books.format(1), ROUTE))

    confirm(gm, preview(gm, books.format(5), ROUTE))
    pilot = fresh(unit.pilot)
    assert (pilot.earlier_games, pilot.earlier_kills, fresh(unit).lance) == (3, 3, "Scouts")
    assert '"Scouts","",0,4,5,' in gm.get("campaign:download_roster").text


def test_notes_with_no_pilot_and_a_lance_with_no_unit_are_named_and_the_rest_comes_in(game):
    books = "Army,Design,Pilot,Lance,Notes\nRavens,Tollkeeper TLK-5A,,,Rusty\nRavens,,Rook,Scouts,\n"
    found = preview(gm_of(game), books, ROUTE).context["preview"]
    assert (len(found.added), [each.column for each in found.warnings]) == (2, ["Notes", "Lance"])
