from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0002_cache_table"),
    ]

    operations = [
        migrations.AddField(
            model_name="battle",
            name="added_to_salvage",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="fielding",
            name="is_killed_in_cockpit",
            field=models.BooleanField(default=False),
        ),
    ]
