from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def let_powerful_links_work_once(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Players' links that were handed out earlier stay as they were, with no limit."""
    powerful = models.Q(as_gm=True) | models.Q(stand_in__isnull=False)
    invitations = apps.get_model("campaign", "Invitation").objects.using(schema_editor.connection.alias)
    invitations.filter(powerful).update(most_uses=1)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0005_link_old_payments")]

    operations = [
        migrations.AddField("invitation", "expires_at", models.DateTimeField(null=True)),
        migrations.AddField("invitation", "most_uses", models.PositiveSmallIntegerField(null=True)),
        migrations.AddField(
            "invitation", "used_by", models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)
        ),
        migrations.RunPython(let_powerful_links_work_once, migrations.RunPython.noop),
    ]
