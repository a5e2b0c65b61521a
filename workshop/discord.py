"""`/repair`: the order that the repair page suggests, quoted and then filed."""

from django.urls import reverse

from campaign.discord.messages import BoldLine, Button, ButtonStyle, Message, MessageLine, PageButton
from campaign.discord.registry import Caller, RowId, SlashCommand, control
from campaign.discord.slash_commands import for_own_army
from campaign.models import Army
from campaign.rules.inputs import Seal
from campaign.rules.refusal import Refusal, RefusalCode
from workshop.selectors import repairs
from workshop.services.repairs import file_order


@control("quote-repairs")
def show_quote(caller: Caller, army_id: RowId) -> Message:
    army = _own_army(caller, army_id)
    money = army.campaign.money
    page = PageButton(
        "Choose the repairs yourself", reverse("workshop:repair_army", args=[army.campaign_id, army.pk])
    )
    order = repairs.suggested_order(army)
    if order is None:
        return Message([f"There are no repairs to suggest for {army} just now."], [page])
    quote = order.quote
    lines: list[MessageLine] = [
        BoldLine(f"Suggested repairs for {army}"),
        f"They cost {money(quote.total)}, which leaves {money(army.treasury - quote.total)}.",
        *quote.warnings,
        *quote.notes,
        *(f"• {line.label} · {line.amount:,}" if line.amount else f"• {line.label}" for line in quote.lines),
    ]
    agree = Button(
        f"Order repairs for {money(quote.total)}", file.carrying(army.pk, quote.seal), ButtonStyle.PRIMARY
    )
    return Message(lines, [agree, page])


@control("file-repairs")
def file(caller: Caller, army_id: RowId, agreed: Seal) -> Message:
    army = _own_army(caller, army_id)
    suggested = repairs.suggested_order(army)
    if suggested is None or suggested.quote.seal != agreed:
        anew = show_quote.answer(caller, army_id)
        return Message(["The quote has changed, so nothing was charged.", *anew.lines], anew.buttons)
    outcome = caller.run(file_order, army=army, choices=suggested.choices, agreed=agreed)
    *work, filing = (event.text for event in outcome.events)
    return Message([filing, *work], [PageButton("See each roll and step", outcome.result.get_absolute_url())])


def _own_army(caller: Caller, army_id: int) -> Army:
    army = caller.find(Army.objects.all(), army_id)
    if not caller.member.commands(army):
        raise Refusal(f"Only the player of {army} or a GM can order its repairs.", RefusalCode.NOT_ALLOWED)
    return army


COMMAND = SlashCommand(
    "repair",
    "See the suggested repairs for your army, and order them",
    lambda caller: for_own_army(caller, show_quote),
)
