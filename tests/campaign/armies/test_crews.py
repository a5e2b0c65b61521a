import pytest

from campaign.armies.services import pilots
from campaign.models import Design, Pilot
from campaign.rules.refusal import Refusal
from tests.support.campaigns.game import fresh
from tests.support.files.spreadsheets import confirm, preview
from tests.support.files.troops import platoon, squad
from tests.support.files.vehicles import TANK
from tests.support.pages.visitor import words


def uncrewed(game, blueprint, army=None):
    return game.unit(army, game.design(mech=blueprint), piloted=False)


def hire(game, **answers):
    game.visitor(game.alice).confirm(
        "campaign:hire", game.ravens, name="Mab", gunnery=7, piloting=7, **answers
    )
    return Pilot.objects.get(name="Mab")


@pytest.mark.parametrize(
    ("blueprint", "kind", "skill"),
    [
        (TANK, "vehicle", "Driving"),
        (squad(), "battle armor", "Anti-’Mech"),
        (platoon(), "infantry", "Anti-’Mech"),
    ],
)
def test_u2_a_recruit_is_trained_for_the_unit_that_they_join(game, blueprint, kind, skill):
    unit, alice = uncrewed(game, blueprint), game.visitor(game.alice)
    assert "Hire a crew" in words(alice.get("campaign:unit", unit))
    crew = hire(game, unit=unit.pk, kind="mech")
    assert (fresh(unit).pilot, crew.kind) == (crew, kind)
    assert alice.get("campaign:train", crew).context["form"]["piloting"].label == skill


def test_u2_a_crew_can_be_hired_ahead_of_its_unit_and_takes_only_its_own_kind(game):
    tank, mech = uncrewed(game, TANK), game.unit(piloted=False)
    crew = hire(game, unit="", kind="vehicle")
    with pytest.raises(Refusal, match="needs a ’Mech pilot, and Mab is a vehicle crew"):
        game.by(game.alice, pilots.assign, unit=mech, pilot=crew)
    alice = game.visitor(game.alice)
    offered = [
        list(alice.get("campaign:edit_unit", unit).context["form"].fields["pilot"].queryset)
        for unit in (tank, mech)
    ]
    assert offered == [[crew], []]
    game.by(game.alice, pilots.assign, unit=tank, pilot=crew)
    assert game.log()[-1] == f"Mab is now the crew of {tank}."


def test_u2_any_pilot_can_crew_a_plain_design(marines):
    unit = marines.unit(design=Design.objects.filter(campaign=marines.pk).first(), piloted=False)
    assert hire(marines, unit=unit.pk).kind == "mech"
    assert fresh(unit).pilot.name == "Mab"


def test_u2_a_campaign_of_mechs_is_not_asked_about_crews(game):
    def form():
        return game.visitor(game.alice).get("campaign:hire", game.ravens).context["form"]

    game.design()
    assert ("kind" in form().fields, form()["piloting"].label) == (False, "Piloting")
    game.design(mech=TANK)
    assert ("kind" in form().fields, form()["piloting"].label) == (True, "Piloting or Driving")


def test_u2_a_spreadsheet_trains_new_crews_and_seats_nobody_in_the_wrong_kind(game):
    game.design(mech=TANK)
    Pilot.objects.create(campaign_id=game.pk, army=game.ravens, site=game.outreach, name="Old hand")
    gm = game.visitor(game.gm)
    rows = f"Ravens,{TANK.name},Ann,\nRavens,,Bo,infantry\nRavens,{TANK.name},Old hand,\n"
    shown = preview(gm, "Army,Design,Pilot,Trained as\n" + rows, "campaign:bring_in")
    assert "since Old hand is a ’Mech pilot" in words(shown)
    confirm(gm, shown)
    assert [(pilot.name, pilot.kind, hasattr(pilot, "unit")) for pilot in Pilot.objects.all()] == [
        ("Ann", "vehicle", True),
        ("Bo", "infantry", False),
        ("Old hand", "mech", False),
    ]


def test_a_recruit_with_no_name_is_given_one_that_the_army_does_not_use(game):
    alice = game.visitor(game.alice)
    for _ in range(2):
        alice.confirm("campaign:hire", game.ravens, name=" ", gunnery=7, piloting=7)
    first, second = (pilot.name for pilot in game.ravens.pilots.all())
    assert first != second
    assert len(first.split()) == len(second.split()) == 2


def test_w7_a_recruits_salary_is_shown_before_they_are_hired(game):
    alice = game.visitor(game.alice)
    assert "a week" not in alice.read("campaign:hire", game.ravens)
    game.house_rules(salary=1_500)
    assert "paid 1,500 C-bills a week" in alice.read("campaign:hire", game.ravens)
