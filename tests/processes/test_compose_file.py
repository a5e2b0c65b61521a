import json
import re

import pytest

from campaign.core.task_queues import TaskQueue
from tests.support.servers.compose import read_compose_file
from tests.support.servers.installation import ROOT


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    read = read_compose_file(tmp_path_factory.mktemp("compose"), "POSTGRES_PASSWORD=x\nSTORMCROW_HTTPS=true")
    assert (read.returncode, read.stderr) == (0, "")
    return json.loads(read.stdout)["services"]


@pytest.fixture(scope="module")
def ours(services):
    return {name: service for name, service in services.items() if "build" in service}


def test_it_will_not_start_without_a_database_password(tmp_path):
    read = read_compose_file(tmp_path, "")
    assert (read.returncode != 0, "POSTGRES_PASSWORD" in read.stderr) == (True, True)


def test_only_the_web_port_is_published_and_only_on_loopback(services):
    ports = [(name, port["host_ip"]) for name, each in services.items() for port in each.get("ports", [])]
    assert ports == [("web", "127.0.0.1")]


def test_every_lane_has_a_worker_to_itself(ours):
    commands = [service["command"] for service in ours.values() if "worker" in service["command"]]
    assert sorted(command[command.index("--queues") + 1] for command in commands) == sorted(TaskQueue)


def test_the_workers_of_an_earlier_compose_file_still_serve_every_queue():
    assert list(TaskQueue) == ["turns", "weeks", "imports", "notices"]


def test_whatever_keeps_running_has_a_health_check_and_is_restarted(services):
    unwatched = [name for name, each in services.items() if "healthcheck" not in each]
    unrestarted = [name for name, each in services.items() if each["restart"] == "no"]
    assert unwatched == unrestarted == ["migrate"]


def test_the_app_waits_for_the_migration_and_shares_its_folder_and_settings(ours):
    for name, service in ours.items():
        assert [(each["source"], each["target"]) for each in service["volumes"]] == [("data", "/data")]
        assert service["environment"]["STORMCROW_HTTPS"] == "true"
        if name != "migrate":
            assert service["depends_on"]["migrate"]["condition"] == "service_completed_successfully"


def test_the_image_does_not_run_as_root():
    assert re.findall(r"^USER (.+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE) == ["stormcrow"]
