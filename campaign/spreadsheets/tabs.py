"""Which tabs of a workbook a preview ticks at first, and what it says of each."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from campaign.rules.words import counted
from campaign.spreadsheets.reader import Problem
from campaign.spreadsheets.tables import EMPTY_TAB, Table


@dataclass(frozen=True)
class Tab:
    position: int
    table: Table
    is_ticked: bool

    @property
    def is_left_out(self) -> bool:
        return not self.is_ticked and self.table.problem != EMPTY_TAB

    @property
    def summary(self) -> str:
        table = self.table
        size = counted(len(table.lines), "row") + (f", for {table.named_after}" if table.named_after else "")
        return (table.problem or f"{size}.") + (" It is hidden in the workbook." if table.is_hidden else "")


def likely_tabs(tables: Sequence[Table], *, titles: Collection[str]) -> list[int]:
    """The positions of those with the right columns and one of these titles, unless they are hidden."""
    return [
        position
        for position, table in enumerate(tables)
        if table.lines and table.title in titles and not table.is_hidden
    ]


def fitting_tabs(tables: Sequence[Table], likely: Sequence[int], problems: Iterable[Problem]) -> list[int]:
    """A tab none of whose rows is any good lists something else. If all are so, their problems are shown."""
    bad_rows = Counter(place.tab for place in {it.place for it in problems if not it.is_mendable_here})
    fitting = [each for each in likely if bad_rows[tables[each].title] < len(tables[each].lines)]
    return fitting or list(likely)
