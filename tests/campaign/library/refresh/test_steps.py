"""When a refresh runs, and that it can be interrupted, repeated and shared."""

import io
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from campaign.core import due_work
from campaign.core.task_queues import TaskQueue
from campaign.gm.services import archive
from campaign.library.services import library
from campaign.library.services.refresh import designs, steps
from campaign.models import Design, DueWork, Refresh, Stock
from campaign.rules.presets import Preset
from campaign.tasks import tick
from campaign.transfer import file_format
from campaign.transfer.services import campaign_file
from tests.support.campaigns.contents import contents
from tests.support.campaigns.game import Game, account, fresh
from tests.support.campaigns.lived_in import lived_in
from tests.support.campaigns.upgrades import (
    LANCE,
    LANCE_ROW,
    appraise,
    design_with,
    part_in,
    run_refreshes,
)
from tests.support.stored import STORED


@pytest.fixture
def five(game, monkeypatch):
    """Five unpriced designs, taken two at a time, and a spare for them."""
    monkeypatch.setattr(designs, "BATCH", 2)
    stored = [design_with(game, *[LANCE] * 3, model=model) for model in "ABCDE"]
    game.stock(part_in(stored[0]))
    return stored


def priced(campaign_id):
    return Design.objects.filter(campaign=campaign_id).exclude(cost=None).count()


def after_each_reading(monkeypatch, interference):
    """Calls it between a step's reading and its lock, with the number of the reading."""
    read, readings = designs.next_batch, []

    def next_batch(*arguments):
        batch = read(*arguments)
        readings.append(batch)
        interference(len(readings))
        return batch

    monkeypatch.setattr(designs, "next_batch", next_batch)


def test_a_new_campaign_needs_none(game):
    steps.schedule_outdated()
    assert not DueWork.objects.exists()


@pytest.mark.parametrize("preset", Preset)
def test_when_nothing_changes_nothing_is_logged(db, upgrade, preset):
    campaign = lived_in(account("gm"), preset)
    DueWork.objects.all().delete()
    before, stamp = contents(campaign.pk), Refresh.objects.get().version
    upgrade(LANCE_ROW)
    assert Refresh.objects.get(is_finished=True).version != stamp
    assert contents(campaign.pk) == before


def test_a_kept_page_follows_each_step(game, five, upgrade, monkeypatch):
    unit, gm, pages = game.unit(design=five[0]), game.visitor(game.gm), []
    after_each_reading(monkeypatch, lambda _: pages.append(gm.read("campaign:unit", unit)))
    upgrade(LANCE_ROW)
    assert pages[0] != pages[1] == pages[-1] == gm.read("campaign:unit", unit)


def test_running_it_again_changes_nothing(game, five, upgrade):
    appraise(game, price=20_000, slots=1)
    game.unit(design=fresh(five[0]))
    upgrade(LANCE_ROW)
    before = contents(game.pk)
    upgrade()
    assert contents(game.pk) == before


def test_it_goes_on_from_where_it_was_interrupted(game, five, upgrade, monkeypatch):
    def power_cut(reading):
        if reading == 2:
            raise OSError("The power went.")

    after_each_reading(monkeypatch, power_cut)
    upgrade.install(LANCE_ROW)
    tick(TaskQueue.IMPORTS)
    assert (priced(game.pk), DueWork.objects.get().failures) == (2, 1)
    with time_machine.travel(timezone.now() + due_work.LEASE + timedelta(seconds=1)):
        run_refreshes()
    assert (priced(game.pk), game.stores()) == (5, {"Squall Lance": 1})
    told = [line for line in game.log() if "equipment list" in line]
    assert (len(told), told[-1].rpartition(": ")[2]) == (2, "5 designs got a price.")


def test_a_second_runner_does_nothing_twice(game, five, upgrade, monkeypatch):
    after_each_reading(monkeypatch, lambda reading: reading == 2 and steps.run(DueWork.objects.get()))
    upgrade(LANCE_ROW)
    assert [line.rpartition(": ")[2] for line in game.log() if "library" in line] == [
        "5 designs got a price."
    ]


def test_a_cost_that_the_gm_states_in_the_middle_of_a_step_stays(game, five, upgrade, monkeypatch):
    def state_a_cost(reading):
        if reading == 1:
            game.by_gm(library.set_terms, design=five[0], stated_cost=7)

    after_each_reading(monkeypatch, state_a_cost)
    upgrade(LANCE_ROW)
    assert (fresh(five[0]).cost, fresh(five[0]).unlisted, priced(game.pk)) == (7, [], 5)


def test_a_design_that_is_removed_in_the_middle_of_a_step_stays_removed(game, five, upgrade, monkeypatch):
    after_each_reading(monkeypatch, lambda n: n == 1 and game.by_gm(library.remove, design=five[0]))
    upgrade(LANCE_ROW)
    assert (Design.objects.count(), priced(game.pk)) == (4, 4)


def test_campaigns_take_turns(game, five, upgrade):
    other = Game(Preset.BATTLETECH)
    for model in "ABC":
        design_with(other, *[LANCE] * 3, model=model)
    upgrade.install(LANCE_ROW)
    tick(TaskQueue.IMPORTS)
    assert (priced(game.pk), priced(other.pk)) == (2, 2)
    run_refreshes()
    assert (priced(game.pk), priced(other.pk)) == (5, 3)


def test_units_count_towards_the_size_of_a_step(game, five):
    game.unit(design=five[0])
    assert [each.old for each in designs.next_batch(Refresh.objects.get(), {})] == five[:1]


def test_an_archived_campaign_waits_until_it_is_brought_back(game, five, upgrade):
    game.by_gm(archive.archive)
    before = contents(game.pk)
    upgrade(LANCE_ROW)
    assert contents(game.pk) == before
    game.visitor(game.gm).post("campaign:bring_back")
    run_refreshes()
    assert (priced(game.pk), game.stores()) == (5, {"Squall Lance": 1})


def loaded(content):
    campaign = campaign_file.load(io.BytesIO(content), founder=account("host"), key="loaded")
    return campaign.pk


def test_a_file_from_before_the_upgrade_is_refreshed_when_it_is_loaded(game, five, upgrade):
    content = game.download()
    upgrade(LANCE_ROW)
    copy = loaded(content)
    run_refreshes()
    assert (priced(copy), Stock.objects.get(campaign=copy).key) == (5, LANCE_ROW.key)


def test_so_is_one_from_the_middle_of_a_refresh(game, five, upgrade, monkeypatch):
    appraise(game, price=20_000, slots=1)
    game.stock(part_in(five[0]), 5)
    saved = []
    after_each_reading(monkeypatch, lambda n: n == 2 and saved.append(game.download()))
    upgrade(LANCE_ROW)
    copy = loaded(saved[0])
    run_refreshes()
    for table in ("campaign.design", "campaign.stock", "campaign.itemprice"):
        assert contents(copy)[table] == contents(game.pk)[table]


@pytest.mark.parametrize("path", sorted(STORED.glob("*/*.stormcrow")), ids=lambda path: path.stem)
def test_a_stored_campaign_file_is_left_as_it_is(db, path):
    campaign_id = loaded(path.read_bytes())
    held = {record.table: record.values.keys() for record in file_format.read(io.BytesIO(path.read_bytes()))}

    def as_released():
        """A refresh is meant to fill in the columns that came later."""
        return {
            table: [{name: row[name] for name in row.keys() & held.get(table, ())} for row in rows]
            for table, rows in contents(campaign_id).items()
        }

    before = as_released()
    run_refreshes()
    assert (Refresh.objects.get().is_finished, as_released()) == (True, before)


def test_a_loaded_campaign_and_one_that_is_brought_back_wait_for_no_routine_tick(game, upgrade):
    def is_due(campaign):
        return DueWork.objects.filter(campaign=campaign, kind=Refresh.DUE_KIND).exists()

    assert is_due(campaign_file.load(io.BytesIO(game.download()), founder=account("host"), key="moved"))
    game.by_gm(archive.archive)
    upgrade.install(LANCE_ROW)
    game.by_gm(archive.bring_back)
    assert is_due(game.campaign)
