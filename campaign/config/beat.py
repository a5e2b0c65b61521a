"""Celery beat's scheduler."""

from typing import Any

from celery import beat


class Scheduler(beat.Scheduler):
    """It keeps no file, which two beats could not share, and it carries on when the clock is put back."""

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        now = self.app.now()
        if any(entry.last_run_at and entry.last_run_at > now for entry in self.schedule.values()):
            # Left alone, it would send nothing until the clock had caught up with its last tick.
            for entry in self.schedule.values():
                entry.last_run_at = now
            self.populate_heap()
        return super().tick(*args, **kwargs)
