#!/usr/bin/env python
"""The `stormcrow` command, for a checkout."""

from campaign.config.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
