"""C5 and C7: what the factory charges to build new units, and when its jobs are done."""

from campaign.rules.money import percent_charged
from campaign.rules.quote import QuoteLine
from campaign.rules.refusal import Refusal

MOST_UNITS = 100
REFIT_WEEKS = 1


def fabrication_lines(
    name: str, cost: int, count: int, *, first_percent: int, other_percent: int
) -> tuple[QuoteLine, ...]:
    """C5: each unit's cost, with one surcharge on the first and a smaller one on each of the others."""
    if not 1 <= count <= MOST_UNITS:
        raise Refusal(f"One order builds 1 to {MOST_UNITS} units.")
    lines = [
        QuoteLine(f"{count} × {name}" if count > 1 else name, count * cost, "C5"),
        QuoteLine(
            f"Surcharge on the first unit, {first_percent}%", percent_charged(cost, first_percent), "C5"
        ),
    ]
    if others := count - 1:
        each = percent_charged(cost, other_percent)
        lines.append(
            QuoteLine(f"Surcharge on {others} more, {other_percent}% or {each:,} each", others * each, "C5")
        )
    return tuple(lines)


def due_week(started_week: int, weeks: int) -> int:
    """C7: the job is delivered as this week begins."""
    return started_week + weeks


def may_cancel(*, started_week: int | None, week: int) -> bool:
    """C7: an order is refunded in full while it waits, and until the first advance after it starts."""
    return started_week is None or week <= started_week
