import os
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def samples():
    """The folder of real MegaMek files. Their licences keep them out of this repository."""
    folder = Path(os.environ.get("STORMCROW_SAMPLES", ROOT.parent / "shared" / "samples"))
    if not folder.is_dir():
        pytest.skip(f"No sample files in {folder}; set STORMCROW_SAMPLES.")
    return folder
