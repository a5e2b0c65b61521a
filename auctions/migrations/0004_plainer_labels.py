import datetime

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("auctions", "0003_reserve"),
    ]

    operations = [
        migrations.AlterField(
            model_name="auction",
            name="quiet_from",
            field=models.TimeField(
                blank=True,
                help_text="The auction clock pauses during these hours, such as overnight. Times are in the campaign’s time zone. Leave empty for no quiet hours.",
                null=True,
                verbose_name="quiet hours from",
            ),
        ),
        migrations.AlterField(
            model_name="auction",
            name="turn_limit",
            field=models.DurationField(
                blank=True,
                choices=[
                    (None, "No limit"),
                    (datetime.timedelta(seconds=30), "30 seconds"),
                    (datetime.timedelta(seconds=60), "1 minute"),
                    (datetime.timedelta(seconds=120), "2 minutes"),
                    (datetime.timedelta(seconds=300), "5 minutes"),
                    (datetime.timedelta(seconds=900), "15 minutes"),
                    (datetime.timedelta(seconds=1800), "30 minutes"),
                    (datetime.timedelta(seconds=3600), "1 hour"),
                    (datetime.timedelta(seconds=7200), "2 hours"),
                    (datetime.timedelta(seconds=14400), "4 hours"),
                    (datetime.timedelta(seconds=28800), "8 hours"),
                    (datetime.timedelta(seconds=43200), "12 hours"),
                    (datetime.timedelta(days=1), "1 day"),
                    (datetime.timedelta(days=2), "2 days"),
                    (datetime.timedelta(days=3), "3 days"),
                    (datetime.timedelta(days=5), "5 days"),
                    (datetime.timedelta(days=7), "7 days"),
                ],
                help_text="How long a player has for each turn at an auction. When time runs out, a bidder passes automatically and a winner pays automatically.",
                null=True,
            ),
        ),
    ]
