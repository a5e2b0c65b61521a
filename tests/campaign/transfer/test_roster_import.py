import pytest

from campaign.armies.services import armies
from campaign.models import Army, Pilot, Unit
from campaign.rules.presets import Preset
from campaign.transfer.selectors import roster_preview
from tests.support.campaigns import factory
from tests.support.campaigns.game import Game, fresh
from tests.support.files.spreadsheets import confirm, preview
from tests.support.pages.visitor import words

ROUTE = "campaign:bring_in"
BOOKS = """Company;Owner;Funds;Mech;Unit;Location;MechWarrior;Gunnery;Piloting;Wounds
Magpies;ALICE;1.25m;tollkeeper tlk-5a;Old Faithful;Kettle Ridge;Zoë;3;4;2
Magpies;;;Tollkeeper TLK-5A;;;Rook;;;
magpies;;1,250,000;;Tollkeeper TLK-5A;;;;;
Magpies;;;;;Kettle Ridge;Spare;5;6;
Debtors;carol;($4,000);;;;;;;
"""


@pytest.fixture
def gm(game):
    game.design()
    return game.visitor(game.gm)


def bring_in(gm, content):
    return confirm(gm, preview(gm, content, ROUTE))


def outcome(gm, content):
    found = preview(gm, content, ROUTE).context["preview"]
    return [change.label for change in (*found.added, *found.changed)], [str(each) for each in found.problems]


def test_a_running_campaign_comes_in_at_no_charge_and_only_once(game, gm):
    shown = preview(gm, BOOKS, ROUTE)
    assert "since carol has not joined" in words(shown)
    assert Army.objects.count() == 2
    confirm(gm, shown)
    magpies, debtors = Army.objects.get(name="Magpies"), Army.objects.get(name="Debtors")
    assert (magpies.player, magpies.treasury, debtors.player, debtors.treasury) == (
        game.alice,
        1_250_000,
        None,
        -4000,
    )
    assert [(unit.name, unit.site.name, str(unit.pilot), unit.paid) for unit in magpies.units.all()] == [
        ("Old Faithful", "Kettle Ridge", "Zoë", game.design().cost),
        ("Tollkeeper TLK-5A", "Outreach", "Rook", game.design().cost),
        ("Tollkeeper TLK-5A #2", "Outreach", "None", game.design().cost),
    ]
    assert [(p.name, str(p.skills), p.wounds, p.site.name) for p in magpies.pilots.all()] == [
        ("Rook", "7/7", 0, "Outreach"),
        ("Spare", "5/6", 0, "Kettle Ridge"),
        ("Zoë", "3/4", 2, "Kettle Ridge"),
    ]
    assert outcome(gm, BOOKS) == ([], [])


def test_an_army_that_is_here_gets_its_treasury_through_the_ledger(game, gm):
    unit, empty = game.unit(), game.unit(piloted=False)
    bring_in(gm, f"Army,Treasury,Unit,Pilot,Gunnery\nRavens,5m,{unit},{unit.pilot},2\nRavens,,{unit},New,\n")
    assert (game.funds(), game.ravens.ledger.first().amount) == (5_000_000, -15_000_000)
    assert (Unit.objects.count(), fresh(unit.pilot).gunnery, fresh(empty).pilot.name) == (2, 2, "New")


def test_a_mended_file_adds_only_the_row_that_was_left_out(game, gm):
    books = "Army,Design,Site,Pilot\nRavens,Tollkeeper TLK-5A,{},Ann\nRavens,Tollkeeper TLK-5A,,Ben\n"
    bring_in(gm, books.format("Kettle Rige"))
    bring_in(gm, books.format("Kettle Ridge"))
    assert [(unit.pilot.name, unit.site) for unit in Unit.objects.all()] == [
        ("Ben", game.outreach),
        ("Ann", game.ridge),
    ]


@pytest.mark.once
@pytest.mark.parametrize(
    ("content", "added", "problem"),
    [
        ("Army,Design\nNew,Tolkeeper 5A", [], "not in the library. The closest name is Tollkeeper TLK-5A."),
        ("Army,Site\nNew,Mars", [], "Add it first, or use Outreach or Kettle Ridge."),
        ("Army,Faction\nNew,Norx", [], "There is no faction called “Norx”."),
        ("Army,Treasury,Pilot\nNew,5,A\nNew,6,B", [], "Row 3, Treasury: This differs from row 2."),
        ("Army,Pilot\nRavens,Ann\nRavens,ANN", ["Ann (7/7)"], "Row 3, Pilot: “ANN” is also in row 2."),
        ("Army,Gunnery\nRavens,4", [], "Name the pilot."),
        ("Army,Pilot,Gunnery\nRavens,Ann,9", [], "“9” is not from 0 to 8."),
        ("Army,Opposition,Player\nFoe,yes,bob", [], "The opposition is run by the GM."),
        ("Army,Pilot\n,Ann", [], "Row 2, Army: This cell is empty."),
        ("Army,Treasury\nRavens,5\nTOTAL,5", ["Ravens"], "“TOTAL” does not look like an army."),
        ("Army\n" + "\n".join(map(str, range(49))), [str(n) for n in range(48)], "at most 50 armies"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_row_names_its_cause_and_is_left_out(gm, content, added, problem):
    changes, (found,) = outcome(gm, content)
    assert (changes, problem in found) == (added, True), found


def test_nothing_comes_in_if_the_campaign_changed_since_the_preview(game, gm):
    shown = preview(gm, "Army,Treasury,Pilot\nRavens,5m,Ann", ROUTE)
    game.by_gm(armies.spend, army=game.ravens, amount=1, reason="Tea")
    assert "so nothing was imported" in words(confirm(gm, shown))
    assert not Pilot.objects.exists()


@pytest.mark.once
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_template_and_a_roster_can_both_be_brought_in(game, gm, kind):
    bring_in(gm, gm.get("campaign:roster_template", format=kind).content)
    assert Army.objects.get(name="Example Company").units.count() == 2
    game.unit(game.army("=Foe", is_opposition=True), site=game.ridge)
    other = Game(Preset.BATTLETECH)
    other.design()
    bring_in(other.visitor(other.gm), gm.get("campaign:download_roster", format=kind).content)
    assert (
        other.visitor(other.gm).get("campaign:download_roster").text
        == gm.get("campaign:download_roster").text
    )
    assert Army.objects.get(campaign=other.pk, name="=Foe").is_hidden


def test_the_page_states_its_limit_and_complains_only_past_it(gm):
    blank = gm.get(ROUTE)
    assert ("and 1,000 rows" in words(blank), blank.context["form"].errors) == (True, {})
    assert "more than 1,000 rows" in words(
        preview(gm, "Army\n" + "Ravens\n" * (roster_preview.MOST_ROWS + 1), ROUTE)
    )


@pytest.mark.once
def test_a_name_that_wraps_in_its_cell_comes_in_on_one_line(game, gm):
    bring_in(gm, 'Army,Pilot\n"Grey\nGeese","Ann\r\n\tLee"\n')
    assert Pilot.objects.values_list("army__name", "name").get() == ("Grey Geese", "Ann Lee")


@pytest.mark.once
def test_only_a_design_that_could_be_brought_in_is_suggested(game, gm):
    custom = factory.refit(game, game.unit(), factory.class_a).design
    _, [problem] = outcome(gm, f"Army,Design\nWolves,{custom}\n")
    assert problem.endswith("The closest name is Tollkeeper TLK-5A.")
