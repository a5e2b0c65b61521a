"""What the rules would do to an army for a bid that they allow."""

from collections.abc import Iterator
from dataclasses import dataclass

from auctions.rules.sale import Sale
from auctions.rules.terms import fine_for


@dataclass(frozen=True)
class Caution:
    rule: str
    text: str


def cautions(sale: Sale, seat: int, amount: int) -> list[Caution]:
    return [*about_the_lot(sale, seat), *about_the_amount(sale, seat, amount)]


def heeding(shown: list[Caution]) -> str:
    """What a form or a button sends to say that these warnings were on the screen."""
    return " ".join(caution.rule for caution in shown)


def is_heeded(warnings: list[Caution], heeded: str) -> bool:
    return all(caution.rule in heeded.split() for caution in warnings)


def about_the_lot(sale: Sale, seat: int) -> Iterator[Caution]:
    party = sale.parties[seat]
    if not party.can_use(sale.goods):
        yield Caution(
            "F7",
            f"{party.name} is about to fight the {sale.goods.faction}, so it cannot use their vehicles. "
            "It can bid to push the price up, but if it wins, it pays and gets nothing.",
        )


def about_the_amount(sale: Sale, seat: int, amount: int) -> Iterator[Caution]:
    party, minimum = sale.parties[seat], sale.goods.minimum_lone_bid
    if not sale.bid_count and minimum is not None and amount < minimum:
        yield Caution("F6", f"If nobody else bids, the Fixers will not sell for under {minimum:,}.")
    if amount > party.funds:
        yield Caution(
            "F8",
            f"{party.name} has only {party.funds:,}. "
            f"If it wins with {amount:,}, it cannot pay and is fined {fine_for(amount):,}.",
        )
