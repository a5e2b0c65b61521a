"""The services of docker-compose.yml as ordinary processes, with only their addresses and folders changed."""

import json
import os
import shutil
import subprocess
import sysconfig
from contextlib import ExitStack, contextmanager
from graphlib import TopologicalSorter

import psycopg
import pytest

from tests.support.servers import postgresql
from tests.support.servers.installation import ROOT, Installation, plain_environment
from tests.support.servers.processes import background, eventually, free_port

PASSWORD = "s3cret/with@awkward#signs"


def read_compose_file(folder, dotenv=f"POSTGRES_PASSWORD='{PASSWORD}'"):
    """Docker Compose's own reading of it, with this .env file beside it."""
    alone = shutil.which("docker-compose", path=f"{ROOT}/.tools/bin{os.pathsep}{os.environ['PATH']}")
    program = [alone] if alone else ["docker", "compose"]
    if not shutil.which(program[0]) or subprocess.run([*program, "version"], capture_output=True).returncode:
        pytest.skip("Docker Compose is not installed.")
    shutil.copy(ROOT / "docker-compose.yml", folder)
    (folder / ".env").write_text(dotenv)
    command = [*program, "config", "--format", "json"]
    return subprocess.run(command, cwd=folder, env=plain_environment(), capture_output=True, text=True)


class Container:
    def __init__(self, stack, service, number):
        self.service, self.folder = service, stack.folder
        self.pulse = stack.folder.parent / f"pulse-{number}"
        self.changes = stack.changes | {"/tmp/pulse": str(self.pulse)}
        self.environment = plain_environment() | {
            "PATH": f"{sysconfig.get_path('scripts')}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(ROOT),
            "no_proxy": "127.0.0.1",
            **{name: self.local(value) for name, value in service.get("environment", {}).items()},
        }
        self.stack = stack

    def local(self, text):
        for there, here in self.changes.items():
            if there in text:
                return text.replace(there, here)
        return text

    def start(self):
        self.pulse.unlink(missing_ok=True)
        words = map(self.local, self.service["command"])
        self.process = self.stack.cleanup.enter_context(
            background(*words, env=self.environment, cwd=self.folder)
        )

    def kill(self):
        self.process.kill()
        self.process.wait()

    def is_healthy(self):
        assert self.process.poll() is None, f"{self.process.args} has stopped."
        kind, *words = map(self.local, self.service["healthcheck"]["test"])
        check = subprocess.run(words, shell=kind == "CMD-SHELL", env=self.environment, capture_output=True)
        return check.returncode == 0

    def wait_until_ready(self):
        if "healthcheck" in self.service:
            eventually(self.is_healthy)
        else:
            assert self.process.wait() == 0


class Stack:
    def __init__(self, folder, cleanup, fsync):
        programs = postgresql.find_programs()
        if not programs or not shutil.which("redis-server"):
            pytest.skip("PostgreSQL or redis-server is not installed.")
        self.services = json.loads(read_compose_file(folder).stdout)["services"]
        self.folder, self.cleanup, self.containers = folder / "data", cleanup, {}
        self.folder.mkdir()
        self._start_postgresql(programs, self.services["postgres"]["environment"], fsync)
        self.redis_port, web_port = free_port(), free_port()
        self.site = f"http://127.0.0.1:{web_port}"
        self.changes = {
            "postgres:5432": f"127.0.0.1:{self.postgres.port}",
            "redis:6379": f"127.0.0.1:{self.redis_port}",
            "6379": str(self.redis_port),
            "8000": str(web_port),
            "0.0.0.0": "127.0.0.1",
            "/data": str(self.folder),
        }
        self._start_the_rest()
        self.stormcrow = Installation(self.folder, **self.containers["web"][0].environment)

    def _start_postgresql(self, programs, image, fsync):
        """What the official image does with its environment."""
        self.account = {"user": image["POSTGRES_USER"], "password": image["POSTGRES_PASSWORD"]}
        self.postgres = self.cleanup.enter_context(postgresql.running(programs, fsync=fsync, **self.account))
        self.database = image["POSTGRES_DB"]
        with self.connect("postgres", autocommit=True) as server:
            server.execute(f"CREATE DATABASE {self.database}")

    def _start_the_rest(self):
        order = TopologicalSorter({name: each.get("depends_on", ()) for name, each in self.services.items()})
        order.prepare()
        while names := order.get_ready():
            started = [each for name in names if name != "postgres" for each in self._start_replicas(name)]
            for container in started:
                container.wait_until_ready()
            order.done(*names)

    def _start_replicas(self, name):
        return [self.add(name) for _ in range(self.services[name].get("deploy", {}).get("replicas", 1))]

    def add(self, name):
        """One more container of a service."""
        replicas = self.containers.setdefault(name, [])
        replicas.append(Container(self, self.services[name], f"{name}-{len(replicas)}"))
        replicas[-1].start()
        return replicas[-1]

    def connect(self, database=None, **options):
        address = {"host": "127.0.0.1", "port": self.postgres.port, "dbname": database or self.database}
        return psycopg.connect(**address, **self.account, **options)

    def stop(self):
        """Without ceremony, except for the web, which has processes of its own to end."""
        for name in self.containers.keys() - {"web"}:
            for container in self.containers[name]:
                container.kill()


@contextmanager
def compose_up(folder, *, fsync=False):
    with ExitStack() as cleanup:
        stack = Stack(folder, cleanup, fsync)
        cleanup.callback(stack.stop)
        yield stack
