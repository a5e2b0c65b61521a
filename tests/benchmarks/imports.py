"""From sending MegaMek's designs as zips to the last of them being in the library."""

import time
from functools import partial

from campaign.models import DesignImport
from tests.benchmarks.figures import Figure, cpu_ms, peak_megabytes
from tests.support import SAMPLES
from tests.support.servers.installation import Installation
from tests.support.servers.processes import eventually
from tests.support.servers.remote import Remote
from tests.support.servers.scenes import set_scene

_SECONDS_UNTIL_DONE = {"mtf-new.zip": 15, "blk-new.zip": 25}  # Each from the first upload.


def measure(folder):
    stormcrow = Installation(folder)
    with stormcrow.serving() as site, stormcrow.console() as call:
        scene = call(set_scene)
        gm = Remote(site, scene.sessions["gm"])
        began, cpu_before = time.monotonic(), cpu_ms(stormcrow.server)
        for zips, (name, seconds) in enumerate(_SECONDS_UNTIL_DONE.items(), start=1):
            form = gm.open(scene.urls["upload"]).upload_form
            gm.submit(form, files={"uploads": (name, (SAMPLES / name).read_bytes())})
            count = eventually(partial(call, _files_read_when_finished, zips))
            yield Figure(f"Importing {count:,} designs", time.monotonic() - began, "s", seconds)
        yield Figure("The server's CPU meanwhile", (cpu_ms(stormcrow.server) - cpu_before) / 1000, "s")
        yield Figure("The process meanwhile, at its peak", peak_megabytes(stormcrow.server), "MB", 300)


def _files_read_when_finished(zips):
    counts = DesignImport.objects.filter(is_finished=True).values_list("read", flat=True)
    return sum(counts) if len(counts) == zips else None
