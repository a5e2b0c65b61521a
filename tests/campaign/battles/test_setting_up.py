"""A battle's briefing, time and limits."""

from datetime import UTC, datetime

import pytest

from campaign.armies.services import lances
from campaign.battles.services import battles
from campaign.models import Battle, Campaign
from campaign.rules.battles.limits import NO_LIMITS, BattleLimits
from campaign.rules.refusal import Refusal
from campaign.web.markdown import to_html
from tests.support.campaigns.game import fresh
from tests.support.pages.forms import form_on
from tests.support.pages.visitor import words


def plan(game, **terms):
    usual = {"name": "Raid", "site": game.outreach, "sides": {game.ravens: 1, game.wolves: 2}}
    return game.by_gm(battles.plan, **usual | terms)


def set_up(game, **fields):
    game.design()
    Campaign.objects.filter(pk=game.pk).update(time_zone="Europe/Berlin")
    gm = game.visitor(game.gm)
    return gm.send(form_on(gm.get("campaign:plan_battle"), "campaign:plan_battle"), name="Raid", **fields)


def test_w8_one_page_sets_the_briefing_the_time_and_the_limits(game):
    set_up(game, briefing="Hold **the ridge**.", starts_at="2031-07-04T19:30", most_bv=5000, most_units=4)
    battle = Battle.objects.get()
    assert battle.starts_at == datetime(2031, 7, 4, 17, 30, tzinfo=UTC)
    page = game.visitor(game.alice).get("campaign:battle", battle)
    assert "Hold <strong>the ridge</strong>." in page.text
    assert "The game is on Fri 04 Jul, 19:30 CEST" in words(page)
    assert "may field up to BV 5,000 and 4 units" in words(page)


def test_a_battle_is_where_most_of_the_players_units_are_unless_the_gm_says_otherwise(game):
    for site in (game.outreach, game.ridge, game.ridge):
        game.unit(site=site)
    set_up(game)
    assert Battle.objects.get().site == game.ridge


def test_a_battle_with_none_of_them_shows_none(game):
    page = game.visitor(game.alice).read("campaign:battle", plan(game))
    assert [word for word in ("Briefing", "calendar", "may field") if word in page] == []


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"starts_at": "2031-03-30T02:30"}, "it may be ambiguous or it may not exist"),
        ({"starts_at": "0001-01-01T00:00"}, "real-world date"),
        ({"starts_at": "3025-01-01T00:00"}, "real-world date"),
        ({"most_tons": 0}, "greater than or equal to 1"),
    ],
)
def test_bad_terms_are_refused_and_the_briefing_is_not_lost(game, fields, error):
    page = words(set_up(game, briefing="Typed with care", **fields))
    assert error in page
    assert "Typed with care" in page
    assert not Battle.objects.exists()


def test_the_sides_can_change_until_the_start_and_an_army_that_stays_keeps_its_pick(game):
    battle, gm, crows = plan(game), game.visitor(game.gm), game.army("Crows")
    kept, freed = game.unit(game.ravens), game.unit(game.wolves)
    for combatant, unit in zip(battle.combatants.all(), (kept, freed), strict=True):
        game.by_gm(battles.pick, combatant=combatant, chosen=[unit])
    form = form_on(gm.get("campaign:change_sides", battle), "campaign:change_sides")
    without_wolves = {f"side-{game.wolves.pk}": ""}
    assert "at least two different sides" in words(gm.send(form, **without_wolves))

    gm.send(form, **without_wolves, **{f"side-{game.ravens.pk}": 2, f"side-{crows.pk}": 1})
    sides = [(each.army, each.side, each.has_picked) for each in battle.combatants.all()]
    assert sides == [(crows, 1, False), (game.ravens, 2, True)]
    assert (fresh(kept).job, fresh(freed).job) == ("picked", "none")

    battle.combatants.update(has_picked=True)
    game.by_gm(battles.start, battle=battle)
    with pytest.raises(Refusal, match="already under way"):
        game.by_gm(battles.change_sides, battle=battle, sides={game.ravens: 1, game.wolves: 2})


def test_a_hidden_army_joins_a_battle_without_being_named_to_the_players(game):
    battle, ghosts = plan(game), game.army("Ghosts", is_opposition=True)
    game.by_gm(battles.change_sides, battle=battle, sides={game.ravens: 1, ghosts: 2})
    alice = game.visitor(game.alice)
    seen = alice.read("campaign:log") + alice.read("campaign:battle", battle)
    assert "Wolves will not fight in Raid." in seen
    assert "Ghosts" not in seen


def test_a_limit_on_bv_and_a_rolled_opposition_are_offered_once_the_library_has_the_figures(game):
    def offered():
        page = game.visitor(game.gm).read("campaign:plan_battle")
        return ["Battle Value" in page, "random force" in page]

    assert offered() == [False, False]
    game.design()
    assert offered() == [True, True]


def test_w9_a_lance_is_picked_without_a_script(game):
    scout, _, extra = game.unit(), game.unit(), game.unit()
    game.by_gm(lances.arrange, army=game.ravens, name="Scouts", units=[scout, game.unit(piloted=False)])
    ravens = plan(game).combatants.get(side=1)
    game.visitor(game.alice).post("campaign:pick", ravens, lances=["Scouts"], units=[extra.pk])
    assert [each.unit for each in ravens.fieldings.all()] == [scout, extra]


def test_the_briefing_and_time_can_change_after_the_start_and_the_limits_cannot(game):
    set_up(game, starts_at="2031-07-04T19:30", most_units=4)
    battle, gm = Battle.objects.get(), game.visitor(game.gm)
    battle.combatants.update(has_picked=True)
    game.by_gm(battles.start, battle=battle)
    form = form_on(gm.get("campaign:amend_battle", battle), "campaign:amend_battle")
    assert "The briefing of Raid changed." in words(gm.send(form, briefing="New orders"))
    with pytest.raises(Refusal, match="already under way"):
        game.by_gm(battles.amend, battle=battle, briefing="", starts_at=None, limits=NO_LIMITS)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("<script>alert(1)</script>", "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>"),
        ("[a](javascript:alert(1))", "<p>[a](javascript:alert(1))</p>"),
        ("[a](data:image/png;base64,AA)", "<p>[a](data:image/png;base64,AA)</p>"),
        ("<file:notes>", "<p>&lt;file:notes&gt;</p>"),
        ("![a](https://m.example)", '<p>!<a href="https://m.example" rel="nofollow noreferrer">a</a></p>'),
        ("[a][a]\n\n[a]: https://m.example", "<p>[a][a]</p>\n<p>[a]: https://m.example</p>"),
        ("# Orders\nGo\nnow", "<h3>Orders</h3>\n<p>Go<br />\nnow</p>"),
    ],
)
def test_w8_markdown_is_harmless(typed, shown):
    assert to_html(typed).strip() == shown


def test_w8_a_battle_goes_into_a_calendar_with_its_text_as_text(game):
    briefing = "One, two; three\\\r\nEND:VEVENT\n" + "é" * 100
    battle = plan(game, briefing=briefing, starts_at=datetime(2031, 7, 4, 17, 30, tzinfo=UTC))
    answer = game.visitor(game.alice).get("campaign:battle_calendar", battle)
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    assert max(len(line) for line in answer.content.split(b"\r\n")) <= 75
    lines = answer.text.replace("\r\n ", "").splitlines()
    assert {"DTSTART:20310704T173000Z", "SUMMARY:Raid (Test season)"} < set(lines)
    assert any(
        line.startswith(r"DESCRIPTION:One\, two\; three\\\nEND:VEVENT\n" + "é" * 100) for line in lines
    )
    assert lines.count("END:VEVENT") == 1
    assert "has not given a time" in game.visitor(game.alice).read("campaign:battle_calendar", plan(game))


@pytest.mark.parametrize("measure", ["bv", "tons", "units"])
def test_v3_a_pick_may_reach_a_limit_and_only_a_gm_may_pass_it(game, measure):
    first, second = game.unit(), game.unit()
    one = {"bv": first.bv, "tons": int(first.tons), "units": 1}[measure]
    battle = plan(game, limits=BattleLimits(**{measure: one}))
    ravens = battle.combatants.get(side=1)
    game.by(game.alice, battles.pick, combatant=ravens, chosen=[first])
    with pytest.raises(Refusal, match=f"{2 * one:,}.* against a limit of {one:,}"):
        game.by(game.alice, battles.pick, combatant=ravens, chosen=[first, second])
    assert "Over the limit" not in game.visitor(game.bob).read("campaign:battle", battle)
    game.by_gm(battles.pick, combatant=ravens, chosen=[first, second])
    assert "Over the limit" in game.visitor(game.bob).read("campaign:battle", battle)


def test_v3_the_picking_page_adds_up_without_a_script_and_never_starts_over_a_limit(game):
    units, alice = [game.unit(), game.unit()], game.visitor(game.alice)
    ravens = plan(game, limits=BattleLimits(units=1)).combatants.get(side=1)
    assert "Units 0 of 1" in alice.read("campaign:pick", ravens)
    refusal = words(alice.post("campaign:pick", ravens, units=[unit.pk for unit in units]))
    assert "it has 2 units against a limit of 1" in refusal
    assert f"BV {2 * units[0].bv:,}" in refusal
    assert not fresh(ravens).has_picked


def test_v3_each_sides_totals_are_for_those_who_see_all_of_it(game):
    ghosts = game.army("Ghosts", is_opposition=True)
    battle = plan(game, sides={game.ravens: 1, game.wolves: 1, ghosts: 2})
    for combatant in battle.combatants.all():
        unit = game.unit(combatant.army)
        game.by_gm(battles.pick, combatant=combatant, chosen=[unit])
    allies = f"Side 1: BV {2 * unit.bv:,} · {2 * int(unit.tons)} t · 2 units"
    enemy = f"Side 2: BV {unit.bv:,} · {int(unit.tons)} t · 1 unit"
    assert f"{allies} {enemy}" in game.visitor(game.gm).read("campaign:battle", battle)
    page = game.visitor(game.alice).read("campaign:battle", battle)
    assert allies in page
    assert "Side 2:" not in page
