"""What is read from a campaign is kept in memory until the campaign's next version."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache, partial, wraps
from threading import Lock
from typing import Any, Concatenate, ParamSpec, TypeVar

from campaign.models import Campaign

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_RESULTS_KEPT = 256  # In each process, for all functions and campaigns together.
_is_bypassed = ContextVar("is_bypassed", default=False)


@dataclass
class _Slot:
    version: int | None = None
    result: Any = None
    lock: Lock = field(default_factory=Lock)


@lru_cache(maxsize=_RESULTS_KEPT)
def _slot(*key: Hashable) -> _Slot:
    return _Slot()


def per_version(
    read: Callable[Concatenate[Campaign, Arguments], Result],
) -> Callable[Concatenate[Campaign, Arguments], Result]:
    """For a function of its arguments and of what acts have announced, and of nothing else.

    So it may not read the clock, the request or a standing order. Threads share its result: never change it.
    """

    @wraps(read)
    def kept(campaign: Campaign, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return recall(campaign, (read, *args, *kwargs.items()), partial(read, campaign, *args, **kwargs))

    return kept


def recall(campaign: Campaign, key: Hashable, read: Callable[[], Result]) -> Result:
    """`key` is all that `read` depends on, apart from the campaign's version."""
    if _is_bypassed.get():
        return read()
    slot = _slot(campaign.pk, campaign.creation_key, key)
    with slot.lock:  # After a change every open page asks at once, and only the first does the work.
        if slot.version != campaign.version:
            slot.result = read()
            slot.version = campaign.version
        result: Result = slot.result
    return result


def forget_everything() -> None:
    _slot.cache_clear()


@contextmanager
def reading_afresh() -> Iterator[None]:
    """Nothing is taken from memory or put there. An act needs this, as its changes have no version yet."""
    token = _is_bypassed.set(True)
    try:
        yield
    finally:
        _is_bypassed.reset(token)
