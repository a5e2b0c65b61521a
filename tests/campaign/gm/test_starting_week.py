from datetime import time

import pytest

from campaign.core.audit import check_dice
from campaign.gm.services import weeks
from campaign.gm.services.starting_week import set_starting_week
from campaign.models import DueWork
from campaign.rules.refusal import Refusal
from tests.support.files.mekhq import confirm_army, preview_army
from tests.support.files.mul import entity, unit_list
from tests.support.pages.visitor import words


def test_a_campaign_carries_on_from_its_own_week_with_no_empty_weeks_before_it(game):
    gm, funds = game.visitor(game.gm), game.funds()
    game.unit()
    game.by_gm(weeks.set_schedule, weekday=0, at=time(20), time_zone="UTC")
    assert "now starts in week 40" in words(gm.post("campaign:starting_week", week=40))
    assert (game.funds(), game.ravens.ledger.get().week) == (funds, 40)
    assert list(DueWork.objects.filter(kind="advance").values_list("subject", flat=True)) == [40]
    assert "week 39" not in (gm.read("campaign:home") + gm.read("campaign:digest")).lower()

    game.advance()
    assert (game.campaign.week, gm.get("campaign:digest").context["digest"].week) == (41, 40)
    assert gm.get("campaign:digest", 39).status_code == 404
    assert check_dice(game.campaign).problems == []
    assert "Set the starting week" not in gm.read("campaign:dashboard")


@pytest.mark.parametrize(
    "play",
    [
        lambda game: game.advance(),
        lambda game: game.battle(),
        lambda game: game.ship(game.unit(), to=game.ridge),
    ],
    ids=["an advance", "a battle", "a trip"],
)
def test_the_week_cannot_be_renumbered_after(game, play):
    play(game)
    with pytest.raises(Refusal, match="only before play begins"):
        game.by_gm(set_starting_week, week=40)
    assert "Set the starting week" not in game.visitor(game.gm).read("campaign:dashboard")


def test_a_gm_who_is_moving_in_is_reminded_of_it_until_it_is_set(game):
    gm, reminder = game.visitor(game.gm), "Set the week"
    game.army("Crows")
    assert reminder not in gm.read("campaign:home")
    game.design()
    confirm_army(gm, preview_army(gm, unit_list(entity()), "Magpies.mul"))
    assert reminder in gm.read("campaign:home")
    game.by_gm(set_starting_week, week=40)
    assert reminder not in gm.read("campaign:home")
