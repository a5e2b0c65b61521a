import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0020_careers"),
    ]

    operations = [
        migrations.AddField(
            model_name="invitation",
            name="army",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaign.army"
            ),
        ),
    ]
