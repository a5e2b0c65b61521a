import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from campaign.migrations._operations import CreateModels


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaign", "0001_initial"),
    ]

    operations = [
        CreateModels(
            [
                migrations.CreateModel(
                    name="Draft",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        (
                            "campaign",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="campaign.campaign",
                            ),
                        ),
                        (
                            "army",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="drafts",
                                to="campaign.army",
                            ),
                        ),
                        (
                            "unit",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="drafts",
                                to="campaign.unit",
                            ),
                        ),
                        (
                            "base",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.design",
                            ),
                        ),
                        (
                            "kind",
                            models.CharField(
                                choices=[("mech", "’Mech"), ("plain", "Plain design")], max_length=10
                            ),
                        ),
                        ("spec", models.JSONField()),
                        ("earlier_specs", models.JSONField(default=list)),
                        ("name", models.TextField()),
                        ("revision", models.PositiveIntegerField(default=1)),
                        (
                            "ruled_class",
                            models.CharField(
                                blank=True,
                                choices=[
                                    ("A", "A"),
                                    ("B", "B"),
                                    ("C", "C"),
                                    ("D", "D"),
                                    ("E", "E"),
                                    ("F", "F"),
                                ],
                                max_length=1,
                            ),
                        ),
                        ("ruling_reason", models.CharField(blank=True, max_length=200)),
                    ],
                    options={
                        "ordering": ["-pk"],
                    },
                ),
                migrations.CreateModel(
                    name="GameKinks",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        (
                            "campaign",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="campaign.campaign",
                            ),
                        ),
                        (
                            "fielding",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="kinks",
                                to="campaign.fielding",
                            ),
                        ),
                        (
                            "roll",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.roll",
                            ),
                        ),
                        ("is_counted", models.BooleanField(default=False)),
                        (
                            "piloting_rolls",
                            models.ManyToManyField(
                                related_name="+", through="workshop.PilotingRoll", to="campaign.roll"
                            ),
                        ),
                    ],
                    options={
                        "verbose_name_plural": "game kinks",
                        "ordering": ["pk"],
                    },
                ),
                migrations.CreateModel(
                    name="Order",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        (
                            "campaign",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="campaign.campaign",
                            ),
                        ),
                        (
                            "army",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="orders",
                                to="campaign.army",
                            ),
                        ),
                        (
                            "kind",
                            models.CharField(
                                choices=[
                                    ("outreach refit", "Refit at Outreach"),
                                    ("field refit", "Field refit"),
                                    ("factory refit", "Factory refit"),
                                    ("fabrication", "Fabrication"),
                                ],
                                max_length=20,
                            ),
                        ),
                        (
                            "status",
                            models.CharField(
                                choices=[
                                    ("waiting", "Waiting"),
                                    ("on the bench", "On the bench"),
                                    ("delivered", "Delivered"),
                                    ("cancelled", "Cancelled"),
                                ],
                                default="waiting",
                                max_length=20,
                            ),
                        ),
                        (
                            "site",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.site",
                            ),
                        ),
                        (
                            "unit",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="orders",
                                to="campaign.unit",
                            ),
                        ),
                        (
                            "design",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="orders",
                                to="campaign.design",
                            ),
                        ),
                        ("subject", models.TextField()),
                        ("count", models.PositiveSmallIntegerField(default=1)),
                        (
                            "refit_class",
                            models.CharField(
                                blank=True,
                                choices=[
                                    ("A", "A"),
                                    ("B", "B"),
                                    ("C", "C"),
                                    ("D", "D"),
                                    ("E", "E"),
                                    ("F", "F"),
                                ],
                                max_length=1,
                            ),
                        ),
                        ("is_proven", models.BooleanField(default=False)),
                        ("changes", models.JSONField(default=list)),
                        ("lines", models.JSONField()),
                        ("total", models.PositiveBigIntegerField()),
                        (
                            "payment",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.ledgerentry",
                            ),
                        ),
                        ("parts", models.JSONField(default=list)),
                        (
                            "roll",
                            models.OneToOneField(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.roll",
                            ),
                        ),
                        ("outcome", models.TextField(blank=True)),
                        ("place", models.PositiveIntegerField()),
                        ("weeks", models.PositiveSmallIntegerField()),
                        ("filed_week", models.PositiveIntegerField()),
                        ("started_week", models.PositiveIntegerField(null=True)),
                        ("due_week", models.PositiveIntegerField(null=True)),
                    ],
                    options={
                        "ordering": ["place"],
                        "constraints": [
                            models.UniqueConstraint(
                                condition=models.Q(("status__in", ["waiting", "on the bench"])),
                                fields=("unit",),
                                name="one_open_order_per_unit",
                            ),
                            models.CheckConstraint(
                                condition=models.Q(
                                    models.Q(("kind", "fabrication"), ("unit", None)),
                                    models.Q(
                                        models.Q(("kind", "fabrication"), _negated=True),
                                        ("unit__isnull", False),
                                    ),
                                    _connector="OR",
                                ),
                                name="only_fabrication_has_no_unit",
                            ),
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="PilotingRoll",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        (
                            "campaign",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="campaign.campaign",
                            ),
                        ),
                        (
                            "game",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="workshop.gamekinks",
                            ),
                        ),
                        (
                            "roll",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.roll",
                            ),
                        ),
                    ],
                    options={
                        "abstract": False,
                    },
                ),
                migrations.CreateModel(
                    name="Quirk",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        (
                            "campaign",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="campaign.campaign",
                            ),
                        ),
                        (
                            "unit",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="quirks",
                                to="campaign.unit",
                            ),
                        ),
                        ("construction", models.CharField(blank=True, max_length=64)),
                        ("delivered_week", models.PositiveIntegerField()),
                        ("last_try_week", models.PositiveIntegerField(null=True)),
                        ("games", models.PositiveSmallIntegerField(default=0)),
                        ("is_worked_out", models.BooleanField(default=False)),
                    ],
                    options={
                        "constraints": [
                            models.UniqueConstraint(
                                condition=models.Q(("is_worked_out", False)),
                                fields=("unit",),
                                name="one_quirk_at_a_time",
                            )
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="RepairOrder",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        (
                            "campaign",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="campaign.campaign",
                            ),
                        ),
                        ("week", models.PositiveIntegerField()),
                        ("at", models.DateTimeField()),
                        (
                            "army",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="repair_orders",
                                to="campaign.army",
                            ),
                        ),
                        (
                            "author",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.PROTECT,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        ("summary", models.TextField()),
                        ("lines", models.JSONField()),
                        ("total", models.PositiveBigIntegerField()),
                    ],
                    options={
                        "ordering": ["-pk"],
                    },
                ),
                migrations.CreateModel(
                    name="RepairStep",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        (
                            "campaign",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="campaign.campaign",
                            ),
                        ),
                        (
                            "order",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="steps",
                                to="workshop.repairorder",
                            ),
                        ),
                        (
                            "unit",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.unit",
                            ),
                        ),
                        ("rule", models.CharField(max_length=4)),
                        ("text", models.TextField()),
                        ("note", models.TextField(blank=True)),
                        (
                            "roll",
                            models.OneToOneField(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.roll",
                            ),
                        ),
                        ("remedy", models.CharField(blank=True, max_length=30)),
                    ],
                    options={
                        "ordering": ["pk"],
                    },
                ),
            ]
        )
    ]
