"""Who won, a battle's story, and the standings."""

import pytest

from campaign.armies.services import armies
from campaign.battles.selectors.stories import standings, story_of
from campaign.battles.services import reopening, stories
from campaign.designs.condition import Condition
from campaign.history.selectors.digests import digest
from campaign.home.selectors import waiting
from campaign.models import Casualty, Fielding, Kill
from campaign.rules.battles.story import DRAW, ArmyStanding
from campaign.rules.refusal import Refusal
from tests.support.campaigns.economy import BEHEADED, fight
from tests.support.campaigns.game import fresh
from tests.support.pages.forms import form_on


def skirmish(game, winner=None):
    battle = game.fight({game.unit(): Condition()})
    if winner:
        game.by_gm(stories.give_result, battle=battle, winner=winner)
    return fresh(battle)


@pytest.fixture
def raid(game):
    """The Ravens behead the Bandits' Sexton and take it. It is closed a week after it began."""
    bandits, gm = game.army("Bandits", is_opposition=True), game.visitor(game.gm)
    own, enemy = game.unit(), game.unit(bandits, "Sexton SXT-7")
    for unit, name in ((own, "Rook"), (enemy, "Magpie")):
        unit.pilot.name = name
        unit.pilot.save()
    battle = fight(
        game, {game.ravens: 1, bandits: 2}, {own: Condition(), enemy: BEHEADED}, site=game.outreach
    )
    Kill.objects.create(
        campaign_id=game.pk, pilot=own.pilot, fielding=Fielding.objects.get(unit=own), victim=enemy.name
    )
    game.advance()
    form = form_on(gm.get("campaign:close_battle", battle), "campaign:close_battle")
    gm.send(form, winner=1, **{f"casualty-{Casualty.objects.get().pk}": game.ravens})
    game.visitor(game.alice).post(
        "campaign:after_action_note", battle.combatants.get(side=1), note="We *held* <b>"
    )
    return fresh(battle)


STORY = [
    "Victory for Ravens over Bandits.",
    "Rook of Ravens destroyed Sexton SXT-7.",
    "Bandits lost Sexton SXT-7 (disabled).",
    "Magpie of Bandits was killed.",
    "Sexton SXT-7 went to Ravens.",
    "Ravens wrote: We *held* <b>",
]


def test_w8_closing_asks_who_won_and_the_page_tells_the_story(game, raid):
    assert [each.has_won for each in raid.combatants.all()] == [True, False]
    assert list(story_of(raid, with_hidden=False).in_words()) == STORY
    bob = game.visitor(game.bob)
    page = bob.read("campaign:battle", raid)
    assert [line for line in (*STORY[:4], "Awarded to Ravens") if line not in page] == []
    assert "We <em>held</em> &lt;b&gt;" in bob.get("campaign:battle", raid).text


def test_w8_the_digest_of_the_week_of_the_result_leads_with_it(game, raid):
    assert digest(game.campaign, 1, with_hidden=False).battles == ()
    told = digest(game.campaign, 2, with_hidden=False)
    lines = [line for _, line in told.in_words(str)]
    assert lines[:8] == [*STORY, "Ravens: 1 won, 0 drawn, 0 lost.", "Bandits: 0 won, 0 drawn, 1 lost."]
    assert told.sections == ()
    assert f"Raid {STORY[0]}" in game.visitor(game.bob).read("campaign:digest", 2)


def test_a_story_does_not_push_a_namesakes_news_out_of_the_digest(game):
    skirmish(game, winner=1)
    game.battle(game.unit())
    assert [section.title for section in digest(game.campaign, 1, with_hidden=False).sections] == ["Battles"]


def test_w8_an_army_that_is_hidden_again_leaves_the_story_and_the_standings(game, raid):
    game.by_gm(armies.edit, army=raid.combatants.get(side=2).army, is_hidden=True)
    assert story_of(raid, with_hidden=False).result == "Victory for Ravens over an unknown force."
    assert list(story_of(raid, with_hidden=True).in_words()) == STORY
    bob = game.visitor(game.bob)
    assert "Bandits" not in bob.read("campaign:battle", raid) + bob.read("campaign:battles") + bob.read(
        "campaign:digest", 2
    )


def test_w8_the_standings_count_only_battles_with_a_result(game):
    skirmish(game)
    assert "Standings" not in game.visitor(game.bob).read("campaign:battles")
    for winner in (2, 2, 1, DRAW):
        last = skirmish(game, winner)
    fielding = Fielding.objects.get(combatant__battle=last)
    for victim in ("One", "Two"):
        Kill.objects.create(campaign_id=game.pk, pilot=fielding.pilot, fielding=fielding, victim=victim)
    assert standings(game.campaign, with_hidden=False) == [
        ArmyStanding("Wolves", 2, 1, 1, 0),
        ArmyStanding("Ravens", 1, 1, 2, 2),
    ]
    game.house_rules(offers_companies=True)
    assert "Wolves 2 1 1 0 Ravens 1 1 2 2" in game.visitor(game.bob).read("campaign:battles")


def test_w8_a_battle_that_closes_by_itself_asks_on_its_page_and_reminds_a_gm_who_keeps_score(game):
    def reminders():
        return [item.text for item in waiting.everything(game.campaign)]

    first = skirmish(game)
    assert "Say who won" in game.visitor(game.gm).read("campaign:battle", first)
    assert reminders() == []
    game.visitor(game.gm).post("campaign:give_result", first, winner=DRAW)
    assert game.log()[-1] == "Skirmish has been decided. It was a draw between Ravens and Wolves."
    skirmish(game)
    assert reminders() == ["Skirmish has no result yet"]


def test_w8_a_result_can_be_corrected_and_goes_when_a_report_is_reopened(game):
    battle = skirmish(game, winner=DRAW)
    game.by_gm(stories.give_result, battle=battle, winner=2)
    assert fresh(battle).winner == 2
    with pytest.raises(Refusal, match="No army fought on side 3"):
        game.by_gm(stories.give_result, battle=battle, winner=3)
    ravens = battle.combatants.get(side=1)
    game.by_gm(reopening.reopen, combatant=ravens, reason="A hit was missed")
    assert (fresh(battle).winner, standings(game.campaign, with_hidden=True)) == (None, [])
    with pytest.raises(Refusal, match="is under way"):
        game.by_gm(stories.give_result, battle=battle, winner=1)
    with pytest.raises(Refusal, match="once its report on Skirmish is in"):
        game.by(game.alice, stories.write_note, combatant=ravens, note="Too soon")
