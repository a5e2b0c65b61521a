import pytest

from campaign.armies.services import armies
from campaign.battles.services import battles, stories
from campaign.models import Unit
from tests.support.pages.visitor import hidden_value
from tests.workshop.repairs.repairing import PASS, damaged, lost, report
from workshop.models import RepairOrder


@pytest.fixture
def alice(discord, game):
    discord.person(game.gm).links()
    return discord.person(game.alice)


def test_waiting_lists_only_ones_own_with_a_button_to_each_page(game, alice):
    assert alice.types("/waiting").text == "Nothing is waiting on you."
    battle = game.by_gm(battles.plan, name="Raid", site=game.ridge, sides={game.ravens: 1, game.wolves: 2})
    reply = alice.types("/waiting")
    assert reply.text == "**Waiting on you**\n• Ravens: Pick units for Raid"
    page = game.visitor(game.alice).url("campaign:pick", battle.combatants.get(army=game.ravens))
    assert reply.buttons["Pick units for Raid"]["url"] == f"https://stormcrow.example{page}"


def test_army_shows_the_treasury_and_each_unit(game, alice):
    unit = game.unit()
    assert alice.types("/army").text.splitlines() == [
        "**Ravens**",
        f"Treasury: {game.funds():,} C-bills",
        "**At Outreach**",
        f"• {unit} · ready · {unit.pilot} · BV {unit.bv:,}",
    ]


def test_army_does_not_call_an_unarmed_unit_ready(game, alice):
    unit = game.unit()
    Unit.objects.filter(pk=unit.pk).update(is_unarmed=True)
    assert f"• {unit} · unarmed · {unit.pilot}" in alice.types("/army").text


def test_someone_with_two_armies_chooses_and_someone_with_none_is_told(discord, game, alice):
    game.army("Crows", player=game.alice)
    assert alice.presses("Crows", on=alice.types("/army")).text.startswith("**Crows**")
    assert discord.person(game.gm).types("/army").text == "You have no army in this campaign."


def test_standings_are_those_of_the_battles_page(game, alice):
    assert "No battle has a result yet." in alice.types("/standings").text
    battle = game.fight({game.unit(): report(), game.unit(game.wolves): report()})
    game.by_gm(stories.give_result, battle=battle, winner=2)
    assert alice.types("/standings").text.splitlines()[1:] == [
        "Wolves: won 1, drawn 0, lost 0",
        "Ravens: won 0, drawn 0, lost 1",
    ]
    game.house_rules(offers_companies=True)
    assert alice.types("/standings").text.endswith("lost 1, 0 kills")


def file_button(quote):
    return next(label for label in quote.buttons if label.startswith("Order repairs"))


def test_repair_quotes_what_the_page_suggests_and_files_it_once(game, alice, loaded_dice):
    damaged(game, report("LA-5", CT=lost(9)))
    damaged(game, report(RT=lost(3), fired={"RT-1": 3}))
    before, quote = game.funds(), alice.types("/repair")
    page = game.visitor(game.alice).get("workshop:repair_army", game.ravens)
    assert quote.buttons[file_button(quote)]["custom_id"].endswith(hidden_value(page, "agreed"))
    assert (quote.reader, RepairOrder.objects.count()) == (alice.id, 0)

    shown = quote.as_it_is_now()
    loaded_dice(PASS)
    filed = alice.presses(file_button(shown), on=quote).text
    order = RepairOrder.objects.get()
    assert f"They cost {order.total:,} C-bills" in shown.text
    assert all(line["label"] in shown.text for line in order.lines)
    assert "1 of 1 roll passed" in filed
    assert "nothing was charged" in alice.presses(file_button(shown), on=shown).text
    assert game.funds() == before - order.total < before


def test_a_quote_that_has_changed_is_shown_anew_and_not_filed(game, alice):
    damaged(game, report(CT=lost(9)))
    quote = alice.types("/repair")
    first = file_button(quote)
    damaged(game, report(CT=lost(9)))
    alice.presses(first, on=quote)
    assert quote.text.startswith("The quote has changed, so nothing was charged.")
    assert (file_button(quote) != first, RepairOrder.objects.count()) == (True, 0)
    alice.presses(file_button(quote), on=quote)
    assert RepairOrder.objects.count() == 1


def test_an_army_that_can_afford_nothing_is_offered_nothing(game, alice):
    damaged(game, report(CT=lost(9)))
    game.by_gm(armies.spend, army=game.ravens, amount=game.funds(), reason="Paint")
    reply = alice.types("/repair")
    assert (reply.text, list(reply.buttons)) == (
        "There are no repairs to suggest for Ravens just now.",
        ["Choose the repairs yourself"],
    )
