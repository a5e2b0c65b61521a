"""The charts, the filtered log and the downloads."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from campaign.armies.services import armies, units
from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.gm.services import corrections
from campaign.history.selectors import army_history, records
from campaign.history.views.chart_layout import BOTTOM, LEFT, RIGHT, TOP, abbreviated, line_chart, round_scale
from campaign.market.services import trades
from campaign.models import Army, Membership, User
from tests.support.campaigns import economy, factory
from tests.support.campaigns.game import fresh
from tests.support.files.spreadsheets import confirm, preview
from tests.support.pages.visitor import words

FORMULA = "=1+1"


def test_treasuries_and_force_value_are_charted_as_each_week_ended(game):
    unit, wreck = game.unit(site=game.ridge), game.unit(site=game.ridge)
    cost = unit.design.cost
    game.advance()
    game.by_gm(armies.spend, army=game.ravens, amount=500, reason="Tea")
    units.set_condition(wreck, Condition({"CT": SectionCondition(SectionState.DESTROYED)}))
    game.advance()
    units.set_condition(unit, Condition(absent=frozenset({factory.LASER})))
    late = game.army("Latecomers")
    assert army_history.treasuries_by_week(game.campaign, [game.ravens, late]) == {
        game.ravens: {1: 20_000_000, 2: 19_999_500, 3: 19_999_500},
        late: {3: 20_000_000},
    }
    assert army_history.forces_by_week(game.campaign, [game.ravens, late]) == {
        game.ravens: {1: 2 * cost, 2: cost, 3: cost - 40_000},
        late: {3: 0},
    }
    assert "2 19,999,500 20,000,000 – 1 20,000,000" in game.visitor(game.bob).read("campaign:charts")


def test_where_the_money_went_is_net_of_reversals(game):
    for amount in (500, 30):
        game.by_gm(armies.spend, army=game.ravens, amount=amount, reason="Tea")
    game.by_gm(corrections.reverse_entry, entry=game.ravens.ledger.first(), reason="Twice")
    game.ship(game.unit(), to=game.ridge)
    flows = army_history.flows([game.ravens, game.wolves])
    freight = int(game.design().tons) * 1000
    assert list(flows.went_out.items()) == [("Freight", freight), ("Spending", 500)]
    assert flows.came_in == {"Grant": 40_000_000}


def test_a_treasury_that_an_import_lowers_is_not_charted_as_spending(game):
    game.by_gm(armies.spend, army=game.ravens, amount=500, reason="Tea")
    gm = game.visitor(game.gm)
    confirm(gm, preview(gm, "Army,Treasury\nRavens,9m\nDebtors,-4000\n", "campaign:bring_in"))
    flows = army_history.flows(list(Army.objects.exclude(name="Wolves")))
    assert (game.funds(), flows.went_out, flows.came_in) == (
        9_000_000,
        {"Spending": 500},
        {"Grant": 9_000_500},
    )


@given(st.lists(st.integers(-(10**12), 10**12), min_size=1).filter(any))
def test_a_scale_takes_in_zero_and_every_amount(amounts):
    scale = round_scale(amounts)
    assert (0 in scale, scale[0] <= min(amounts), max(amounts) <= scale[-1]) == (True, True, True)
    assert 2 <= len(scale) <= 6


def test_a_line_runs_from_corner_to_corner():
    chart = line_chart({"Ravens": {4: -500_000, 6: 1_500_000}}, names=["Wolves", "Ravens"])
    assert chart.lines[0].points == [(LEFT, BOTTOM), (RIGHT, TOP)]
    assert [tick.label for tick in chart.amounts] == ["−500k", "0", "500k", "1m", "1.5m"]
    assert (chart.table, abbreviated(10**12)) == ([(6, [1_500_000]), (5, [None]), (4, [-500_000])], "1,000b")


def test_a_units_history_has_what_it_shared_with_others_and_nothing_else(game):
    factory.fabricate(game, game.design(), count=2)
    game.advance()
    unit, other = game.ravens.units.all()
    game.ship(unit, other, to=game.ridge)
    game.advance()
    game.by_gm(units.rename, unit=other, name="Other")
    game.fight({game.unit(site=game.ridge): Condition()})
    fighter = game.ravens.units.last()
    member = Membership.objects.get(user=game.bob)

    def history(unit):
        return [event.text for event in reversed(records.events_about(member, unit=unit.pk))]

    assert all(a in b for a, b in zip(["is done", "left Outreach", "arrived"], history(unit), strict=True))
    assert all(a in b for a, b in zip(["Skirmish began", "Ravens reported"], history(fighter), strict=True))


def test_the_log_is_filtered_by_army_and_week_together(game):
    for reason in ("first", "second"):
        for army in (game.ravens, game.wolves):
            game.by_gm(armies.spend, army=army, amount=1, reason=reason)
        game.advance()
    page = game.visitor(game.alice).get("campaign:log", army=game.wolves.pk, week=2)
    assert [event.text for event in page.context["rows"]] == ["Wolves spent 1 C-bill on second."]
    assert "There is no such week" in game.visitor(game.alice).read("campaign:log", week="9" * 30)


def test_what_passes_between_two_armies_is_in_the_log_of_each(game):
    prize = game.unit(game.wolves, site=game.ridge)
    economy.close(game, game.fight({prize: economy.BEHEADED}), {prize: game.ravens})
    economy.trade(game, [500])
    game.by_gm(trades.veto, trade=economy.propose(game, [1]), reason="Enough")
    for army in (game.ravens, game.wolves):
        page = game.visitor(game.alice).read("campaign:log", army=army.pk)
        facts = (
            "Skirmish began",
            "was awarded",
            "offered a trade to Wolves",
            "Ravens traded with Wolves: 500",
            "was vetoed",
        )
        assert [fact for fact in facts if fact not in page] == []


@pytest.mark.once
def test_downloads_call_people_what_the_pages_do(game):
    User.objects.filter(pk=game.gm.pk).update(first_name="Gwen", username="guest-4f2a")
    game.by_gm(armies.hand_over, army=game.ravens, player=game.gm, reason="Moved")
    User.objects.filter(pk=game.gm.pk).update(is_guest=True)
    for route in ("download_roster", "download_ledger"):
        text = game.visitor(game.bob).get(f"campaign:{route}").text
        assert ("Gwen" in text, "guest-4f2a" in text) == (True, False)


def test_a_hidden_army_is_in_no_chart_filter_or_download(game):
    foe = game.army("Dust Barons", is_opposition=True)
    unit = game.unit(foe, "Sexton SXT-7")
    game.by_gm(armies.grant, army=foe, amount=77, reason="Loot")
    for route in ("charts", "log", "download_roster", "download_ledger"):
        assert "Dust Barons" in game.visitor(game.gm).get(f"campaign:{route}").text
        seen = words(game.visitor(game.alice).get(f"campaign:{route}", army=foe.pk, unit=unit.pk))
        assert ("Dust Barons" in seen, "Sexton" in seen) == (False, False)
    assert game.visitor(game.alice).get("campaign:download_roster", foe).status_code == 404


@pytest.mark.once
def test_downloads_keep_text_as_text_and_amounts_as_numbers(game):
    unit = game.unit()
    game.by_gm(units.rename, unit=unit, name=FORMULA)
    game.by_gm(armies.spend, army=game.ravens, amount=1500, reason=FORMULA)
    bob = game.visitor(game.bob)
    for route, text, figure, amount in (
        ("campaign:download_ledger", "What for", "Amount", -1500),
        ("campaign:download_roster", "Unit", "Cost new", fresh(unit).design.cost),
        ("campaign:download_roster", "Unit", "BV", fresh(unit).bv),
    ):
        *_, row = csv.DictReader(io.StringIO(bob.get(route, game.ravens).content.decode("utf-8-sig")))
        assert (row[text], row[figure]) == (f"'{FORMULA}", str(amount))
        header, *_, last = load_workbook(
            io.BytesIO(bob.get(route, game.ravens, format="xlsx").content)
        ).active
        cells = {title.value: (cell.value, cell.data_type) for title, cell in zip(header, last, strict=True)}
        assert (cells[text], cells[figure]) == ((FORMULA, "s"), (amount, "n"))
