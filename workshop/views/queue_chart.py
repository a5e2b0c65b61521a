"""The queue, drawn as lanes across the weeks."""

from collections.abc import Iterable
from dataclasses import dataclass

from workshop.models import Order

MOST_WEEKS = 8
_LANES = (Order.Status.WAITING, Order.Status.ON_THE_BENCH, Order.Status.DELIVERED)


@dataclass(frozen=True)
class OrderBar:
    """In percent of the chart's width: the wait, and then the work."""

    order: Order
    filed: float
    start: float
    end: float

    @property
    def wait(self) -> float:
        return self.start - self.filed

    @property
    def work(self) -> float:
        return self.end - self.start


@dataclass(frozen=True)
class QueueChart:
    weeks: range
    lanes: dict[Order.Status, list[OrderBar]]
    today: float
    week_width: float


def draw(orders: Iterable[Order], *, week: int) -> QueueChart | None:
    orders = list(orders)
    if not orders:
        return None
    first = max(week - 2, 1)
    last = min(max(week + 2, *(order.due_week or 0 for order in orders)), first + MOST_WEEKS - 1)
    weeks = range(first, last + 1)
    width = 100 / len(weeks)

    def x(week: float) -> float:
        return round(min(max((week - first) * width, 0), 100), 2)

    def bar(order: Order) -> OrderBar:
        end = order.due_week or last + 1
        start = order.started_week or end - order.weeks * order.is_open
        # A job done on the spot takes no time, but should still be seen.
        return OrderBar(order, x(order.filed_week), x(start), x(max(end, start + 0.25)))

    lanes = {status: [bar(order) for order in orders if order.status == status] for status in _LANES}
    return QueueChart(weeks, lanes, x(week), round(width, 2))
