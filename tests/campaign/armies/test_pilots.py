import pytest

from campaign.models import Pilot
from campaign.web.pages import PAGE_SIZE
from tests.support.campaigns.game import fresh
from tests.support.pages.visitor import words


def pilot_at(game, site, **skills):
    return Pilot.objects.create(campaign_id=game.pk, army=game.ravens, site=site, name="Mab", **skills)


@pytest.mark.parametrize(("gunnery", "piloting"), [(3, 4), (0, 0), (3, 7), (8, 8)])
def test_w6_a_pilot_of_any_skills_can_be_renamed_for_nothing(game, gunnery, piloting):
    skills = {"gunnery": gunnery, "piloting": piloting}
    pilot = pilot_at(game, game.outreach, **skills)
    game.visitor(game.alice).confirm("campaign:train", pilot, name="Queen Mab", **skills)
    assert (fresh(pilot).name, fresh(pilot).skills, game.funds()) == ("Queen Mab", pilot.skills, 20_000_000)


def test_the_ways_back_from_a_pilot_lead_to_the_page_that_lists_them(game):
    *_, last = (pilot_at(game, game.outreach) for _ in range(PAGE_SIZE + 1))
    alice, skills = game.visitor(game.alice), {"gunnery": last.gunnery, "piloting": last.piloting}
    second_page = alice.url("campaign:pilots", game.ravens) + "?page=2"
    for route in ("campaign:pilot", "campaign:remove_pilot"):
        assert f'href="{second_page}"' in alice.get(route, last).text
    for name in ("Zed", "Abe"):
        assert last in alice.confirm("campaign:train", last, name=name, **skills).context["rows"]


def test_w6_a_pilot_past_the_limit_still_cannot_train(game):
    pilot = pilot_at(game, game.outreach, gunnery=3, piloting=4)
    page = game.visitor(game.alice).confirm("campaign:train", pilot, name="Mab", gunnery=3, piloting=3)
    assert "The best you can train is 4/4 or 3/5." in words(page)


def test_w2_a_pilot_without_a_unit_has_a_link_that_ships_them_alone(game):
    pilot, seated = pilot_at(game, game.ridge), game.unit(site=game.ridge).pilot
    alice = game.visitor(game.alice)
    listing, ship = (
        alice.get("campaign:pilots", game.ravens).text,
        alice.url("campaign:ship", game.ravens, game.ridge),
    )
    assert f'"{ship}?pilot={pilot.pk}"' in listing
    assert f"?pilot={seated.pk}" not in listing
    form = alice.get(ship, pilot=pilot.pk).context["form"]
    assert (form.initial["pilots"], form.initial["units"]) == ([pilot], [])
