"""`python -m tests.support.servers.at_any_time MOMENT serve`

Each line of input sets the clock, and is echoed.
"""

import sys
import threading
from datetime import datetime

import time_machine

from campaign.config.cli import main


def follow(traveller):
    for line in sys.stdin:
        traveller.move_to(datetime.fromisoformat(line.strip()))
        sys.stdout.write(line)
        sys.stdout.flush()


if __name__ == "__main__":
    with time_machine.travel(datetime.fromisoformat(sys.argv.pop(1))) as traveller:
        threading.Thread(target=follow, args=[traveller], daemon=True).start()
        sys.exit(main())
