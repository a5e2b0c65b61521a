"""Doing one thing in several threads at once, each on its own database connection."""

from concurrent.futures import ThreadPoolExecutor

from django.db import connection


def at_once(work, times):
    def run(_):
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(times) as pool:
        return list(pool.map(run, range(times)))
