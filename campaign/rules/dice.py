"""Dice that anyone can check once their seed is revealed."""

import hashlib
import hmac
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from campaign.rules.refusal import Refusal

BYTE_VALUES = 256


@dataclass(frozen=True)
class Modifier:
    label: str
    value: int


def commitment(seed: str) -> str:
    """What is shown in advance of a seed: the SHA-256 of its text."""
    return hashlib.sha256(seed.encode()).hexdigest()


def faces(seed: str, number: int, *, count: int, sides: int = 6) -> tuple[int, ...]:
    """The faces of roll `number`. Bytes past the last whole run of `sides` would bias it, so go unused."""
    limit = BYTE_VALUES - BYTE_VALUES % sides
    fair = (byte % sides + 1 for byte in _bytes(seed, number) if byte < limit)
    return tuple(itertools.islice(fair, count))


def _bytes(seed: str, number: int) -> Iterator[int]:
    for block in itertools.count():
        yield from hmac.digest(seed.encode(), f"{number}:{block}".encode(), "sha256")


def chance_of_at_least(target: int) -> Fraction:
    """The odds on 2d6."""
    return Fraction(sum(a + b >= target for a in range(1, 7) for b in range(1, 7)), 36)


def parse_faces(text: str, *, count: int) -> tuple[int, ...]:
    """Real dice as people type them: `3 4`, `3,4`, `3+4` or `34`."""
    digits = re.sub(r"[\s,;+/&-]", "", text)
    typed = tuple(map(int, digits)) if re.fullmatch(r"[0-9]{1,20}", digits) else ()
    require_faces(typed, count=count)
    return typed


def require_faces(typed: Sequence[int], *, count: int) -> None:
    if len(typed) != count or not all(1 <= face <= 6 for face in typed):
        example = " ".join(map(str, range(3, 3 + count)))
        raise Refusal(f"Type the face of each die, from 1 to 6, like “{example}”.")
