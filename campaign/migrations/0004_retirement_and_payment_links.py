import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0003_cockpit_deaths_and_added_salvage"),
    ]

    operations = [
        migrations.AddField(
            model_name="army",
            name="retired_week",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="engagement",
            name="payment",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="campaign.ledgerentry",
            ),
        ),
        migrations.AddField(
            model_name="faction",
            name="retired_week",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="pilot",
            name="retired_week",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="site",
            name="retired_week",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="trade",
            name="payers_entry",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="campaign.ledgerentry",
            ),
        ),
    ]
