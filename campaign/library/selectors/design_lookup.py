"""The design that a row of a spreadsheet, or a unit in a MUL, names."""

from collections.abc import Iterable, Sequence

from campaign.designs.names import NameMatcher, simplified
from campaign.library.selectors import library
from campaign.models import Campaign, Design
from campaign.models.library import MOST_NAME_LENGTH
from campaign.rules.refusal import Refusal
from campaign.rules.words import tonnage
from campaign.spreadsheets.cells import text
from campaign.spreadsheets.headers import Column
from campaign.spreadsheets.preview import Option
from campaign.spreadsheets.reader import ParsedRow

MOST_SUGGESTIONS = 20  # Each one searches the whole library.

MODEL = Column(
    "Model",
    text(MOST_NAME_LENGTH),
    ("Variant",),
    required=False,
    help="The model, such as TLK-5A, if your file has the chassis and the model in separate columns.",
)


def with_model(row: ParsedRow, column: Column) -> str:
    """The name in that column, followed by the row's model unless it already holds that."""
    name, model = row[column] or "", row[MODEL] or ""
    has_model = {*map(simplified, model.split())} <= {*map(simplified, name.split())}
    return name if has_model else f"{name} {model}".strip()


class DesignFinder:
    def __init__(self, campaign: Campaign) -> None:
        self._designs = library.designs(campaign).defer("spec", "unlisted", "appraised")
        self._library = _by_name(self._designs)
        self._by_kinds: dict[tuple[str, ...], NameMatcher[Design]] = {}
        self._suggestions_left = MOST_SUGGESTIONS

    def named(self, name: str, *, or_among: Iterable[Design] = ()) -> list[Design]:
        """One design, or several that share the name."""
        if found := _by_name(dict.fromkeys([*self._library.matches(name), *or_among])).matches(name):
            return found
        raise self._not_among(self._library, name)

    def of_kinds(self, names: Iterable[str], kinds: Sequence[str]) -> list[Design]:
        """Those that go by the first of these names that any has. A tank and a 'Mech can share a name."""
        return next(filter(None, map(self._only(kinds).matches, names)), [])

    def with_longer_chassis(self, chassis: str, model: str, kinds: Sequence[str]) -> list[Design]:
        """MegaMek has lengthened some names, as “Millstone” might become “Millstone Heavy Tank”."""
        start = f"{chassis.casefold()} "
        alike = (each for each in self._designs if each.kind in kinds and each.model == model)
        return [each for each in alike if each.chassis.casefold().startswith(start)]

    def not_found(self, name: str, kinds: Sequence[str]) -> Refusal:
        return self._not_among(self._only(kinds), name)

    def _only(self, kinds: Sequence[str]) -> NameMatcher[Design]:
        if (key := tuple(kinds)) not in self._by_kinds:
            self._by_kinds[key] = _by_name(design for design in self._designs if design.kind in kinds)
        return self._by_kinds[key]

    def _not_among(self, designs: NameMatcher[Design], name: str) -> Refusal:
        self._suggestions_left -= 1
        nearest = designs.nearest(name) if self._suggestions_left >= 0 else None
        advice = (
            f"The closest name is {nearest}."
            if nearest
            else "Check its spelling, or add it to the library first."
        )
        return Refusal(f"“{name}” is not in the library. {advice}")


def _by_name(designs: Iterable[Design]) -> NameMatcher[Design]:
    return NameMatcher((design.name, design) for design in designs)


def described(design: Design) -> str:
    """Enough to see that a name found the wrong design: “’Mech, 100 t, 3140”."""
    tons = None if design.tons is None else tonnage(design.tons)
    facts = (design.unit_kind.label, design.faction_name, tons, design.year)
    return ", ".join(str(fact) for fact in facts if fact)


def as_options(campaign: Campaign, namesakes: Sequence[Design]) -> list[Option[Design]]:
    def label(design: Design) -> str:
        cost = "no price" if design.cost is None else campaign.money(design.cost)
        return f"{design}: {described(design)}, {cost}"

    return [Option(str(design.pk), label(design), design) for design in namesakes]
