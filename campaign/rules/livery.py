"""How an army looks: its colour, its initials and a few lines of story."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

STORY_LENGTH = 600
STORY_LINES = 8


class Colour(StrEnum):
    """In the order in which new armies get them, so that the first few are easy to tell apart."""

    RED = "red"
    BLUE = "blue"
    GREEN = "green"
    PURPLE = "purple"
    ORANGE = "orange"
    TEAL = "teal"
    PINK = "pink"
    GOLD = "gold"
    INDIGO = "indigo"
    OLIVE = "olive"
    BROWN = "brown"
    GREY = "grey"


# For pictures. Pages take the same values from the stylesheet. White letters can be read on each.
PAINTS = {
    Colour.RED: "#c5362e",
    Colour.BLUE: "#276cc9",
    Colour.GREEN: "#2a7f40",
    Colour.PURPLE: "#9350bf",
    Colour.ORANGE: "#bd5410",
    Colour.TEAL: "#0f7c7a",
    Colour.PINK: "#c23784",
    Colour.GOLD: "#916e00",
    Colour.INDIGO: "#625ed4",
    Colour.OLIVE: "#68771b",
    Colour.BROWN: "#916242",
    Colour.GREY: "#68717b",
}


def least_used_colour(taken: Iterable[str]) -> Colour:
    uses = Counter(taken)
    return min(Colour, key=lambda colour: uses[colour])


def initials(name: str) -> str:
    """Two at most. “The Sons of Thunder” has “ST”."""
    letters = re.findall(r"(\w)[\w'’]*", re.sub(r"(?i)^the\s+", "", name)) or [name[:1]]
    capitals = [letter for letter in letters if not letter.islower()]
    return "".join(capitals or letters).upper()[:2]
