import hashlib
import json

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import campaign.models.constructions

BATCH = 500


def share_constructions(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    designs = apps.get_model("campaign", "Design").objects.using(database)
    constructions = apps.get_model("campaign", "Construction").objects.using(database)
    ids: dict[str, int] = {}
    last = 0
    while batch := list(
        designs.filter(pk__gt=last).order_by("pk").values("pk", "fingerprint", "weapons", "spec")[:BATCH]
    ):
        for values in batch:
            last = values.pop("pk")
            text = json.dumps(values, sort_keys=True)
            seal = hashlib.sha256(text.encode()).hexdigest()
            if seal not in ids:
                ids[seal] = constructions.create(seal=seal, **json.loads(text)).pk
            designs.filter(pk=last).update(construction=ids[seal])
    schema_editor.connection.check_constraints()  # PostgreSQL alters no table that has checks pending.


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0021_receipt_age"),
    ]

    operations = [
        migrations.CreateModel(
            name="Construction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seal", models.CharField(max_length=64, unique=True)),
                ("fingerprint", models.CharField(db_index=True, max_length=64)),
                ("weapons", models.JSONField()),
                ("spec", models.JSONField()),
            ],
        ),
        migrations.RemoveIndex(model_name="design", name="campaign_de_campaig_cacc4b_idx"),
        migrations.RemoveIndex(model_name="design", name="campaign_de_campaig_99aea5_idx"),
        migrations.RemoveIndex(model_name="design", name="library_figures"),
        migrations.AddField(
            model_name="design",
            name="construction",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="designs",
                to="campaign.construction",
            ),
        ),
        migrations.RunPython(share_constructions),
        migrations.RemoveField(model_name="design", name="spec"),
        migrations.RemoveField(model_name="design", name="fingerprint"),
        migrations.RemoveField(model_name="design", name="weapons"),
        migrations.AlterField(
            model_name="design",
            name="construction",
            field=models.ForeignKey(
                editable=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="designs",
                to="campaign.construction",
            ),
        ),
        migrations.AlterField(
            model_name="design",
            name="built_for",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="campaign.army",
            ),
        ),
        migrations.AlterField(
            model_name="design",
            name="faction",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="designs",
                to="campaign.faction",
            ),
        ),
        migrations.AddField(
            model_name="design", name="spec", field=campaign.models.constructions.SharedJSONField()
        ),
        migrations.AddField(
            model_name="design",
            name="fingerprint",
            field=campaign.models.constructions.SharedCharField(max_length=64),
        ),
        migrations.AddField(
            model_name="design", name="weapons", field=campaign.models.constructions.SharedJSONField()
        ),
        migrations.AddIndex(
            model_name="design",
            index=models.Index(fields=["campaign", "built_for", "kind", "role"], name="library_by_kind"),
        ),
        migrations.AddIndex(
            model_name="design",
            index=models.Index(
                condition=models.Q(("faction__isnull", False)), fields=["faction"], name="design_faction"
            ),
        ),
        migrations.AddIndex(
            model_name="design",
            index=models.Index(
                condition=models.Q(("built_for__isnull", False)),
                fields=["built_for"],
                name="design_built_for",
            ),
        ),
        migrations.AddField(
            model_name="designimport", name="designs_to_copy", field=models.JSONField(default=list)
        ),
        migrations.AddField(
            model_name="campaign",
            name="stage",
            field=models.CharField(
                choices=[("loading", "Loading"), ("live", "Live"), ("deleted", "Deleted")],
                default="live",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="goes_with",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaign.campaign",
            ),
        ),
    ]
