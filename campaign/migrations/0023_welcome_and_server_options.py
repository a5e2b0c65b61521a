"""A server that is already in use stays private until its owner offers samples to visitors."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_private(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    if apps.get_model("campaign", "User").objects.using(database).exists():
        apps.get_model("campaign", "ServerOptions").objects.using(database).create(offers_samples=False)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0022_shared_constructions_and_stages")]
    operations = [
        migrations.AddField(
            model_name="campaign",
            name="welcome",
            field=models.TextField(
                blank=True,
                help_text="Every home page opens with this. "
                "Say what the campaign is about, and when you play.",
                max_length=5000,
            ),
        ),
        migrations.CreateModel(
            name="ServerOptions",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("offers_samples", models.BooleanField(default=True)),
            ],
            options={"verbose_name_plural": "server options"},
        ),
        migrations.RunPython(keep_private, migrations.RunPython.noop),
    ]
