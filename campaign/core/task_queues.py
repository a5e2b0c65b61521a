from enum import StrEnum


class TaskQueue(StrEnum):
    """A Celery queue, or a thread of `stormcrow serve`. Slow work in one never delays another.

    Operators name these in their workers' command lines, so a new one would have no worker.
    """

    TURNS = "turns"
    WEEKS = "weeks"
    IMPORTS = "imports"
    NOTICES = "notices"
