"""The campaign's own slash commands. They only read."""

from collections.abc import Iterator

from django.urls import reverse

from campaign.armies.selectors import armies
from campaign.battles.selectors import stories
from campaign.discord import selectors
from campaign.discord.messages import BoldLine, Button, Countdown, Message, MessageLine, PageButton
from campaign.discord.registry import Caller, Control, RowId, SlashCommand, control
from campaign.home.selectors import waiting
from campaign.models import Army, Unit
from campaign.rules.refusal import Refusal
from campaign.rules.words import counted


def for_own_army(caller: Caller, then: Control[[int], Message]) -> Message:
    """Someone who runs more than one army is asked which they mean."""
    match selectors.armies_run_by(caller.member):
        case []:
            raise Refusal("You have no army in this campaign.")
        case [army]:
            return then.answer(caller, army.pk)
        case several:
            return Message(["Which army?"], [Button(army.name, then.carrying(army.pk)) for army in several])


def _show_waiting(caller: Caller) -> Message:
    items = waiting.on(caller.member)
    shown = [item for item in items if not (item.army and item.army.is_hidden)]
    lines: list[MessageLine] = [BoldLine("Waiting on you") if items else "Nothing is waiting on you."]
    for item in shown:
        lines.append(f"• {item.army}: {item.text}" if item.army else f"• {item.text}")
        if item.deadline:
            lines.append(Countdown(item.deadline))
    if unshown := len(items) - len(shown):
        lines.append(f"• {counted(unshown, 'item')} that you can see only on the site")
    home = PageButton("Open the campaign", caller.member.campaign.get_absolute_url())
    return Message(lines, [home, *(PageButton(item.text, item.url) for item in shown)])


@control("army")
def show_army(caller: Caller, army_id: RowId) -> Message:
    army = caller.find(armies.visible_to(caller.member), army_id)
    lines = [BoldLine(army.name), f"Treasury: {army.campaign.money(army.treasury)}", *_roster(army)]
    return Message(lines, [PageButton("Open the roster", army.get_absolute_url())])


def _roster(army: Army) -> Iterator[MessageLine]:
    holdings = armies.by_site(armies.roster(army))
    if not holdings:
        yield "It has no units yet."
    for holding in holdings:
        yield BoldLine(f"At {holding.site}" if holding.site else "In transit")
        yield from map(_unit_line, holding.units)


def _unit_line(unit: Unit) -> str:
    facts = [
        unit.name,
        None if unit.is_unarmed and unit.state == "ready" else unit.state,
        unit.is_unarmed and "unarmed",
        unit.occupation,
        f"no {unit.design.unit_kind.crew.noun}" if unit.lacks_pilot else unit.pilot,
        unit.bv and f"BV {unit.bv:,}",
    ]
    return "• " + " · ".join(str(fact) for fact in facts if fact)


def _show_standings(caller: Caller) -> Message:
    campaign = caller.member.campaign
    rows = [
        f"{row.army}: won {row.won}, drawn {row.drawn}, lost {row.lost}"
        + (f", {counted(row.kills, 'kill')}" if campaign.counts_kills else "")
        for row in stories.standings(campaign, with_hidden=False)
    ]
    return Message(
        [BoldLine(f"Standings in week {campaign.week}"), *(rows or ["No battle has a result yet."])],
        [PageButton("Open the battles", reverse("campaign:battles", args=[campaign.pk]))],
    )


COMMANDS = [
    SlashCommand("waiting", "Show what is waiting on you", _show_waiting),
    SlashCommand(
        "army", "Show your army’s treasury and units", lambda caller: for_own_army(caller, show_army)
    ),
    SlashCommand("standings", "Show each army’s wins, draws and losses", _show_standings),
]
