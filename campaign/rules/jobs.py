"""W2: a unit is in one place and one job at a time."""

from enum import StrEnum


class Job(StrEnum):
    NONE = "none"
    PICKED = "picked"  # For a battle that has not started.
    FIELDED = "fielded"
    LEAVING = "leaving"  # It fought this week, so its trip starts at the next advance.
    TRAVELLING = "travelling"
    QUEUED = "queued"  # Its factory order is waiting for a bay.
    AT_FACTORY = "at the factory"

    @property
    def allows_repairs(self) -> bool:
        """R8: the techs need the unit standing in front of them."""
        return self in (Job.NONE, Job.PICKED, Job.LEAVING, Job.QUEUED)


AWAY = (Job.LEAVING, Job.TRAVELLING, Job.QUEUED, Job.AT_FACTORY)


def describe_job(job: Job, *, until_week: int | None) -> str:
    """Completes “The unit is …”."""
    return {
        Job.NONE: "available",
        Job.PICKED: "picked for a battle",
        Job.FIELDED: "in a battle until its report is filed",
        Job.LEAVING: f"leaving when the week advances, and arriving in week {until_week}",
        Job.TRAVELLING: f"in transit until week {until_week}",
        Job.QUEUED: f"queued for the factory, and due back in week {until_week}",
        Job.AT_FACTORY: f"at the factory, and due back in week {until_week}",
    }[job]
