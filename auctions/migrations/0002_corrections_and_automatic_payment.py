from django.db import migrations, models

ACTIONS = [
    "bid",
    "pass",
    "pay",
    "refuse",
    "run",
    "passed over",
    "default",
    "treasury",
    "cost",
    "correction",
    "withdraw",
    "void",
]


class Migration(migrations.Migration):
    dependencies = [("auctions", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="is_automatic",
            field=models.BooleanField(
                default=False, verbose_name="made by standing orders, the clock or the rules"
            ),
        ),
        migrations.AddField(
            model_name="entry", name="replaced_cost", field=models.PositiveBigIntegerField(null=True)
        ),
        migrations.AlterField(
            model_name="entry",
            name="action",
            field=models.CharField(
                choices=[(action, action.capitalize()) for action in ACTIONS], max_length=20
            ),
        ),
        # Whoever has already left a maximum was told that they would be asked before paying.
        migrations.AddField(
            model_name="standingorders", name="pays_for_maximums", field=models.BooleanField(default=False)
        ),
        migrations.AlterField(
            model_name="standingorders", name="pays_for_maximums", field=models.BooleanField(default=True)
        ),
    ]
