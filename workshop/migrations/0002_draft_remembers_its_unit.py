from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("workshop", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="draft",
            name="unit_construction",
            field=models.CharField(blank=True, default="", max_length=64),
        ),
    ]
