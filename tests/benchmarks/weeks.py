"""500 campaigns fall due at once, on the processes of docker-compose.yml, while turns run out in another."""

import io
import itertools
import secrets
import time

from django.db import connection
from django.db.models import Max
from django.utils import timezone

from campaign.models import Campaign, DueWork, Event
from campaign.rules.topics import Topic
from campaign.transfer.services import campaign_file, download
from tests.benchmarks.figures import Figure
from tests.support.campaigns.veteran import veteran
from tests.support.servers.compose import compose_up
from tests.support.servers.processes import eventually
from tests.support.servers.scenes import end_the_turn, set_scene, standing

CAMPAIGNS = 500


def measure(folder):
    with compose_up(folder, fsync=True) as stack, stack.stormcrow.console() as call:
        call(_make_campaigns)
        seconds, lateness = call(_advance_them_all)
    yield Figure(f"{CAMPAIGNS} week advances, 2 workers, fsync on", seconds, "s", 30)
    yield Figure(f"The latest of {len(lateness)} turn deadlines meanwhile", max(lateness), "s", 2)


def _make_campaigns():
    """Copies of one with 8 armies of 10 units, and deliveries and arrivals due."""
    original = veteran(army_count=8, units_each=10, week_count=2)
    content = download.file_for(original.gm.memberships.get())
    for _ in range(CAMPAIGNS - 1):
        campaign_file.load(io.BytesIO(content), founder=original.gm, key=secrets.token_hex())
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")  # As autovacuum would have done, had they not all come in minutes.


def _advance_them_all():
    weeks, bidding = dict(Campaign.objects.values_list("pk", "week")), [set_scene().pk for _ in range(10)]
    began, lateness = timezone.now(), []
    DueWork.objects.bulk_create(
        DueWork(campaign_id=pk, kind=Campaign.DUE_KIND, subject=week, due_at=began)
        for pk, week in weeks.items()
    )
    for pk in itertools.cycle(bidding):
        if not DueWork.objects.filter(kind=Campaign.DUE_KIND).exists():
            break
        deadline = timezone.now()
        end_the_turn(pk)
        eventually(lambda pk=pk: not DueWork.objects.filter(campaign=pk, due_at__lte=timezone.now()).exists())
        lateness.append((Event.objects.filter(campaign=pk).latest("number").at - deadline).total_seconds())
        time.sleep(1.3)
    assert all(campaign.week == weeks[campaign.pk] + 1 for campaign in Campaign.objects.filter(pk__in=weeks))
    assert sum(standing(pk).timeouts for pk in bidding) == len(lateness)
    finished = Event.objects.filter(topic=Topic.NEW_WEEK).aggregate(last=Max("at"))["last"]
    return (finished - began).total_seconds(), lateness
