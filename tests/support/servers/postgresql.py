"""`python -m tests.support.servers.postgresql [pytest options]` runs the suite on a throwaway PostgreSQL."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support import SKIPS_FAIL
from tests.support.servers.processes import free_port


def find_programs():
    on_path = shutil.which("initdb")
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return next((Path(path).resolve().parent for path in [on_path, *reversed(debian)] if path), None)


class Server:
    """A PostgreSQL on a free loopback port. With no password, it trusts everyone."""

    def __init__(self, programs, folder, *, user="stormcrow", password=None, fsync=False):
        self.programs, self.folder, self.port = programs, folder, free_port()
        self.fsync = "on" if fsync else "off"
        self.owner = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # Never root.
        if self.owner:
            shutil.chown(folder, self.owner)
        access = ["-A", "trust"]
        if password:
            Path(folder, "password").write_text(password)
            access = ["-A", "scram-sha-256", "--pwfile", "password"]
        self._run("initdb", "-U", user, *access, "-E", "UTF8", "--no-locale", "--no-sync")

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c fsync={self.fsync}"
        self._run("pg_ctl", "-w", "-l", f"{self.folder}/log", "-o", options, "start")

    def crash(self):
        """With no checkpoint and no goodbye, so that the next start must recover."""
        self._run("pg_ctl", "-m", "immediate", "stop")

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", f"{self.folder}/data", *arguments]
        subprocess.run(command, user=self.owner, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def running(programs, **options):
    with tempfile.TemporaryDirectory(prefix="stormcrow-postgresql-") as folder:
        server = Server(programs, folder, **options)
        server.start()
        try:
            yield server
        finally:
            server.crash()


@contextmanager
def throwaway_server(programs):
    """Yields its DATABASE_URL."""
    with running(programs) as server:
        yield f"postgres://stormcrow@127.0.0.1:{server.port}/postgres"


def main():
    programs = find_programs()
    if programs is None:
        print("SKIPPED the PostgreSQL pass: PostgreSQL's `initdb` is not installed.")
        return int(SKIPS_FAIL)
    with throwaway_server(programs) as url:
        return subprocess.call(
            [sys.executable, "-m", "pytest", *sys.argv[1:]], env=os.environ | {"DATABASE_URL": url}
        )


if __name__ == "__main__":
    sys.exit(main())
