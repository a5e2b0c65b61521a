import shutil

import pytest

from tests.support.installation import START_A_CAMPAIGN, Installation
from tests.support.processes import background, eventually, free_port, listening


@pytest.fixture
def broker_url(tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("redis-server is not installed.")
    port = free_port()
    with background("redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "", cwd=tmp_path):
        eventually(lambda: listening(port))
        yield f"redis://127.0.0.1:{port}/0"


def test_w1_beat_and_a_worker_advance_the_week_through_redis(tmp_path, broker_url):
    stormcrow = Installation(tmp_path / "data", STORMCROW_BROKER_URL=broker_url)
    stormcrow.run("migrate")
    stormcrow.python(START_A_CAMPAIGN)
    assert stormcrow.week() == 1
    with stormcrow.celery("beat"), stormcrow.celery("worker", "--concurrency", "1"):
        eventually(lambda: stormcrow.week() == 2, seconds=60)
    assert stormcrow.run("audit").returncode == 0
