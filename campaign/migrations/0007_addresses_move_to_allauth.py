"""Each account's address, confirmed or not, becomes one of allauth's `EmailAddress` rows."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def move_addresses(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    EmailAddress = apps.get_model("account", "EmailAddress")
    # No page showed or removed these, so none may become a way to reset a password.
    EmailAddress.objects.using(database).delete()
    # `User.email` keeps its capitals, because the links that were mailed to it are signed with them.
    EmailAddress.objects.using(database).bulk_create(
        EmailAddress(
            user=user,
            email=user.email.lower(),
            verified=user.email_is_confirmed,
            primary=user.email_is_confirmed,
        )
        for user in apps.get_model("campaign", "User").objects.using(database).exclude(email="")
    )


def move_addresses_back(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    users = apps.get_model("campaign", "User").objects.using(schema_editor.connection.alias)
    users.filter(emailaddress__verified=True).update(email_is_confirmed=True)


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0006_invitation_limits"),
        ("account", "0009_emailaddress_unique_primary_email"),
    ]
    operations = [
        # Two accounts may share an address. allauth made this index before ACCOUNT_UNIQUE_EMAIL said so.
        migrations.RunSQL("DROP INDEX IF EXISTS unique_verified_email", migrations.RunSQL.noop),
        migrations.RunPython(move_addresses, move_addresses_back),
        migrations.RemoveField("user", "email_is_confirmed"),
    ]
