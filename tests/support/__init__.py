import os
from pathlib import Path

SKIPS_FAIL = bool(os.environ.get("STORMCROW_SKIPS_FAIL"))
SAMPLES = Path(
    os.environ.get("STORMCROW_SAMPLES", Path(__file__).resolve().parents[3] / "shared" / "samples")
)
