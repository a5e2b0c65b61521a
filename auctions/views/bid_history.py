"""A lot's bidding, latest first, with a bar for each bid.

It is no template because a long auction has hundreds of these lines, which are drawn again after every bid.
"""

from collections.abc import Sequence

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from auctions.models import Entry
from auctions.rules.moves import BIDS, Action

_BID = (
    '<li class="colour-{colour}"><span class="grow">{army}{notes}</span> '
    '<span class="money num">{amount}</span>'
    '<svg aria-hidden="true"><rect width="{percent}%" height="100%" rx="2"/></svg></li>'
)
_OTHER_MOVE = '<li class="muted"><span class="grow">{move}{notes}</span></li>'
_OUT_OF_TIME = mark_safe(' <span class="badge warn">Out of time</span>')
_BY_THE_GM = mark_safe(' <span class="badge">By the GM</span>')
_NO_NOTE = mark_safe("")


def draw(entries: Sequence[Entry]) -> SafeString:
    top_bid = max((entry.amount for entry in entries if entry.action in BIDS), default=0)
    shown = [entry for entry in reversed(entries) if entry.action not in (Action.TREASURY, Action.VOID)]
    return format_html(
        '<ol class="ladder">{}</ol>', mark_safe("\n".join(_line(each, top_bid) for each in shown))
    )


def _line(entry: Entry, top_bid: int) -> SafeString:
    bidder, notes = entry.bidder, _NO_NOTE
    if entry.timed_out:
        notes = _OUT_OF_TIME
    elif entry.by_gm and bidder and bidder.army.player_id:
        notes = _BY_THE_GM
    if bidder is None or entry.action not in BIDS:
        return format_html(_OTHER_MOVE, move=entry, notes=notes)
    if entry.folded:
        notes += format_html(' <span class="muted">after {} automatic bids</span>', f"{entry.folded:,}")
    return format_html(
        _BID,
        colour=bidder.army.colour,
        army=bidder.army.name,
        notes=notes,
        amount=f"{entry.amount:,}",
        percent=round(100 * entry.amount / top_bid),
    )
