"""Finding a design by the name a MUL gives it."""

import re
from collections.abc import Iterable
from typing import Generic, TypeVar

from campaign.designs.equipment import squash
from campaign.designs.mul.entities import Entity

Named = TypeVar("Named")

# "Mad Cat (Timber Wolf) Prime" is also "Mad Cat Prime". Brackets at the end are part of the model.
_CLAN_NAME = re.compile(r"\([^()]*\)(?= [^(])")


def _short(name: str) -> str:
    return squash(_CLAN_NAME.sub("", name, count=1))


def _spellings(entity: Entity) -> tuple[str, str]:
    return _short(entity.name), squash(entity.model + entity.chassis)


def goes_by(entity: Entity, name: str) -> bool:
    return _short(name) in _spellings(entity)


class NameIndex(Generic[Named]):
    """Of two things with one name, the first is found."""

    def __init__(self, named: Iterable[tuple[str, Named]]) -> None:
        self._exact: dict[str, Named] = {}
        self._short: dict[str, Named] = {}
        for name, thing in named:
            self._exact.setdefault(name, thing)
            self._short.setdefault(_short(name), thing)

    def find(self, entity: Entity) -> Named | None:
        if entity.name in self._exact:
            return self._exact[entity.name]
        return next((self._short[name] for name in _spellings(entity) if name in self._short), None)
