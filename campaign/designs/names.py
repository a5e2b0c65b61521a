"""Finding a design by its name, as a MUL, a spreadsheet or a person searching might spell it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import Generic, TypeVar

Named = TypeVar("Named")

# “Mad Cat (Timber Wolf) Prime” has two names for its chassis. Brackets at the end are part of the model.
_TWO_CHASSIS_NAMES = re.compile(r"([^()]+)\(([^()]+)\)( [^(].*)")
_OLD_BLANK_MODEL = " (standard)"  # Older vehicle files have this where newer ones have no model.
_NEITHER_LETTER_NOR_DIGIT = re.compile(r"[\W_]")
_LETTERS_WITH_NO_SEPARATE_ACCENT = str.maketrans(
    {"æ": "ae", "ð": "d", "đ": "d", "ł": "l", "ø": "o", "œ": "oe", "þ": "th"}
)


@lru_cache(maxsize=16_384)  # A search goes through every name in the library.
def simplified(name: str) -> str:
    """Only its letters and digits, in lower case and without accents: “Dökkálfar D-1” is “dokkalfard1”."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_LETTERS_WITH_NO_SEPARATE_ACCENT)
    return _NEITHER_LETTER_NOR_DIGIT.sub("", letters) or name


def has_words(name: str, words: str) -> bool:
    """Whether a search for these words finds the name."""
    return all(simplified(word) in simplified(name) for word in sought_words(words))


def sought_words(words: str) -> list[str]:
    """Punctuation that stands alone is no word, unless there is nothing else."""
    return [word for word in words.split() if any(map(str.isalnum, word))] or [words]


def is_same_design(name: str, other: str) -> bool:
    return bool(NameMatcher([(other, other)]).matches(name))


class NameMatcher(Generic[Named]):
    def __init__(self, named: Iterable[tuple[str, Named]]) -> None:
        self._by_spelling: defaultdict[str, list[tuple[str, Named]]] = defaultdict(list)
        for name, thing in named:
            for spelling in dict.fromkeys(map(simplified, _aliases(name))):
                self._by_spelling[spelling].append((name, thing))

    def matches(self, wanted: str) -> list[Named]:
        """All that share the closest spelling, so an exact name hides those that are only alike."""
        spellings = (simplified(order) for alias in _aliases(wanted) for order in _word_orders(alias))
        found = next((self._by_spelling[each] for each in spellings if each in self._by_spelling), [])
        for spelt in (str.casefold, simplified):
            if closer := [thing for name, thing in found if spelt(name) == spelt(wanted)]:
                return closer
        return [thing for _, thing in found]

    def nearest(self, wanted: str) -> str | None:
        """The name that a misspelt one probably means. It is compared with every name, so this is slow."""
        near = get_close_matches(simplified(wanted), self._by_spelling, n=1)
        return self._by_spelling[near[0]][0][0] if near else None


def _aliases(name: str) -> list[str]:
    if name.casefold().endswith(_OLD_BLANK_MODEL):
        return [name, *_aliases(name[: -len(_OLD_BLANK_MODEL)])]
    if match := _TWO_CHASSIS_NAMES.fullmatch(name):
        chassis, other_chassis, model = match.groups()
        return [name, chassis + model, other_chassis + model]
    return [name]


def _word_orders(name: str) -> list[str]:
    """The model may come first, as in “AS7-D Atlas”. It is never more than a few words long."""
    words = name.split()
    return [" ".join(words[start:] + words[:start]) for start in range(min(len(words), 5))]
