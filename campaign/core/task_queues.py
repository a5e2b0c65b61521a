from enum import StrEnum


class TaskQueue(StrEnum):
    """A Celery queue, or a thread of `stormcrow serve`. Slow work in one never delays another."""

    TURNS = "turns"
    WEEKS = "weeks"
    IMPORTS = "imports"
    NOTICES = "notices"
    DISCORD = "discord"
