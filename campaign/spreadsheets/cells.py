"""What a cell can mean. Each reader takes a cell that is not empty, and refuses in words that quote it."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from campaign.rules.money import parse_amount, possible_numbers
from campaign.rules.refusal import Refusal
from campaign.rules.words import listed

Cell = str | int | float  # A workbook's numbers stay numbers: 1.125 there is never 1,125.
Choice = TypeVar("Choice")

_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u200b\ud800-\udfff\ufeff\ufffe\uffff]")
FORMULA_ERROR = re.compile(r"#(?:N/A|DIV/0!|NAME\?|NULL!|NUM!|REF!|VALUE!)$")
_LIKE_A_FORMULA = re.compile(rf"'*\s*(?:[=+\-@]|{FORMULA_ERROR.pattern})")
_NUMBER = re.compile(r"(?P<sign>[-−+]?)(?P<digits>[0-9.,][0-9.,'’\s]{0,30}?)\s*(?P<unit>[a-z]*)")
_SIGNIFICANT_DIGITS = 15  # What a spreadsheet shows. Past them is the noise of binary fractions.


def tidy(typed: str) -> str:
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", typed)).strip()


@lru_cache(maxsize=4096)  # Matching a roster compares the same names many times.
def folded(name: str) -> str:
    """A name as it is compared: whatever its letter case, spacing and kind of apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def guarded(typed: str) -> str:
    """CSV cannot mark a cell as text, so an apostrophe keeps a spreadsheet from running it."""
    return f"'{typed}" if _LIKE_A_FORMULA.match(typed) else typed


def unguarded(typed: str) -> str:
    return typed.removeprefix("'") if _LIKE_A_FORMULA.match(typed) else typed


def as_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else f"{Decimal(f'{cell:.{_SIGNIFICANT_DIGITS}g}'):f}"


def quoted(cell: Cell) -> str:
    shown = as_text(cell)
    return f"“{shown[:60]}…”" if len(shown) > 60 else f"“{shown}”"


def text(max_length: int) -> Callable[[Cell], str]:
    """On one line, however it wraps in its cell."""
    read = paragraphs(max_length)
    return lambda cell: read(" ".join(as_text(cell).split()))


def paragraphs(max_length: int) -> Callable[[Cell], str]:
    """With its line breaks."""

    def read(cell: Cell) -> str:
        lines = as_text(cell).replace("\r\n", "\n")
        if len(lines) > max_length:
            raise Refusal(f"{quoted(cell)} is longer than {max_length:,} characters.")
        return lines

    return read


def signed_amount(cell: Cell) -> int:
    """Money or a debt, which an accountant's format puts in brackets."""
    if isinstance(cell, str):
        return parse_amount(re.sub(r"^\((.*)\)$", r"-\1", re.sub("[$€£¥]", "", cell).strip()))
    if "." in as_text(cell):
        raise Refusal(f"{quoted(cell)} has a fraction in it. Amounts are whole numbers.")
    return parse_amount(as_text(cell))


def amount(cell: Cell) -> int:
    """Money, zero or more."""
    if (value := signed_amount(cell)) < 0:
        raise Refusal(f"{quoted(cell)} is below zero.")
    return value


def number(
    least: int, most: int, *, places: int = 0, units: tuple[str, ...] = ()
) -> Callable[[Cell], Fraction]:
    """With a decimal point or comma, and perhaps one of `units` after it."""

    def read(cell: Cell) -> Fraction:
        possible = _numbers(cell, units)
        if not possible:
            raise Refusal(f"{quoted(cell)} is not a number.")
        within = [value for value in possible if least <= value <= most]
        if not within:
            raise Refusal(f"{quoted(cell)} is not from {least:,} to {most:,}.")
        exact = sorted(value for value in within if (value * 10**places).denominator == 1)
        if not exact:
            fault = f"has more than {places} decimal places" if places else "is not a whole number"
            raise Refusal(f"{quoted(cell)} {fault}.")
        if len(exact) > 1:
            meanings = listed((as_text(float(value)) for value in exact), "or")
            raise Refusal(f"Does {quoted(cell)} mean {meanings}? Type the one you mean.")
        return exact[0]

    return read


def whole(least: int, most: int) -> Callable[[Cell], int]:
    read = number(least, most)
    return lambda cell: int(read(cell))


def _numbers(cell: Cell, units: tuple[str, ...]) -> set[Fraction]:
    match = _NUMBER.fullmatch(as_text(cell).lower())
    if not match or match["unit"] not in ("", *units):
        return set()
    sizes = possible_numbers(match["digits"]) if isinstance(cell, str) else {Fraction(match["digits"])}
    return {-size if match["sign"] in ("-", "−") else size for size in sizes}


def one_of(choices: Mapping[str, Choice]) -> Callable[[Cell], Choice]:
    """Several words may stand for one choice. A refusal offers the first of each."""
    by_word = {folded(word): choice for word, choice in choices.items()}
    first_words: dict[Choice, str] = {}
    for word, choice in choices.items():
        first_words.setdefault(choice, word)

    def read(cell: Cell) -> Choice:
        if folded(as_text(cell)) not in by_word:
            raise Refusal(f"{quoted(cell)} is not {listed(first_words.values(), 'or')}.")
        return by_word[folded(as_text(cell))]

    return read


yes_or_no = one_of(
    dict.fromkeys(("yes", "y", "true", "x", "1"), True) | dict.fromkeys(("no", "n", "false", "0"), False)
)
