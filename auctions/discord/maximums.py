"""Leaving a secret maximum. The amount is typed into a prompt, and never goes into a custom id."""

from auctions.discord.moves import NO_SEAT, find_state, own_bidders
from auctions.rules.standing_orders import PASS
from auctions.services import standing_orders
from campaign.discord.messages import Button, Message, Prompt, PromptField
from campaign.discord.registry import Caller, RowId, control
from campaign.models import Army
from campaign.rules.inputs import Number
from campaign.rules.money import parse_amount
from campaign.rules.refusal import Refusal, RefusalCode

NOT_CHOSEN = 0  # In place of an army's id.


@control("ask-maximum")
def ask(
    caller: Caller, auction_id: RowId, lot_number: Number, army_id: RowId = NOT_CHOSEN
) -> Message | Prompt:
    own = own_bidders(caller.member, find_state(caller, auction_id))
    own = [bidder for bidder in own if army_id in (NOT_CHOSEN, bidder.army_id)]
    if not own:
        raise Refusal(NO_SEAT, RefusalCode.NOT_ALLOWED)
    if len(own) > 1:
        buttons = [Button(str(each), ask.carrying(auction_id, lot_number, each.army_id)) for each in own]
        return Message(["For which army?"], buttons)
    hint = "Your army bids for you, up to this amount. Type 0 to pass. Leave it empty to remove your maximum."
    return Prompt(
        f"Secret maximum for {own[0]}",
        leave.carrying(auction_id, own[0].army_id),
        [
            PromptField("lot", "Lot number", "The current lot, or a later one.", str(lot_number)),
            PromptField("maximum", "The most you will pay", hint, is_required=False),
        ],
    )


@control("maximum")
def leave(caller: Caller, auction_id: RowId, army_id: RowId) -> Message:
    auction, army = find_state(caller, auction_id).auction, caller.find(Army.objects.all(), army_id)
    lot, typed = (caller.interaction.typed.get(name, "") for name in ("lot", "maximum"))
    if not lot.isdecimal():
        raise Refusal("Enter the lot’s number, such as 2.", RefusalCode.INVALID_INPUT)
    maximum = parse_amount(typed) if typed else None
    pays = caller.run(
        standing_orders.change_maximum, auction=auction, army=army, lot_number=int(lot), maximum=maximum
    ).result
    if maximum is None:
        return Message([f"{army} now has no maximum on lot {lot}."])
    if maximum == PASS:
        return Message([f"{army} will pass on lot {lot}."])
    paying = "and pay if it wins" if pays else "and ask you before it pays"
    most = army.campaign.money(maximum)
    lines = [f"{army} will bid up to {most} on lot {lot}, {paying}."]
    if maximum > army.treasury:
        lines.append(f"It never bids more than its treasury, which is now {army.treasury:,}.")
    return Message([*lines, "Nobody else can see this."])
