"""The free text in which an MTF names its engine, structure, armor and other systems."""

import re
from functools import lru_cache
from typing import NamedTuple

from campaign.designs.catalogue.systems import STANDARD
from campaign.designs.errors import UnreadableFile

_MAX_KIND_LENGTH = 50
_WORDS = re.compile(r"[^\W_]+")
_TECH_BASE_WORDS = {"is", "clan", "cl", "inner", "sphere", "unknown", "technology", "base"}
_NOUNS = {"engine", "gyro", "cockpit", "structure", "armor", "myomer"}
_SYNONYMS = {
    "endosteel": "endo-steel",
    "ferro-fibre": "ferro-fibrous",
    "lightferro": "light-ferro-fibrous",
    "tsm": "triple-strength",
    "industrial-tsm": "industrial-triple-strength",
    "issupercooledmyomer": "super-cooled",
    "ice": "combustion",
    "i-c-e": "combustion",
}


class NamedType(NamedTuple):
    kind: str  # As in "endo-steel".
    clan: bool | None  # None if the text does not say.


@lru_cache(maxsize=1024)
def named_type(text: str) -> NamedType:
    """Read "Clan Endo-Steel", "Ferro-Fibrous(Inner Sphere)", "XL (Clan) Engine(IS)" and their like."""
    text = text.lower().replace("is/clan", "")
    words = _WORDS.findall(text)
    kind = "-".join(word for word in words if word not in _TECH_BASE_WORDS and word not in _NOUNS)
    clan = None
    if {"clan", "cl"} & set(words):
        clan = True
    elif {"is", "inner"} & set(words):
        clan = False
    return NamedType(_SYNONYMS.get(kind, kind or STANDARD), clan)


def system_type(text: str, what: str) -> NamedType:
    named = named_type(text)
    if len(named.kind) > _MAX_KIND_LENGTH:
        raise UnreadableFile(f"The name of the {what} is over the limit of {_MAX_KIND_LENGTH} characters.")
    return named


def engine_type(text: str) -> NamedType:
    kind, clan = system_type(text, "engine")
    kind = "-".join(word for word in kind.split("-") if word not in ("fusion", STANDARD))
    return NamedType(kind or "fusion", clan)
