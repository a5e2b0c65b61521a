"""The only code that moves money."""

from collections.abc import Sequence
from dataclasses import asdict

from campaign.core import registry
from campaign.core.boundary import Act
from campaign.models import Army, LedgerEntry
from campaign.rules.money import MAX_AMOUNT
from campaign.rules.quote import Quote, QuoteLine
from campaign.rules.refusal import Refusal, RefusalCode

Kind = LedgerEntry.Kind


def post(
    act: Act,
    army: Army,
    amount: int,
    *,
    kind: Kind,
    memo: str,
    lines: Sequence[QuoteLine] = (),
    **links: LedgerEntry | None,
) -> LedgerEntry | None:
    """Pay into a treasury, or with a negative amount out of it, even into debt. Nothing makes no entry."""
    if not amount:
        return None
    army.refresh_from_db(fields=["treasury"])
    army.treasury += amount
    army.save(update_fields=["treasury"])
    entry = LedgerEntry.objects.create(
        campaign=act.campaign,
        week=act.campaign.week,
        at=act.now,
        author=act.actor,
        army=army,
        kind=kind,
        amount=amount,
        balance=army.treasury,
        memo=memo,
        lines=[asdict(line) for line in lines],
        **links,
    )
    if army.treasury < 0 <= army.treasury - amount:
        registry.fell_into_debt(act, army)
    return entry


def transfer(act: Act, payer: Army, payee: Army, amount: int, *, kind: Kind, memo: str) -> LedgerEntry | None:
    """Returns the payer's entry."""
    payment = post(act, payer, -amount, kind=kind, memo=memo)
    post(act, payee, amount, kind=kind, memo=memo, paid_by=payment)
    return payment


def refund(act: Act, army: Army, payment: LedgerEntry | None, amount: int, *, memo: str) -> int:
    """Pay back up to `amount`, but never more than is left of the payment. Returns what went back."""
    if payment is None:
        return 0
    amount = min(amount, act.load(payment).refundable)
    post(act, army, amount, kind=Kind(payment.kind), memo=memo, refunds=payment)
    return amount


def charge(act: Act, army: Army, quote: Quote, *, agreed: str, kind: Kind, memo: str) -> LedgerEntry | None:
    """Take the price of a quote, if it is the one that was agreed to and the army can pay."""
    quote.require_agreed(agreed)
    require_funds(act, army, quote.total)
    return post(act, army, -quote.total, kind=kind, memo=memo, lines=quote.lines)


def require_funds(act: Act, army: Army, price: int) -> None:
    money = act.campaign.money
    army.refresh_from_db(fields=["treasury"])
    if price > MAX_AMOUNT:
        raise Refusal(f"That comes to {money(price)}. One order can cost at most {MAX_AMOUNT:,}.")
    if price and army.treasury < 0:
        raise Refusal(
            f"{army} is {money(-army.treasury)} in debt, and cannot buy anything until the debt is paid.",
            RefusalCode.CANNOT_AFFORD,
        )
    if price and price > army.treasury:
        short = price - army.treasury
        raise Refusal(
            f"That costs {money(price)}, but {army} has only {money(army.treasury)}. It is {short:,} short.",
            RefusalCode.CANNOT_AFFORD,
        )
