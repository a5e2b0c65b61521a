"""`python -m tests.support.stored` keeps a database and campaign files for later versions to open."""

import gzip
import tempfile
from pathlib import Path

from campaign.transfer.file_format import VERSION
from tests.support.servers.installation import ROOT, Installation

STORED = ROOT / "tests" / "stored"
DATABASE = "database.sqlite3.gz"
ADDRESSES = "addresses.txt"


def main():
    (target := STORED / str(VERSION)).mkdir(parents=True)  # What is stored is never made again.
    with tempfile.TemporaryDirectory() as folder:
        stormcrow = Installation(Path(folder))
        stormcrow.output("migrate")
        with stormcrow.console() as call:
            call(_play, target, Path(folder, "copy"))
        (target / DATABASE).write_bytes(gzip.compress(Path(folder, "copy").read_bytes(), mtime=0))


def _play(target, copy):
    """In the installation's own process, the only one where Django is set up."""
    from django.db import connection

    from auctions.services import quick
    from campaign.transfer.services import download
    from tests.support.campaigns.game import account
    from tests.support.campaigns.lived_in import lived_in
    from tests.support.campaigns.stored_checks import list_addresses

    for preset in ("battletech", "starmarines"):
        member = account("gm").memberships.get(campaign=lived_in(account("gm"), preset))
        (target / f"{preset}.stormcrow").write_bytes(download.file_for(member))
    quick.start(
        host=quick.QuickPlayer("Norx", 40),
        rival=quick.QuickPlayer("Dran", 40),
        on_one_device=False,
        key="stored",
    )
    connection.cursor().execute("VACUUM INTO %s", [str(copy)])
    (target / ADDRESSES).write_text(list_addresses())


if __name__ == "__main__":
    main()
