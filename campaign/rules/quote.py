"""Quote, then commit: the same itemised lines are shown, charged and kept."""

from dataclasses import astuple, dataclass

from campaign.rules.refusal import Refusal, RefusalCode
from campaign.rules.seals import seal_of


@dataclass(frozen=True)
class QuoteLine:
    label: str
    amount: int
    rule: str = ""


@dataclass(frozen=True)
class Quote:
    lines: tuple[QuoteLine, ...]
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    basis: str = ""  # What else was agreed to that the lines do not spell out, such as the exact design.

    @property
    def total(self) -> int:
        return sum(line.amount for line in self.lines)

    @property
    def seal(self) -> str:
        """Names exactly this quote, so that a form can say which one its user agreed to."""
        return seal_of(astuple(self))

    def require_agreed(self, seal: str) -> None:
        if seal != self.seal:
            raise Refusal(
                f"The quote has changed since you saw it, and now comes to {self.total:,}. "
                "Nothing was charged. Check it and confirm again.",
                RefusalCode.QUOTE_CHANGED,
                "agreed",
            )
