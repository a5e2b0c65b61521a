"""Playing a transcript through the rules."""

from dataclasses import dataclass, replace
from typing import Any, BinaryIO

from auctions.rules.moves import Action
from auctions.rules.narration import tell_outcome
from auctions.rules.sale import Sale, Status
from auctions.rules.terms import Party
from auctions.rules.transcript_format import Transcript, at, read
from campaign.rules.refusal import Refusal


@dataclass(frozen=True)
class ReplayResult:
    sales: tuple[Sale, ...]
    parties: tuple[Party, ...]

    def as_json(self) -> dict[str, Any]:
        lots = [
            {
                "outcome": sale.status.value,
                "buyer": None if sale.buyer is None else self.parties[sale.buyer].name,
                "price": sale.price,
                "fines": {self.parties[seat].name: fine for seat, fine in sale.fines.items()},
            }
            for sale in self.sales
        ]
        return {"lots": lots, "funds": {party.name: party.funds for party in self.parties}}

    def as_text(self) -> str:
        lines = []
        for number, sale in enumerate(self.sales, start=1):
            outcome = tell_outcome(
                sale.status,
                buyer="" if sale.buyer is None else self.parties[sale.buyer].name,
                price=f"{sale.high_bid:,}",
                under_minimum=sale.leader is not None,
                under_reserve=sale.is_under_reserve,
            )
            lines.append(f"Lot {number}, {sale.goods}: {outcome}.")
            lines += [f"  {self.parties[seat].name} was fined {fine:,}." for seat, fine in sale.fines.items()]
        return "\n".join([*lines, *(f"{party.name} ends with {party.funds:,}." for party in self.parties)])


def replay_file(file: BinaryIO) -> ReplayResult:
    return replay(read(file))


def replay(transcript: Transcript) -> ReplayResult:
    parties = transcript.parties
    sales: list[Sale] = []
    for number, lot in enumerate(transcript.lots, start=1):
        sales.append(
            Sale.open(
                lot.goods, step=transcript.step, parties=parties, reserve_percent=transcript.reserve_percent
            )
        )
        for place, move in enumerate(lot.moves, start=1):
            with at(f"Lot {number}, move {place}"):
                if move.action is Action.VOID:
                    _void(sales, move.amount)
                else:
                    sales[-1] = sales[-1].play(move)
        if not sales[-1].is_settled:
            raise Refusal(f"Lot {number}: The moves stop before it is settled. {_what_is_due(sales[-1])}.")
        parties = sales[-1].parties
    return ReplayResult(tuple(sales), parties)


def _void(sales: list[Sale], number: int) -> None:
    """That lot's price and fines go back to the treasuries as they stand in the latest."""
    if not 1 <= number <= len(sales) or not sales[number - 1].is_settled:
        raise Refusal(f"Lot {number} has not been settled, so it cannot be voided.")
    voided = sales[number - 1]
    paid = dict(voided.fines)
    if voided.buyer is not None:
        paid[voided.buyer] = voided.high_bid
    sales[number - 1] = replace(voided, status=Status.VOID, fines={})
    repaid = (replace(p, funds=p.funds + paid.get(seat, 0)) for seat, p in enumerate(sales[-1].parties))
    sales[-1] = replace(sales[-1], parties=tuple(repaid))


def _what_is_due(sale: Sale) -> str:
    if sale.turn is None:
        return f'Its {sale.final_bid_name} needs a "normal_cost"'
    choice = "pay or refuse" if sale.status is Status.PAYING else "bid or pass"
    return f"{sale.parties[sale.turn].name} has yet to {choice}"
