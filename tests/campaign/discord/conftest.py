from datetime import UTC, datetime, timedelta

import pytest

from campaign.core import due_work
from campaign.core.task_queues import TaskQueue
from campaign.models import DueWork
from tests.support.campaigns.auction import KRAITS, ROMMEL, Room, price
from tests.support.servers.discord_application import with_an_application


@pytest.fixture
def later(time_machine, db):
    """`later(seconds=10)` moves a stopped clock on, and does the work that is then due."""
    time_machine.move_to(datetime(2031, 3, 3, 12, tzinfo=UTC), tick=False)

    def move_on(**span):
        time_machine.shift(timedelta(**span))
        while due := due_work.claim(TaskQueue.TURNS) + due_work.claim(TaskQueue.NOTICES):
            for due_id in due:
                due_work.carry_out(due_id)
        assert not DueWork.objects.filter(failures__gt=0).exists()

    return move_on


@pytest.fixture(autouse=True)
def discord(later):
    """Five seconds pass after each interaction."""
    with with_an_application() as stand_in:
        stand_in.settle = lambda sent: later(seconds=5)
        yield stand_in


@pytest.fixture
def room(marines, discord, loaded_dice, later):
    """An auction in a linked channel. The Ravens are to bid on a Rommel, which normally costs 10."""
    discord.person(marines.gm).links()
    price(marines, Rommel=10)
    opened = Room.open(marines, loaded_dice, ROMMEL, KRAITS)
    later(seconds=5)
    return opened


@pytest.fixture
def alice(discord, room):
    return discord.person(room.game.alice)


@pytest.fixture
def bob(discord, room):
    return discord.person(room.game.bob)


@pytest.fixture
def gm(discord, room):
    return discord.person(room.game.gm)
