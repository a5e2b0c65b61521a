import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0010_battle_value"),
    ]

    operations = [
        migrations.AddField(
            model_name="combatant",
            name="munitions_payment",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="campaign.ledgerentry",
            ),
        ),
        migrations.AddField(
            model_name="fielding",
            name="munition_changes",
            field=models.JSONField(default=list),
        ),
    ]
