import gc

import pytest
from django.db import connection
from hypothesis import settings

from campaign.core.audit import check_books
from campaign.core.per_version import forget_everything
from campaign.rules import dice
from campaign.rules.presets import Preset
from tests.support import SAMPLES, SKIPS_FAIL
from tests.support.campaigns.game import Game, account
from tests.support.campaigns.lived_in import lived_in
from tests.support.campaigns.snapshot import Snapshot

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    """Add the markers that follow from what a test uses. The Makefile chooses each pass by them."""
    if "samples" in item.fixturenames:
        item.add_marker("samples")
    if any(map(item.get_closest_marker, ("browser", "installs", "samples"))):
        item.add_marker("slow")
        item.add_marker("once")
    if not item.get_closest_marker("django_db") and not {"db", "transactional_db"} & {*item.fixturenames}:
        item.add_marker("once")


def pytest_collection_modifyitems(config, items):
    """Leave out the tests that are for the other database engine."""

    def belongs(item):
        if item.get_closest_marker("postgresql"):
            return connection.vendor == "postgresql"
        return connection.vendor == "sqlite" or not item.get_closest_marker("once")

    config.hook.pytest_deselected(items=[item for item in items if not belongs(item)])
    items[:] = filter(belongs, items)


def pytest_collection_finish():
    """By default Python searches all that is loaded for garbage so often that it takes 8% of a run."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    has_no_samples = item.get_closest_marker("samples") and not SAMPLES.is_dir()
    if report.skipped and SKIPS_FAIL and not has_no_samples:
        report.outcome, report.longrepr = (
            "failed",
            f"Nothing may be skipped in this mode. {report.longrepr[2]}",
        )
    return report


@pytest.fixture(autouse=True)
def _nothing_is_remembered():
    """Many tests begin with the same campaign, at the same version."""
    forget_everything()


@pytest.fixture(scope="session")
def samples():
    """The folder of real MegaMek files. Their licences keep them out of this repository."""
    if not SAMPLES.is_dir():
        pytest.skip(f"No sample files in {SAMPLES}; set STORMCROW_SAMPLES.")
    return SAMPLES


@pytest.fixture(scope="session")
def _new_games(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        return {preset: Snapshot(lambda preset=preset: Game(preset)) for preset in Preset}


@pytest.fixture(scope="session")
def _lived_in_campaigns(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        return {preset: Snapshot(lambda preset=preset: lived_in(account("gm"), preset)) for preset in Preset}


def _balanced(game):
    yield game
    assert check_books(game.campaign).problems == []


@pytest.fixture
def game(db, _new_games):
    """A BattleTech campaign. Whatever the test does, its books must balance afterwards."""
    yield from _balanced(_new_games[Preset.BATTLETECH].restore())


@pytest.fixture
def marines(db, _new_games):
    """A StarMarines campaign: the Ravens are Norx and the Wolves Dran, with 40 build points each."""
    yield from _balanced(_new_games[Preset.STARMARINES].restore())


@pytest.fixture(params=Preset)
def lived_in_campaign(request, db, _lived_in_campaigns):
    """In each preset, a campaign with a row of every kind. Its GM is `account("gm")`."""
    return _lived_in_campaigns[request.param].restore()


@pytest.fixture
def loaded_dice(monkeypatch):
    """`loaded_dice((3, 4), (6,))` fixes the next rolls. After those the seed decides again."""
    coming, fair = [], dice.faces

    def faces(seed, number, *, count, sides=6):
        if not coming:
            return fair(seed, number, count=count, sides=sides)
        assert len(coming[0]) == count, f"Roll {number} is of {count} dice, not {coming[0]}."
        return coming.pop(0)

    monkeypatch.setattr(dice, "faces", faces)
    return lambda *rolls: coming.extend(rolls)
