from campaign.config.celery import app
from campaign.lanes import Lane
from campaign.services import scheduling


@app.task(name="campaign.tick")
def tick(lane: str | None = None) -> None:
    """Send one task for each piece of due work, in one lane or in all."""
    for each in [Lane(lane)] if lane else Lane:
        for due_id in scheduling.claim(each):
            carry_out.apply_async((due_id,), queue=each.value)


@app.task(name="campaign.carry_out")
def carry_out(due_id: int) -> None:
    scheduling.carry_out(due_id)
