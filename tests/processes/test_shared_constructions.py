"""Designs that were stored whole come to share their constructions, on either engine."""

from contextlib import nullcontext

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaign.models import Construction, Design
from tests.support.servers import postgresql
from tests.support.servers.installation import Installation

EARLIER = ("campaign", "0007_addresses_move_to_allauth")
SPECS = [{"name": "Mule", "tons": 5}, {"tons": 5, "name": "Mule"}, {"name": "Mule", "tons": 6}]


def store_the_old_way():
    apps = MigrationExecutor(connection).migrate([EARLIER]).apps
    for number, spec in enumerate(SPECS):
        campaign = apps.get_model("campaign", "Campaign").objects.create(
            creation_key=number,
            starting_funds=0,
            bid_step=1,
            freight_per_ton=0,
            training_price=0,
            sells_equipment=True,
        )
        apps.get_model("campaign", "Design").objects.create(
            campaign=campaign, kind="plain", spec=spec, fingerprint="print"
        )


def what_is_stored():
    return Construction.objects.count(), list(
        Design.objects.order_by("pk").values_list("spec", "fingerprint")
    )


@pytest.mark.parametrize("engine", ["SQLite", "PostgreSQL"])
def test_twins_in_two_campaigns_are_stored_once_after_the_migration(tmp_path, engine):
    programs = postgresql.find_programs()
    if engine == "PostgreSQL" and not programs:
        pytest.skip("PostgreSQL is not installed.")
    with postgresql.throwaway_server(programs) if engine == "PostgreSQL" else nullcontext("") as url:
        stormcrow = Installation(tmp_path, DATABASE_URL=url)
        with stormcrow.console() as call:
            call(store_the_old_way)
            stormcrow.output("migrate")
            assert call(what_is_stored) == (2, [(spec, "print") for spec in SPECS])
