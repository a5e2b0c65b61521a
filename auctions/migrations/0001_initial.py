import datetime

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
                    name="Auction",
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
                            "turn_limit",
                            models.DurationField(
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
                                help_text="When it runs out, a bidder passes and a winner pays.",
                                null=True,
                            ),
                        ),
                        (
                            "quiet_from",
                            models.TimeField(
                                blank=True,
                                help_text="The clock stands still in these hours, in the campaign’s time zone. Leave empty for none.",
                                null=True,
                                verbose_name="quiet hours from",
                            ),
                        ),
                        (
                            "quiet_until",
                            models.TimeField(blank=True, null=True, verbose_name="quiet hours until"),
                        ),
                        ("name", models.CharField(max_length=120)),
                        (
                            "battle",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="auctions",
                                to="campaign.battle",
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
                        ("week", models.PositiveIntegerField()),
                        ("step", models.PositiveBigIntegerField()),
                        ("lots_one_at_a_time", models.BooleanField()),
                        ("has_guarantee", models.BooleanField()),
                        ("lot_dice", models.JSONField()),
                        (
                            "stage",
                            models.CharField(
                                choices=[
                                    ("call", "Call"),
                                    ("roll-off", "Roll Off"),
                                    ("selling", "Selling"),
                                    ("finished", "Finished"),
                                    ("cancelled", "Cancelled"),
                                ],
                                max_length=20,
                            ),
                        ),
                        ("turn_number", models.PositiveIntegerField(default=1)),
                        ("time_zone", models.CharField(max_length=64)),
                        ("deadline", models.DateTimeField(null=True)),
                        ("is_paused", models.BooleanField(default=False)),
                    ],
                    options={
                        "ordering": ["-pk"],
                    },
                ),
                migrations.CreateModel(
                    name="Bidder",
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
                            "auction",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="bidders",
                                to="auctions.auction",
                            ),
                        ),
                        (
                            "army",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.army",
                            ),
                        ),
                        ("faction", models.CharField(blank=True, max_length=60)),
                        ("enemies", models.JSONField()),
                        ("seat", models.PositiveSmallIntegerField()),
                        (
                            "call",
                            models.CharField(
                                blank=True, choices=[("odd", "Odd"), ("even", "Even")], max_length=10
                            ),
                        ),
                        ("rolls", models.JSONField(default=list)),
                        ("is_awaited", models.BooleanField(default=False)),
                        ("opening_funds", models.BigIntegerField()),
                        ("funds", models.BigIntegerField()),
                    ],
                    options={
                        "ordering": ["seat"],
                        "constraints": [
                            models.UniqueConstraint(fields=("auction", "army"), name="one_seat_per_army")
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Cell",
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
                        ("first_die", models.PositiveSmallIntegerField()),
                        ("second_die", models.PositiveSmallIntegerField()),
                        (
                            "design",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="fixer_cells",
                                to="campaign.design",
                            ),
                        ),
                        ("count", models.PositiveSmallIntegerField()),
                    ],
                    options={
                        "ordering": ["first_die", "second_die"],
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("campaign", "first_die", "second_die"), name="one_cell_of_a_roll"
                            ),
                            models.CheckConstraint(
                                condition=models.Q(
                                    ("first_die__range", (1, 6)), ("second_die__range", (1, 6))
                                ),
                                name="cell_is_on_the_table",
                            ),
                            models.CheckConstraint(
                                condition=models.Q(("count__range", (1, 3))), name="cell_holds_a_lot"
                            ),
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Wreck",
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
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.unit",
                            ),
                        ),
                        ("history", models.TextField()),
                    ],
                    options={
                        "ordering": ["pk"],
                    },
                ),
                migrations.CreateModel(
                    name="Lot",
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
                            "auction",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="lots",
                                to="auctions.auction",
                            ),
                        ),
                        ("number", models.PositiveSmallIntegerField()),
                        ("dice", models.JSONField()),
                        (
                            "wreck",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="lots",
                                to="auctions.wreck",
                            ),
                        ),
                        (
                            "design",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="lots",
                                to="campaign.design",
                            ),
                        ),
                        ("vehicle", models.CharField(max_length=200)),
                        ("faction", models.CharField(blank=True, max_length=60)),
                        ("count", models.PositiveSmallIntegerField()),
                        ("normal_cost", models.PositiveBigIntegerField(null=True)),
                        ("cost_is_made_up", models.BooleanField()),
                        (
                            "status",
                            models.CharField(
                                choices=[
                                    ("coming", "Coming"),
                                    ("bidding", "Bidding"),
                                    ("awaiting cost", "Awaiting cost"),
                                    ("paying", "Paying"),
                                    ("sold", "Sold"),
                                    ("forfeited", "Forfeited"),
                                    ("unsold", "Unsold"),
                                    ("withdrawn", "Withdrawn"),
                                    ("void", "Void"),
                                ],
                                default="coming",
                                max_length=20,
                            ),
                        ),
                        (
                            "buyer",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="auctions.bidder",
                            ),
                        ),
                        ("price", models.PositiveBigIntegerField(null=True)),
                        ("is_returned", models.BooleanField(default=False)),
                    ],
                    options={
                        "ordering": ["number"],
                        "constraints": [
                            models.UniqueConstraint(fields=("auction", "number"), name="one_lot_of_a_number"),
                            models.UniqueConstraint(
                                condition=models.Q(("status__in", ["bidding", "awaiting cost", "paying"])),
                                fields=("auction",),
                                name="one_lot_on_the_block",
                            ),
                            models.CheckConstraint(
                                condition=models.Q(
                                    models.Q(("buyer", None), ("price", None)),
                                    models.Q(("buyer__isnull", False), ("price__isnull", False)),
                                    _connector="OR",
                                ),
                                name="a_buyer_pays_a_price",
                            ),
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Delivery",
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
                            "lot",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="deliveries",
                                to="auctions.lot",
                            ),
                        ),
                        (
                            "unit",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="delivery",
                                to="campaign.unit",
                            ),
                        ),
                        ("week", models.PositiveIntegerField()),
                    ],
                    options={
                        "verbose_name_plural": "deliveries",
                        "ordering": ["pk"],
                    },
                ),
                migrations.CreateModel(
                    name="Entry",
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
                            "lot",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="entries",
                                to="auctions.lot",
                            ),
                        ),
                        (
                            "bidder",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="auctions.bidder",
                            ),
                        ),
                        (
                            "action",
                            models.CharField(
                                choices=[
                                    ("bid", "Bid"),
                                    ("pass", "Pass"),
                                    ("pay", "Pay"),
                                    ("refuse", "Refuse"),
                                    ("run", "Run"),
                                    ("passed over", "Passed over"),
                                    ("default", "Default"),
                                    ("treasury", "Treasury"),
                                    ("cost", "Cost"),
                                    ("withdraw", "Withdraw"),
                                    ("void", "Void"),
                                ],
                                max_length=20,
                            ),
                        ),
                        ("amount", models.BigIntegerField()),
                        (
                            "by_gm",
                            models.BooleanField(default=False, verbose_name="made by a GM for the army"),
                        ),
                        ("timed_out", models.BooleanField(default=False)),
                        ("folded", models.PositiveBigIntegerField(default=0)),
                        (
                            "payment",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.ledgerentry",
                            ),
                        ),
                    ],
                    options={
                        "verbose_name_plural": "entries",
                        "ordering": ["pk"],
                    },
                ),
                migrations.CreateModel(
                    name="ProposedCost",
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
                            "design",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="campaign.design",
                            ),
                        ),
                        ("amount", models.PositiveBigIntegerField()),
                        (
                            "player",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={
                        "abstract": False,
                    },
                ),
                migrations.CreateModel(
                    name="QuickAuction",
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
                            "auction",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="quick",
                                to="auctions.auction",
                            ),
                        ),
                        (
                            "host",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.army",
                            ),
                        ),
                        (
                            "rival",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.army",
                            ),
                        ),
                        (
                            "seating",
                            models.CharField(
                                choices=[
                                    ("invited", "Invited"),
                                    ("two devices", "Two Devices"),
                                    ("one device", "One Device"),
                                ],
                                max_length=20,
                            ),
                        ),
                    ],
                    options={
                        "abstract": False,
                    },
                ),
                migrations.CreateModel(
                    name="StandingOrders",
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
                            "bidder",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="standing_orders",
                                to="auctions.bidder",
                            ),
                        ),
                        (
                            "player",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        ("maximums", models.JSONField(default=dict)),
                        ("pays", models.BooleanField(default=False)),
                        ("passes_when_short", models.BooleanField(default=False)),
                        ("bids_by_itself", models.BooleanField(default=False)),
                    ],
                    options={
                        "verbose_name_plural": "standing orders",
                    },
                ),
            ]
        )
    ]
