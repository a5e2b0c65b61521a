"""What `stormcrow serve` costs with nobody there, and whether it still meets a deadline."""

import time

from django.utils import timezone

from campaign.models import Event
from tests.benchmarks.figures import Figure, cpu_ms
from tests.support.servers.installation import Installation
from tests.support.servers.processes import eventually
from tests.support.servers.scenes import end_the_turn, set_scene, standing

CAMPAIGNS, SECONDS = 10, 60


def measure(folder):
    stormcrow = Installation(folder)
    with stormcrow.serving(), stormcrow.console() as call:
        campaigns = [call(set_scene).pk for _ in range(CAMPAIGNS)]  # Each has a turn's clock running.
        before = cpu_ms(stormcrow.server)
        time.sleep(SECONDS)
        share = (cpu_ms(stormcrow.server) - before) / (SECONDS * 1000)
        yield Figure("The server with nobody there, of one core", share * 100, "%", 0.5)
        lateness = max(call(_lateness_of_a_deadline, pk) for pk in campaigns)
        yield Figure(f"The latest of {CAMPAIGNS} deadlines set by another process", lateness, "s", 2)


def _lateness_of_a_deadline(pk):
    deadline = timezone.now()
    end_the_turn(pk)
    eventually(lambda: standing(pk).timeouts)
    return (Event.objects.filter(campaign=pk).latest("number").at - deadline).total_seconds()
