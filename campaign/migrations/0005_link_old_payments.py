from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from campaign.upgrades import link_payments


def link_in_every_campaign(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    campaigns = apps.get_model("campaign", "Campaign").objects.using(database)
    for campaign_id in campaigns.values_list("pk", flat=True):
        link_payments(apps, campaign_id, using=database)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0004_retirement_and_payment_links")]

    operations = [migrations.RunPython(link_in_every_campaign, migrations.RunPython.noop)]
