"""What an import would change, to be seen before it does."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, NamedTuple, Self, TypeVar

from campaign.rules.refusal import Refusal, RefusalCode
from campaign.rules.seals import seal_of_text
from campaign.spreadsheets.headers import Column
from campaign.spreadsheets.reader import ParsedRow, ParsedRows, Problem

MOST_QUESTIONS = 200  # Django takes a form of up to 1,000 fields.

Item = TypeVar("Item")
Meaning = TypeVar("Meaning")


@dataclass(frozen=True)
class RowChange(Generic[Item]):
    label: str
    detail: str
    item: Item = field(repr=False)  # What the service needs to make the change.


class Option(NamedTuple, Generic[Meaning]):
    key: str
    label: str
    meaning: Meaning


@dataclass(frozen=True)
class Question:
    key: str
    doubt: Problem
    choices: Sequence[tuple[str, str]]
    answer: str


@dataclass
class ImportPreview(Generic[Item]):
    answers: Mapping[str, str] = field(default_factory=dict, repr=False)
    added: list[RowChange[Item]] = field(default_factory=list)
    changed: list[RowChange[Item]] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    removed: list[RowChange[Item]] = field(default_factory=list)  # Not in the file. They go only if asked.
    problems: list[Problem] = field(default_factory=list)  # Their rows are left out.
    warnings: list[Problem] = field(default_factory=list)  # Their rows come in, but not just as written.
    questions: list[Question] = field(default_factory=list)

    @property
    def seal(self) -> str:
        """Names exactly these changes, so that a form can say which ones its user saw."""
        return seal_of_text(repr(self))

    def completed(self, parsed: ParsedRows) -> Self:
        """With the problems of the rows that could not be read."""
        problems = sorted([*parsed.problems, *self.problems])
        # A thing whose row is bad is not missing from the file.
        removed = [] if problems else self.removed
        return replace(self, problems=problems, warnings=sorted(self.warnings), removed=removed)

    def require_agreed(self, parsed: ParsedRows, seal: str) -> Self:
        if (shown := self.completed(parsed)).seal != seal:
            raise Refusal(
                "Your choices or the campaign changed after the last preview, so nothing was imported. "
                "Check this new preview, then import.",
                RefusalCode.QUOTE_CHANGED,
                "agreed",
            )
        return shown

    def ask(
        self, row: ParsedRow, column: Column, doubt: str, options: Sequence[Option[Meaning]]
    ) -> Meaning | None:
        """What the GM says that a cell means. Until they have said, it is a problem."""
        return self.ask_about(row.problem(column, doubt), options)

    def ask_about(
        self, doubt: Problem, options: Sequence[Option[Meaning]], *, usual: str = ""
    ) -> Meaning | None:
        """`usual` is the key of the option that stands until the GM chooses another."""
        key = f"{doubt.place.tab}:{doubt.place.number}:{doubt.column}"
        chosen = next((option for option in options if option.key == self.answers.get(key, usual)), None)
        if len(self.questions) < MOST_QUESTIONS:
            choices = [(option.key, option.label) for option in options]
            self.questions.append(Question(key, doubt, choices, chosen.key if chosen else ""))
            advice = "Answer the question about it above."
        else:
            advice = f"A preview asks {MOST_QUESTIONS} questions at most, so put this row in another file."
        if chosen is None:
            self.problems.append(replace(doubt, text=f"{doubt.text} {advice}", is_mendable_here=True))
        return chosen.meaning if chosen else None


def without_repeats(
    rows: Iterable[ParsedRow], column: Column, key: Callable[[ParsedRow], Hashable]
) -> tuple[list[ParsedRow], list[Problem]]:
    """Rows about one thing count once if they agree. If they differ, none of them can be believed."""
    groups: defaultdict[Hashable, list[ParsedRow]] = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    kept: list[ParsedRow] = []
    problems: list[Problem] = []
    for group in groups.values():
        first = group[0]
        odd = next((row for row in group if {**row.values, column.name: first[column]} != first.values), None)
        if odd is None:
            kept.append(first)
            continue
        for row in group:
            other = odd if {**row.values, column.name: first[column]} == first.values else first
            text = f"“{row[column]}” is also in {other.place}, with different values. Keep only one."
            problems.append(row.problem(column, text, is_mendable_here=True))
    return kept, problems
