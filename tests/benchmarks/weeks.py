"""500 campaigns fall due at once, on the processes of docker-compose.yml, while turns run out in another."""

import itertools
import time

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Max
from django.utils import timezone

from campaign.models import Campaign, DueWork, Event
from campaign.models.base import InCampaign
from campaign.rules.topics import Topic
from tests.benchmarks.figures import Figure
from tests.support.campaigns.veteran import veteran
from tests.support.servers.compose import compose_up
from tests.support.servers.processes import eventually
from tests.support.servers.scenes import end_the_turn, set_scene, standing

CAMPAIGNS, IDS_EACH = 500, 100_000


def measure(folder):
    with compose_up(folder, fsync=True) as stack, stack.stormcrow.console() as call:
        call(_make_campaigns)
        seconds, lateness = call(_advance_them_all)
    yield Figure(f"{CAMPAIGNS} week advances, 2 workers, fsync on", seconds, "s", 30)
    yield Figure(f"The latest of {len(lateness)} turn deadlines meanwhile", max(lateness), "s", 2)


def _make_campaigns():
    """Copies of one with 8 armies of 10 units, and deliveries and arrivals due."""
    veteran(army_count=8, units_each=10, week_count=2)
    tables = [Campaign, *(model for model in apps.get_models() if issubclass(model, InCampaign))]
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # Checking each key takes minutes.
        for table in tables:
            cursor.execute(_sql_to_copy(table, tables))
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")  # As autovacuum would have done, had they not all come at once.
        cursor.execute("CHECKPOINT")


def _sql_to_copy(table, tables):
    """Loading its file so many times would take minutes. Each copy has a range of ids to itself."""

    def value(field):
        if field.primary_key or field.related_model in tables:
            return f'"{field.column}" + nth * {IDS_EACH}'
        return "md5(nth::text)" if field.name == "creation_key" else f'"{field.column}"'

    name = table._meta.db_table
    # A design's shared fields have no column.
    fields = [field for field in table._meta.concrete_fields if field.db_type(connection)]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    copies = f"{name}, generate_series(1, {CAMPAIGNS - 1}) AS nth"
    return f"INSERT INTO {name} ({columns}) SELECT {', '.join(map(value, fields))} FROM {copies} ORDER BY nth"


def _advance_them_all():
    weeks, bidding = dict(Campaign.objects.values_list("pk", "week")), [set_scene().pk for _ in range(10)]
    assert len(weeks) == CAMPAIGNS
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
