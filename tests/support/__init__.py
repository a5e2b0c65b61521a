import os

SKIPS_FAIL = bool(os.environ.get("STORMCROW_SKIPS_FAIL"))
