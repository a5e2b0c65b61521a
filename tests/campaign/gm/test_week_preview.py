import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.armies.services import armies, units
from campaign.core import due_work
from campaign.core.task_queues import TaskQueue
from campaign.designs.condition import Condition, SectionCondition
from campaign.gm.selectors.week_preview import preview_week
from campaign.models import MarketOffer, Pilot, Site, Unit
from tests.support.campaigns import factory
from tests.support.campaigns.auction import KRAITS, ROMMEL, Room
from tests.support.campaigns.game import fresh
from tests.support.pages.visitor import hidden_value

pytestmark = pytest.mark.once

BREACHED = Condition({"LA": SectionCondition(structure_lost=3)})


def foreseen(game):
    return [item.text for items in preview_week(game.campaign).stages.values() for item in items]


def advance_and_read(game):
    before = len(game.log())
    game.advance()
    return game.log()[before:-1]


def test_w1_the_preview_lists_what_the_advance_then_does_in_its_order(game, loaded_dice):
    game.house_rules(bays=1)
    traveller, botched = game.unit(site=game.ridge), game.unit(site=game.ridge)
    units.set_condition(traveller, BREACHED)
    game.ship(traveller, to=game.outreach)
    factory.refit(game, game.unit(), factory.class_c)
    factory.fabricate(game, game.design("Whimbrel WMB-2A"))
    draft = factory.draft_refit(game, botched, factory.class_a)
    Site.objects.filter(pk=game.ridge.pk).update(markup=0)
    loaded_dice(factory.FAIL)
    factory.file(game, draft)
    Pilot.objects.filter(pk=botched.pilot_id).update(wounds=2, name="Rook")
    game.by_gm(armies.edit, army=game.wolves, weekly_grant=500)

    assert foreseen(game) == [
        "The class C refit of Tollkeeper TLK-5A #3 will be finished.",
        "Tollkeeper TLK-5A will arrive at Outreach.",
        "Tollkeeper TLK-5A will have 3 points of structure repaired at Outreach.",
        "The class A refit of Tollkeeper TLK-5A #2 will be finished.",
        "Rook will heal one wound and have 1 left.",
        "The factory will begin the fabrication of 1 × Whimbrel WMB-2A, due in week 3.",
        "Wolves will receive 500 C-bills.",
    ]
    marks = ["class C", "arrived", "3 points", "class A", "healed", "due in week 3", "500 C-bills"]
    assert all(mark in line for mark, line in zip(marks, advance_and_read(game), strict=True))


def test_w1_what_is_due_later_is_not_in_the_preview(game):
    game.house_rules(fabrication_weeks=2)
    Site.objects.filter(pk=game.ridge.pk).update(travel_weeks=2)
    game.ship(game.unit(), to=fresh(game.ridge))
    factory.fabricate(game, game.design())
    assert (foreseen(game), advance_and_read(game)) == ([], [])
    assert len(foreseen(game)) == len(advance_and_read(game)) == 2


def test_r2_the_preview_warns_of_rolls_that_a_departure_would_lose(game):
    unit = game.unit(site=game.ridge)
    game.fight({unit: Condition(hits=frozenset({factory.LASER}))})
    game.ship(unit, to=game.outreach)
    assert [loss.url for loss in preview_week(game.campaign).losses] == [unit.get_absolute_url()]
    assert "leave Kettle Ridge, and reach Outreach in week 3" in game.visitor(game.gm).read(
        "campaign:advance"
    )
    assert "now count as failed" in advance_and_read(game)[0]


def test_c4_the_preview_warns_of_a_refit_that_can_no_longer_be_done(game):
    unit = game.unit()
    factory.refit(game, unit, factory.class_c)
    Unit.objects.filter(pk=unit.pk).update(design=game.design("Whimbrel WMB-2A"))
    assert "will be refunded" in preview_week(game.campaign).losses[0].text
    assert "was cancelled" in advance_and_read(game)[0]


def test_w1_the_preview_only_reads_and_names_what_is_left_hanging(game):
    game.battle(game.unit(game.wolves))
    factory.fabricate(game, game.design())
    gm = game.visitor(game.gm)
    with CaptureQueriesContext(connection) as queries:
        assert "Report the damage from Skirmish Wolves · bob" in gm.read("campaign:advance")
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_w1_a_quiet_week_takes_two_clicks(game):
    gm = game.visitor(game.gm)
    assert f'href="{gm.url("campaign:advance")}"' in gm.get("campaign:dashboard").text
    preview = gm.get("campaign:advance")
    assert hidden_value(preview, "unconfirmed") is None
    gm.post("campaign:advance", week=hidden_value(preview, "week"))
    due_work.carry_out(*due_work.claim(TaskQueue.WEEKS))
    assert game.campaign.week == 2


def test_f10_w3_the_preview_names_what_runs_out_in_its_last_week_only(marines, loaded_dice):
    Room.open(marines, loaded_dice, ROMMEL, KRAITS).play("Ravens 3", "Wolves 4", "Ravens pass", "Wolves pay")
    MarketOffer.objects.create(
        campaign_id=marines.pk, part_key="x", part_name="Laser", price=1, left=2, last_week=2
    )
    weeks = []
    for _ in range(6):
        weeks.append([item.text for item in preview_week(marines.campaign).endings])
        assert all(text in marines.visitor(marines.gm).read("campaign:advance") for text in weeks[-1])
        marines.advance()
    offer, guarantee = "The offer of Laser will end, with 2 unsold.", "The guarantee on Rommel will run out."
    assert weeks == [[], [offer], [], [], [guarantee], []]
