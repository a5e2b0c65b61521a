"""`python -m tests.support.postgresql [pytest options]` runs the suite on a throwaway PostgreSQL."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support import SKIPS_FAIL
from tests.support.processes import free_port


def find_programs():
    on_path = shutil.which("initdb")
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return next((Path(path).resolve().parent for path in [on_path, *reversed(debian)] if path), None)


@contextmanager
def throwaway_server(programs):
    """Yields its DATABASE_URL."""
    owner = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # `initdb` refuses root.
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="stormcrow-postgresql-") as folder:
        if owner:
            shutil.chown(folder, owner)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=owner, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "-U", "stormcrow", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        options = f"-p {port} -h 127.0.0.1 -k {folder} -c fsync=off"
        run("pg_ctl", "-w", "-l", f"{folder}/log", "-o", options, "start")
        try:
            yield f"postgres://stormcrow@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "-m", "immediate", "stop")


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
