import datetime

import django.contrib.auth.models
import django.contrib.auth.validators
import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaign.models.battles
import campaign.models.people
from campaign.migrations._operations import CreateModels


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        CreateModels(
            [
                migrations.CreateModel(
                    name="Campaign",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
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
                        (
                            "outreach_buys",
                            models.BooleanField(
                                default=True, verbose_name="Outreach buys units and equipment"
                            ),
                        ),
                        (
                            "sound_unit_percent",
                            models.PositiveSmallIntegerField(
                                default=75,
                                help_text="It has at least three quarters of its movement.",
                                validators=[
                                    django.core.validators.MinValueValidator(0),
                                    django.core.validators.MaxValueValidator(100),
                                ],
                                verbose_name="a sound unit fetches, %",
                            ),
                        ),
                        (
                            "lame_unit_percent",
                            models.PositiveSmallIntegerField(
                                default=50,
                                help_text="It has less, but can move.",
                                validators=[
                                    django.core.validators.MinValueValidator(0),
                                    django.core.validators.MaxValueValidator(100),
                                ],
                                verbose_name="a lame unit fetches, %",
                            ),
                        ),
                        (
                            "immobile_unit_percent",
                            models.PositiveSmallIntegerField(
                                default=25,
                                validators=[
                                    django.core.validators.MinValueValidator(0),
                                    django.core.validators.MaxValueValidator(100),
                                ],
                                verbose_name="a unit that cannot move fetches, %",
                            ),
                        ),
                        (
                            "wreck_percent",
                            models.PositiveSmallIntegerField(
                                default=10,
                                validators=[
                                    django.core.validators.MinValueValidator(0),
                                    django.core.validators.MaxValueValidator(100),
                                ],
                                verbose_name="a wreck fetches, %",
                            ),
                        ),
                        (
                            "loose_equipment_percent",
                            models.PositiveSmallIntegerField(
                                default=25,
                                validators=[
                                    django.core.validators.MinValueValidator(0),
                                    django.core.validators.MaxValueValidator(100),
                                ],
                                verbose_name="loose equipment fetches, %",
                            ),
                        ),
                        (
                            "gm_approves_trades",
                            models.BooleanField(
                                default=False,
                                help_text="After both armies have accepted.",
                                verbose_name="trades need a GM’s approval",
                            ),
                        ),
                        (
                            "currency",
                            models.CharField(help_text="In the plural, such as “C-bills”.", max_length=20),
                        ),
                        (
                            "starting_funds",
                            models.PositiveBigIntegerField(help_text="What each new army starts with."),
                        ),
                        (
                            "armies_per_player",
                            models.PositiveSmallIntegerField(
                                default=1,
                                validators=[
                                    django.core.validators.MinValueValidator(1),
                                    django.core.validators.MaxValueValidator(50),
                                ],
                            ),
                        ),
                        (
                            "typed_dice",
                            models.BooleanField(
                                default=False,
                                help_text="For their own rolls. These are labelled in the dice log and cannot be checked.",
                                verbose_name="players may type in real dice",
                            ),
                        ),
                        (
                            "gm_confirms_reports",
                            models.BooleanField(
                                default=False,
                                help_text="Until then the damage does not count, and the units stay in the battle.",
                                verbose_name="a GM confirms players’ battle reports",
                            ),
                        ),
                        (
                            "bid_step",
                            models.PositiveBigIntegerField(
                                help_text="The lowest first bid, and the least raise.",
                                validators=[django.core.validators.MinValueValidator(1)],
                            ),
                        ),
                        (
                            "lots_one_at_a_time",
                            models.BooleanField(
                                default=False,
                                help_text="Otherwise all are shown before bidding starts.",
                                verbose_name="reveal lots one at a time",
                            ),
                        ),
                        (
                            "has_guarantee",
                            models.BooleanField(
                                default=True,
                                help_text="A lot that has not been used can be returned for its price within 30 days.",
                                verbose_name="the Fixers give a guarantee",
                            ),
                        ),
                        (
                            "wrecks_return",
                            models.BooleanField(
                                default=False,
                                help_text="Units left to the Fixers after a battle are the first lots of later auctions.",
                                verbose_name="wrecks come back as lots",
                            ),
                        ),
                        (
                            "repair_target",
                            models.PositiveSmallIntegerField(
                                default=7,
                                help_text="On 2d6, before modifiers.",
                                validators=[
                                    django.core.validators.MinValueValidator(2),
                                    django.core.validators.MaxValueValidator(12),
                                ],
                                verbose_name="base repair target",
                            ),
                        ),
                        (
                            "repair_by_tech_rating",
                            models.BooleanField(
                                default=False,
                                help_text="From −4 for rating A to +3 for F.",
                                verbose_name="use the tech rating table",
                            ),
                        ),
                        (
                            "repair_by_quality",
                            models.BooleanField(
                                default=False,
                                help_text="From +3 for a unit of quality A to −2 for F.",
                                verbose_name="use the quality table",
                            ),
                        ),
                        (
                            "repair_by_component",
                            models.BooleanField(
                                default=False,
                                help_text="By the kind of component and its hits.",
                                verbose_name="use the per-component table",
                            ),
                        ),
                        (
                            "refit_fee_percent",
                            models.PositiveSmallIntegerField(
                                default=20,
                                help_text="Of the final unit’s cost.",
                                validators=[
                                    django.core.validators.MinValueValidator(0),
                                    django.core.validators.MaxValueValidator(1000),
                                ],
                                verbose_name="factory refit fee, %",
                            ),
                        ),
                        (
                            "first_unit_percent",
                            models.PositiveSmallIntegerField(
                                default=25,
                                validators=[
                                    django.core.validators.MinValueValidator(0),
                                    django.core.validators.MaxValueValidator(1000),
                                ],
                                verbose_name="surcharge on the first fabricated unit, %",
                            ),
                        ),
                        (
                            "other_units_percent",
                            models.PositiveSmallIntegerField(
                                default=15,
                                validators=[
                                    django.core.validators.MinValueValidator(0),
                                    django.core.validators.MaxValueValidator(1000),
                                ],
                                verbose_name="surcharge on each other unit, %",
                            ),
                        ),
                        (
                            "fabrication_weeks",
                            models.PositiveSmallIntegerField(
                                default=1,
                                validators=[
                                    django.core.validators.MinValueValidator(1),
                                    django.core.validators.MaxValueValidator(52),
                                ],
                                verbose_name="weeks to fabricate",
                            ),
                        ),
                        (
                            "bays",
                            models.PositiveSmallIntegerField(
                                blank=True,
                                help_text="How many orders the factory works on at once. Leave empty for no limit.",
                                null=True,
                                validators=[
                                    django.core.validators.MinValueValidator(1),
                                    django.core.validators.MaxValueValidator(1000),
                                ],
                                verbose_name="factory bays",
                            ),
                        ),
                        (
                            "bar_classes_e_and_f",
                            models.BooleanField(
                                default=False,
                                help_text="They install CASE, or change the type of myomer, structure, engine, gyro or cockpit.",
                                verbose_name="bar refits of class E and F",
                            ),
                        ),
                        (
                            "failed_refit_ends_deployment",
                            models.BooleanField(
                                default=False,
                                help_text="The unit is out of action until it reaches Outreach, not just for the week.",
                                verbose_name="a failed field refit ends the deployment",
                            ),
                        ),
                        (
                            "freight_per_ton",
                            models.PositiveBigIntegerField(help_text="For each trip, whatever its length."),
                        ),
                        (
                            "training_price",
                            models.PositiveBigIntegerField(
                                help_text="A pilot’s nth step costs n times this.",
                                verbose_name="price of a training step",
                            ),
                        ),
                        (
                            "sells_equipment",
                            models.BooleanField(verbose_name="sell the BattleTech equipment list"),
                        ),
                        ("clan_goods", models.BooleanField(default=False, verbose_name="sell Clan goods")),
                        (
                            "latest_year",
                            models.PositiveSmallIntegerField(
                                blank=True,
                                help_text="Designs from a later year are not sold. Leave empty for no limit.",
                                null=True,
                                validators=[
                                    django.core.validators.MinValueValidator(1),
                                    django.core.validators.MaxValueValidator(9999),
                                ],
                            ),
                        ),
                        ("name", models.CharField(max_length=60)),
                        (
                            "preset",
                            models.CharField(
                                choices=[("battletech", "BattleTech"), ("starmarines", "StarMarines")],
                                max_length=20,
                            ),
                        ),
                        ("is_sample", models.BooleanField(default=False)),
                        ("is_quick", models.BooleanField(default=False)),
                        ("is_archived", models.BooleanField(default=False)),
                        ("creation_key", models.CharField(max_length=64, unique=True)),
                        ("week", models.PositiveIntegerField(default=1)),
                        (
                            "advance_weekday",
                            models.PositiveSmallIntegerField(
                                blank=True,
                                choices=[
                                    (0, "Monday"),
                                    (1, "Tuesday"),
                                    (2, "Wednesday"),
                                    (3, "Thursday"),
                                    (4, "Friday"),
                                    (5, "Saturday"),
                                    (6, "Sunday"),
                                ],
                                null=True,
                                verbose_name="advance every",
                            ),
                        ),
                        ("advance_time", models.TimeField(default=datetime.time(20, 0), verbose_name="at")),
                        ("time_zone", models.CharField(default="UTC", max_length=64)),
                        ("webhook_is_gone", models.BooleanField(default=False)),
                        ("version", models.PositiveBigIntegerField(default=0)),
                        ("event_count", models.PositiveIntegerField(default=0)),
                        ("roll_count", models.PositiveIntegerField(default=0)),
                    ],
                    options={
                        "constraints": [
                            models.CheckConstraint(
                                condition=models.Q(("bid_step__gte", 1)), name="bid_step_positive"
                            )
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Faction",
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
                        ("name", models.CharField(max_length=60)),
                        ("uses_vehicles", models.BooleanField(default=True)),
                        (
                            "has_drivers",
                            models.BooleanField(default=True, verbose_name="has soldiers to drive them"),
                        ),
                    ],
                    options={
                        "ordering": ["name"],
                        "constraints": [
                            models.UniqueConstraint(
                                models.F("campaign"),
                                django.db.models.functions.text.Lower("name"),
                                name="one_faction_of_a_name",
                            )
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Armament",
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
                            "faction",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="armoury",
                                to="campaign.faction",
                            ),
                        ),
                        ("name", models.CharField(max_length=60)),
                        (
                            "category",
                            models.CharField(
                                choices=[
                                    ("energy", "Energy"),
                                    ("ballistic", "Ballistic"),
                                    ("missile", "Missile"),
                                    ("physical", "Physical"),
                                    ("ammo", "Ammunition"),
                                ],
                                max_length=20,
                            ),
                        ),
                        (
                            "price",
                            models.PositiveBigIntegerField(
                                help_text="Of one weapon, or of a ton of ammunition."
                            ),
                        ),
                        (
                            "tons",
                            models.DecimalField(
                                blank=True,
                                decimal_places=3,
                                help_text="What a weapon weighs as freight.",
                                max_digits=6,
                                null=True,
                                validators=[
                                    django.core.validators.MinValueValidator(0),
                                    django.core.validators.MaxValueValidator(999),
                                ],
                            ),
                        ),
                        (
                            "shots",
                            models.PositiveSmallIntegerField(
                                blank=True,
                                help_text="In a ton of ammunition.",
                                null=True,
                                validators=[
                                    django.core.validators.MinValueValidator(1),
                                    django.core.validators.MaxValueValidator(9999),
                                ],
                            ),
                        ),
                        ("feeds", models.CharField(blank=True, max_length=60, verbose_name="ammunition for")),
                        ("is_made_up", models.BooleanField(default=False)),
                    ],
                    options={
                        "ordering": ["name"],
                        "constraints": [
                            models.UniqueConstraint(
                                models.F("faction"),
                                django.db.models.functions.text.Lower("name"),
                                name="one_armament_of_a_name",
                            ),
                            models.CheckConstraint(
                                condition=models.Q(
                                    models.Q(("category", "ammo"), ("shots__isnull", False)),
                                    models.Q(models.Q(("category", "ammo"), _negated=True), ("shots", None)),
                                    _connector="OR",
                                ),
                                name="only_ammunition_has_shots",
                            ),
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="User",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("password", models.CharField(max_length=128, verbose_name="password")),
                        (
                            "last_login",
                            models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                        ),
                        (
                            "is_superuser",
                            models.BooleanField(
                                default=False,
                                help_text="Designates that this user has all permissions without explicitly assigning them.",
                                verbose_name="superuser status",
                            ),
                        ),
                        (
                            "username",
                            models.CharField(
                                error_messages={"unique": "A user with that username already exists."},
                                help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                                max_length=150,
                                unique=True,
                                validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                                verbose_name="username",
                            ),
                        ),
                        (
                            "first_name",
                            models.CharField(blank=True, max_length=150, verbose_name="first name"),
                        ),
                        ("last_name", models.CharField(blank=True, max_length=150, verbose_name="last name")),
                        (
                            "email",
                            models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                        ),
                        (
                            "is_staff",
                            models.BooleanField(
                                default=False,
                                help_text="Designates whether the user can log into this admin site.",
                                verbose_name="staff status",
                            ),
                        ),
                        (
                            "is_active",
                            models.BooleanField(
                                default=True,
                                help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                                verbose_name="active",
                            ),
                        ),
                        (
                            "date_joined",
                            models.DateTimeField(
                                default=django.utils.timezone.now, verbose_name="date joined"
                            ),
                        ),
                        ("email_is_confirmed", models.BooleanField(default=False)),
                        ("discord_id", models.CharField(blank=True, max_length=20)),
                        ("is_guest", models.BooleanField(default=False)),
                        (
                            "groups",
                            models.ManyToManyField(
                                blank=True,
                                help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                                related_name="user_set",
                                related_query_name="user",
                                to="auth.group",
                                verbose_name="groups",
                            ),
                        ),
                        (
                            "user_permissions",
                            models.ManyToManyField(
                                blank=True,
                                help_text="Specific permissions for this user.",
                                related_name="user_set",
                                related_query_name="user",
                                to="auth.permission",
                                verbose_name="user permissions",
                            ),
                        ),
                    ],
                    options={
                        "verbose_name": "user",
                        "verbose_name_plural": "users",
                        "abstract": False,
                    },
                    managers=[
                        ("objects", django.contrib.auth.models.UserManager()),
                    ],
                ),
                migrations.CreateModel(
                    name="Army",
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
                            "repair_modifier",
                            models.SmallIntegerField(
                                default=0,
                                help_text="Added to the target of repair rolls, so a positive number is harder.",
                                validators=[
                                    django.core.validators.MinValueValidator(-12),
                                    django.core.validators.MaxValueValidator(12),
                                ],
                                verbose_name="GM’s repair modifier",
                            ),
                        ),
                        (
                            "repair_modifier_reason",
                            models.CharField(
                                blank=True, max_length=100, verbose_name="reason for the modifier"
                            ),
                        ),
                        ("name", models.CharField(max_length=60)),
                        (
                            "player",
                            models.ForeignKey(
                                blank=True,
                                null=True,
                                on_delete=django.db.models.deletion.PROTECT,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        (
                            "faction",
                            models.ForeignKey(
                                blank=True,
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="armies",
                                to="campaign.faction",
                            ),
                        ),
                        ("is_opposition", models.BooleanField(default=False)),
                        (
                            "is_hidden",
                            models.BooleanField(default=False, verbose_name="hidden from the players"),
                        ),
                        ("treasury", models.BigIntegerField(default=0)),
                        (
                            "weekly_grant",
                            models.PositiveBigIntegerField(
                                default=0, help_text="Paid to the army at each advance."
                            ),
                        ),
                        (
                            "uses_vehicles_override",
                            models.BooleanField(blank=True, null=True, verbose_name="uses vehicles"),
                        ),
                        (
                            "has_drivers_override",
                            models.BooleanField(
                                blank=True, null=True, verbose_name="has soldiers to drive them"
                            ),
                        ),
                        (
                            "tech_assistants",
                            models.PositiveSmallIntegerField(
                                default=6,
                                help_text="Six is a full team.",
                                validators=[
                                    django.core.validators.MinValueValidator(0),
                                    django.core.validators.MaxValueValidator(6),
                                ],
                                verbose_name="assistants in a tech team",
                            ),
                        ),
                        (
                            "tech_teams",
                            models.PositiveSmallIntegerField(
                                default=1,
                                help_text="Each team after the first makes repair rolls 1 easier.",
                                validators=[
                                    django.core.validators.MinValueValidator(1),
                                    django.core.validators.MaxValueValidator(3),
                                ],
                            ),
                        ),
                    ],
                    options={
                        "verbose_name_plural": "armies",
                        "ordering": ["is_opposition", "pk"],
                        "constraints": [
                            models.UniqueConstraint(
                                models.F("campaign"),
                                django.db.models.functions.text.Lower("name"),
                                name="one_army_of_a_name",
                            ),
                            models.CheckConstraint(
                                condition=models.Q(
                                    ("is_opposition", True), ("is_hidden", False), _connector="OR"
                                ),
                                name="only_opposition_hides",
                            ),
                            models.CheckConstraint(
                                condition=models.Q(
                                    ("is_opposition", False), ("player", None), _connector="OR"
                                ),
                                name="opposition_has_no_player",
                            ),
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Site",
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
                            "repair_modifier",
                            models.SmallIntegerField(
                                default=0,
                                help_text="Added to the target of repair rolls, so a positive number is harder.",
                                validators=[
                                    django.core.validators.MinValueValidator(-12),
                                    django.core.validators.MaxValueValidator(12),
                                ],
                                verbose_name="GM’s repair modifier",
                            ),
                        ),
                        (
                            "repair_modifier_reason",
                            models.CharField(
                                blank=True, max_length=100, verbose_name="reason for the modifier"
                            ),
                        ),
                        ("name", models.CharField(max_length=60)),
                        ("is_outreach", models.BooleanField(default=False)),
                        (
                            "facility",
                            models.CharField(
                                choices=[
                                    ("field", "Field"),
                                    ("field workshop", "Field workshop"),
                                    ("transport bay", "Transport bay"),
                                    ("maintenance facility", "Maintenance facility"),
                                    ("factory", "Factory"),
                                ],
                                default="field",
                                max_length=30,
                            ),
                        ),
                        (
                            "gravity",
                            models.CharField(
                                choices=[
                                    ("normal", "Normal"),
                                    ("below 0.8 G", "Below 0.8 G"),
                                    ("above 1.2 G", "Above 1.2 G"),
                                    ("2 G or more", "2 G or more"),
                                ],
                                default="normal",
                                max_length=30,
                            ),
                        ),
                        (
                            "atmosphere",
                            models.CharField(
                                choices=[
                                    ("breathable", "Breathable"),
                                    ("trace or very high pressure", "Trace or very high pressure"),
                                    ("vacuum, tainted or toxic", "Vacuum, tainted or toxic"),
                                ],
                                default="breathable",
                                max_length=30,
                            ),
                        ),
                        (
                            "extreme_temperature",
                            models.BooleanField(default=False, verbose_name="below −30 °C or above 50 °C"),
                        ),
                        (
                            "markup",
                            models.PositiveSmallIntegerField(
                                blank=True,
                                help_text="0 sells at list price. Leave empty for a site with no store.",
                                null=True,
                                validators=[
                                    django.core.validators.MinValueValidator(0),
                                    django.core.validators.MaxValueValidator(1000),
                                ],
                                verbose_name="store markup, %",
                            ),
                        ),
                        (
                            "travel_weeks",
                            models.PositiveSmallIntegerField(
                                help_text="A trip takes the longer of its two ends.",
                                validators=[
                                    django.core.validators.MinValueValidator(0),
                                    django.core.validators.MaxValueValidator(52),
                                ],
                                verbose_name="weeks of travel",
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["-is_outreach", "name"],
                        "constraints": [
                            models.UniqueConstraint(
                                models.F("campaign"),
                                django.db.models.functions.text.Lower("name"),
                                name="one_site_of_a_name",
                            ),
                            models.UniqueConstraint(
                                condition=models.Q(("is_outreach", True)),
                                fields=("campaign",),
                                name="one_outreach",
                            ),
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Battle",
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
                        ("name", models.CharField(max_length=60)),
                        (
                            "site",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="battles",
                                to="campaign.site",
                            ),
                        ),
                        (
                            "status",
                            models.CharField(
                                choices=[
                                    ("planned", "Planned"),
                                    ("under way", "Under Way"),
                                    ("over", "Over"),
                                    ("called off", "Called Off"),
                                ],
                                default="planned",
                                max_length=20,
                            ),
                        ),
                        ("week", models.PositiveIntegerField(null=True)),
                        ("is_closed", models.BooleanField(default=False)),
                        ("passed_over", models.JSONField(default=list)),
                    ],
                    options={
                        "ordering": ["-pk"],
                    },
                ),
                migrations.CreateModel(
                    name="Contract",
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
                        ("name", models.CharField(max_length=60)),
                        (
                            "site",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="contracts",
                                to="campaign.site",
                            ),
                        ),
                        (
                            "briefing",
                            models.TextField(
                                blank=True,
                                help_text="Optional: the employer, the job, any other terms.",
                                max_length=2000,
                            ),
                        ),
                        (
                            "retainer",
                            models.PositiveBigIntegerField(
                                help_text="For each unit an army fields, in each game."
                            ),
                        ),
                        (
                            "salvage_rights",
                            models.CharField(
                                choices=[("none", "None"), ("shared", "Shared"), ("full", "Full")],
                                default="shared",
                                max_length=10,
                            ),
                        ),
                        ("posted_week", models.PositiveIntegerField()),
                        ("closed_week", models.PositiveIntegerField(null=True)),
                    ],
                    options={
                        "ordering": ["-pk"],
                    },
                ),
                migrations.CreateModel(
                    name="Bonus",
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
                            "contract",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="bonuses",
                                to="campaign.contract",
                            ),
                        ),
                        ("name", models.CharField(max_length=60)),
                        ("amount", models.PositiveBigIntegerField()),
                    ],
                    options={
                        "verbose_name_plural": "bonuses",
                        "ordering": ["pk"],
                    },
                ),
                migrations.CreateModel(
                    name="Combatant",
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
                            "battle",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="combatants",
                                to="campaign.battle",
                            ),
                        ),
                        (
                            "army",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="combats",
                                to="campaign.army",
                            ),
                        ),
                        ("side", models.PositiveSmallIntegerField()),
                        ("has_picked", models.BooleanField(default=False)),
                        ("awaits_confirmation", models.BooleanField(default=False)),
                        ("has_reported", models.BooleanField(default=False)),
                        ("reopened_because", models.CharField(blank=True, max_length=200)),
                        ("no_recovery", models.BooleanField(default=False)),
                    ],
                    options={
                        "ordering": ["side", "pk"],
                        "constraints": [
                            models.UniqueConstraint(fields=("battle", "army"), name="one_side_per_army")
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Design",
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
                            "kind",
                            models.CharField(
                                choices=[("mech", "’Mech"), ("plain", "Plain design")], max_length=10
                            ),
                        ),
                        ("spec", models.JSONField()),
                        (
                            "faction",
                            models.ForeignKey(
                                blank=True,
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="designs",
                                to="campaign.faction",
                            ),
                        ),
                        (
                            "built_for",
                            models.ForeignKey(
                                blank=True,
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.army",
                            ),
                        ),
                        (
                            "is_supertank",
                            models.BooleanField(
                                default=False,
                                help_text="The Fixers never deal in these.",
                                verbose_name="supertank",
                            ),
                        ),
                        ("stated_cost", models.PositiveBigIntegerField(blank=True, null=True)),
                        ("stated_unarmed_cost", models.PositiveBigIntegerField(blank=True, null=True)),
                        ("price_is_made_up", models.BooleanField(default=False)),
                        ("name", models.CharField(max_length=200)),
                        ("fingerprint", models.CharField(max_length=64)),
                        ("tons", models.DecimalField(decimal_places=3, max_digits=9, null=True)),
                        ("year", models.PositiveIntegerField(null=True)),
                        ("tech_base", models.CharField(blank=True, max_length=20)),
                        ("is_clan", models.BooleanField(default=False)),
                        ("cost", models.PositiveBigIntegerField(null=True)),
                        ("normal_cost", models.PositiveBigIntegerField(null=True)),
                        ("unlisted", models.JSONField(default=list)),
                        ("appraised", models.JSONField(default=dict)),
                    ],
                    options={
                        "ordering": ["name", "pk"],
                        "indexes": [
                            models.Index(fields=["campaign", "name"], name="campaign_de_campaig_cacc4b_idx"),
                            models.Index(
                                fields=["campaign", "fingerprint"], name="campaign_de_campaig_99aea5_idx"
                            ),
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="LedgerEntry",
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
                                related_name="ledger",
                                to="campaign.army",
                            ),
                        ),
                        (
                            "kind",
                            models.CharField(
                                choices=[
                                    ("grant", "Grant"),
                                    ("units", "Units"),
                                    ("equipment", "Equipment"),
                                    ("pilots", "Pilots"),
                                    ("freight", "Freight"),
                                    ("auction", "Auction"),
                                    ("fine", "Fine"),
                                    ("repairs", "Repairs"),
                                    ("factory", "Factory"),
                                    ("contract", "Contract"),
                                    ("sale", "Sale"),
                                    ("trade", "Trade"),
                                    ("spending", "Spending"),
                                    ("correction", "Correction"),
                                ],
                                max_length=20,
                            ),
                        ),
                        ("amount", models.BigIntegerField()),
                        ("balance", models.BigIntegerField()),
                        ("memo", models.TextField()),
                        ("lines", models.JSONField(default=list)),
                        (
                            "author",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.PROTECT,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        (
                            "reverses",
                            models.OneToOneField(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="reversal",
                                to="campaign.ledgerentry",
                            ),
                        ),
                        (
                            "refunds",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="refunded_by",
                                to="campaign.ledgerentry",
                            ),
                        ),
                        (
                            "paid_by",
                            models.OneToOneField(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="paid_to",
                                to="campaign.ledgerentry",
                            ),
                        ),
                    ],
                    options={
                        "verbose_name_plural": "ledger entries",
                        "ordering": ["-pk"],
                    },
                ),
                migrations.CreateModel(
                    name="Trip",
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
                                related_name="trips",
                                to="campaign.army",
                            ),
                        ),
                        (
                            "origin",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.site",
                            ),
                        ),
                        (
                            "destination",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.site",
                            ),
                        ),
                        (
                            "status",
                            models.CharField(
                                choices=[
                                    ("waiting", "Waiting"),
                                    ("under way", "Under Way"),
                                    ("arrived", "Arrived"),
                                    ("cancelled", "Cancelled"),
                                ],
                                default="waiting",
                                max_length=20,
                            ),
                        ),
                        ("arrives_week", models.PositiveIntegerField()),
                        ("freight", models.PositiveBigIntegerField()),
                        (
                            "payment",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.ledgerentry",
                            ),
                        ),
                        ("manifest", models.TextField()),
                    ],
                    options={
                        "ordering": ["arrives_week", "pk"],
                    },
                ),
                migrations.CreateModel(
                    name="Pilot",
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
                                related_name="pilots",
                                to="campaign.army",
                            ),
                        ),
                        ("name", models.CharField(max_length=60)),
                        (
                            "gunnery",
                            models.PositiveSmallIntegerField(
                                default=7,
                                validators=[
                                    django.core.validators.MinValueValidator(0),
                                    django.core.validators.MaxValueValidator(8),
                                ],
                            ),
                        ),
                        (
                            "piloting",
                            models.PositiveSmallIntegerField(
                                default=7,
                                validators=[
                                    django.core.validators.MinValueValidator(0),
                                    django.core.validators.MaxValueValidator(8),
                                ],
                            ),
                        ),
                        (
                            "wounds",
                            models.PositiveSmallIntegerField(
                                default=0,
                                validators=[
                                    django.core.validators.MinValueValidator(0),
                                    django.core.validators.MaxValueValidator(6),
                                ],
                            ),
                        ),
                        (
                            "site",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.site",
                            ),
                        ),
                        (
                            "trip",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="pilots",
                                to="campaign.trip",
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["name", "pk"],
                        "constraints": [
                            models.CheckConstraint(
                                condition=models.Q(
                                    ("site__isnull", False), ("trip__isnull", False), _connector="OR"
                                ),
                                name="pilot_is_somewhere",
                            )
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Unit",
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
                                related_name="units",
                                to="campaign.army",
                            ),
                        ),
                        (
                            "design",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="units",
                                to="campaign.design",
                            ),
                        ),
                        ("name", models.CharField(max_length=200)),
                        (
                            "pilot",
                            models.OneToOneField(
                                blank=True,
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="unit",
                                to="campaign.pilot",
                            ),
                        ),
                        (
                            "origin",
                            models.CharField(
                                choices=[
                                    ("bought", "Bought"),
                                    ("granted", "Granted"),
                                    ("fixers", "Fixers"),
                                    ("fabricated", "Fabricated"),
                                    ("salvaged", "Salvaged"),
                                ],
                                max_length=20,
                            ),
                        ),
                        ("paid", models.PositiveBigIntegerField()),
                        ("fitted", models.BigIntegerField(default=0)),
                        (
                            "quality",
                            models.CharField(
                                choices=[
                                    ("A", "A (worst)"),
                                    ("B", "B"),
                                    ("C", "C"),
                                    ("D", "D (average)"),
                                    ("E", "E"),
                                    ("F", "F (best)"),
                                ],
                                default="D",
                                max_length=1,
                            ),
                        ),
                        (
                            "site",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="units",
                                to="campaign.site",
                            ),
                        ),
                        (
                            "trip",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="units",
                                to="campaign.trip",
                            ),
                        ),
                        (
                            "job",
                            models.CharField(
                                choices=[
                                    ("none", "None"),
                                    ("picked", "Picked"),
                                    ("fielded", "Fielded"),
                                    ("leaving", "Leaving"),
                                    ("travelling", "Travelling"),
                                    ("queued", "Queued"),
                                    ("at the factory", "At the factory"),
                                ],
                                default="none",
                                max_length=20,
                            ),
                        ),
                        ("job_until_week", models.PositiveIntegerField(null=True)),
                        ("last_fought_week", models.PositiveIntegerField(null=True)),
                        ("no_recovery", models.BooleanField(default=False)),
                        ("out_of_action_until", models.CharField(blank=True, max_length=40)),
                        ("quirk", models.CharField(blank=True, max_length=40)),
                        ("damage", models.JSONField(default=dict)),
                        (
                            "state",
                            models.CharField(
                                choices=[
                                    ("ready", "Ready"),
                                    ("damaged", "Damaged"),
                                    ("disabled", "Disabled"),
                                    ("wreck", "Wreck"),
                                ],
                                default="ready",
                                max_length=20,
                            ),
                        ),
                        ("awaits_rolls", models.BooleanField(default=False)),
                        ("is_unarmed", models.BooleanField(default=False)),
                        ("first_use", models.CharField(blank=True, max_length=20)),
                        ("fate", models.CharField(blank=True, max_length=100)),
                    ],
                    options={
                        "ordering": ["pk"],
                        "constraints": [
                            models.CheckConstraint(
                                condition=models.Q(
                                    ("site__isnull", False), ("trip__isnull", False), _connector="OR"
                                ),
                                name="unit_is_somewhere",
                            ),
                            models.CheckConstraint(
                                condition=models.Q(
                                    models.Q(("job", "travelling"), ("site", None)),
                                    models.Q(
                                        ("site__isnull", False),
                                        models.Q(("job", "travelling"), _negated=True),
                                    ),
                                    _connector="OR",
                                ),
                                name="only_travellers_have_no_site",
                            ),
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Fielding",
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
                            "combatant",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="fieldings",
                                to="campaign.combatant",
                            ),
                        ),
                        (
                            "unit",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="fieldings",
                                to="campaign.unit",
                            ),
                        ),
                        ("tag", models.CharField(default=campaign.models.battles.new_tag, max_length=30)),
                        ("fielded_as", models.TextField(blank=True)),
                        ("old_wounds", models.PositiveSmallIntegerField(default=0)),
                        ("is_stray", models.BooleanField(default=False)),
                        ("marked", models.JSONField(null=True)),
                        ("pilot_wounds", models.PositiveSmallIntegerField(null=True)),
                        ("temporary_hits", models.JSONField(default=list)),
                        ("is_abandoned", models.BooleanField(default=False)),
                        ("is_marked_by_hand", models.BooleanField(default=False)),
                        ("known_as", models.CharField(blank=True, max_length=20)),
                        (
                            "pilot",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to="campaign.pilot",
                            ),
                        ),
                        ("went_in", models.JSONField(null=True)),
                        ("came_out", models.JSONField(null=True)),
                    ],
                    options={
                        "ordering": ["unit_id"],
                        "constraints": [
                            models.UniqueConstraint(fields=("combatant", "unit"), name="fielded_once")
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Casualty",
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
                                related_name="casualty",
                                to="campaign.fielding",
                            ),
                        ),
                        (
                            "state",
                            models.CharField(
                                choices=[
                                    ("ready", "Ready"),
                                    ("damaged", "Damaged"),
                                    ("disabled", "Disabled"),
                                    ("wreck", "Wreck"),
                                ],
                                max_length=20,
                            ),
                        ),
                        ("damage", models.JSONField()),
                        (
                            "outcome",
                            models.CharField(
                                blank=True,
                                choices=[("kept", "Kept"), ("awarded", "Awarded"), ("fixers", "Fixers")],
                                max_length=20,
                            ),
                        ),
                        (
                            "awarded_to",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.army",
                            ),
                        ),
                    ],
                    options={
                        "verbose_name_plural": "casualties",
                        "ordering": ["fielding_id"],
                    },
                ),
                migrations.CreateModel(
                    name="Engagement",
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
                            "contract",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="engagements",
                                to="campaign.contract",
                            ),
                        ),
                        (
                            "army",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="engagements",
                                to="campaign.army",
                            ),
                        ),
                        ("paid_lines", models.JSONField(default=list)),
                    ],
                    options={
                        "ordering": ["pk"],
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("contract", "army"), name="one_engagement_per_army"
                            )
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="ContractGame",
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
                            "engagement",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="games",
                                to="campaign.engagement",
                            ),
                        ),
                        (
                            "combatant",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="contract_game",
                                to="campaign.combatant",
                            ),
                        ),
                        ("unit_count", models.PositiveIntegerField()),
                    ],
                    options={
                        "ordering": ["pk"],
                    },
                ),
                migrations.CreateModel(
                    name="DesignImport",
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
                        ("name", models.TextField()),
                        ("uploads", models.JSONField()),
                        ("total", models.PositiveIntegerField()),
                        ("read", models.PositiveIntegerField(default=0)),
                        ("added", models.PositiveIntegerField(default=0)),
                        ("unpriced", models.PositiveIntegerField(default=0)),
                        ("skipped", models.JSONField(default=list)),
                        ("is_finished", models.BooleanField(default=False)),
                    ],
                    options={
                        "ordering": ["-pk"],
                    },
                ),
                migrations.CreateModel(
                    name="DueWork",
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
                        ("kind", models.CharField(max_length=30)),
                        ("subject", models.PositiveBigIntegerField()),
                        ("due_at", models.DateTimeField(db_index=True)),
                        (
                            "requested_by",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        ("leased_until", models.DateTimeField(null=True)),
                        ("failures", models.PositiveIntegerField(default=0)),
                    ],
                    options={
                        "verbose_name_plural": "due work",
                        "constraints": [
                            models.UniqueConstraint(fields=("campaign", "kind", "subject"), name="due_once")
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Event",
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
                        ("number", models.PositiveIntegerField()),
                        ("text", models.TextField()),
                        (
                            "actor",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.PROTECT,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        (
                            "acting_for",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.army",
                            ),
                        ),
                        (
                            "army",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.army",
                            ),
                        ),
                        (
                            "unit",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.unit",
                            ),
                        ),
                        (
                            "topic",
                            models.CharField(
                                blank=True,
                                choices=[
                                    ("battle", "Battle"),
                                    ("auction", "Auction"),
                                    ("unsold lot", "Unsold lot"),
                                    ("market", "Market"),
                                    ("delivery", "Delivery"),
                                    ("arrival", "Arrival"),
                                    ("new week", "New week"),
                                ],
                                max_length=20,
                            ),
                        ),
                        ("subject", models.TextField(blank=True)),
                    ],
                    options={
                        "ordering": ["-number"],
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("campaign", "number"), name="one_event_of_a_number"
                            )
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="ForceValue",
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
                                related_name="+",
                                to="campaign.army",
                            ),
                        ),
                        ("value", models.PositiveBigIntegerField()),
                    ],
                    options={
                        "constraints": [
                            models.UniqueConstraint(fields=("army", "week"), name="one_force_value_a_week")
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Invitation",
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
                            "token",
                            models.CharField(
                                default=campaign.models.people.new_token, max_length=32, unique=True
                            ),
                        ),
                        ("as_gm", models.BooleanField(default=False)),
                        ("is_revoked", models.BooleanField(default=False)),
                        (
                            "stand_in",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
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
                    name="ItemPrice",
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
                        ("key", models.TextField()),
                        ("name", models.TextField()),
                        ("price", models.PositiveBigIntegerField()),
                        (
                            "slots",
                            models.PositiveSmallIntegerField(
                                default=1,
                                validators=[
                                    django.core.validators.MinValueValidator(1),
                                    django.core.validators.MaxValueValidator(24),
                                ],
                                verbose_name="slots one fills",
                            ),
                        ),
                        (
                            "tons",
                            models.DecimalField(
                                decimal_places=3,
                                default=0,
                                max_digits=6,
                                validators=[
                                    django.core.validators.MinValueValidator(0),
                                    django.core.validators.MaxValueValidator(100),
                                ],
                            ),
                        ),
                        (
                            "per_ton",
                            models.PositiveSmallIntegerField(
                                null=True,
                                validators=[
                                    django.core.validators.MinValueValidator(1),
                                    django.core.validators.MaxValueValidator(1000),
                                ],
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["name"],
                        "constraints": [
                            models.UniqueConstraint(fields=("campaign", "key"), name="one_price_of_an_item")
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="MarketOffer",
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
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="campaign.design",
                            ),
                        ),
                        ("part_key", models.TextField(blank=True)),
                        ("part_name", models.TextField(blank=True)),
                        ("price", models.PositiveBigIntegerField()),
                        ("left", models.PositiveIntegerField()),
                        ("last_week", models.PositiveIntegerField()),
                        ("note", models.CharField(blank=True, max_length=200)),
                    ],
                    options={
                        "verbose_name": "offer",
                        "ordering": ["last_week", "pk"],
                        "constraints": [
                            models.CheckConstraint(
                                condition=models.Q(
                                    models.Q(("design__isnull", False), ("part_key", "")),
                                    models.Q(("design", None), models.Q(("part_key", ""), _negated=True)),
                                    _connector="OR",
                                ),
                                name="offer_is_of_a_design_or_a_part",
                            )
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Membership",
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
                            "user",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="memberships",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        ("is_gm", models.BooleanField(default=False)),
                    ],
                    options={
                        "constraints": [
                            models.UniqueConstraint(fields=("campaign", "user"), name="one_membership")
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Mention",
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
                            "event",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="campaign.event",
                            ),
                        ),
                        (
                            "unit",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="campaign.unit",
                            ),
                        ),
                        (
                            "army",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="campaign.army",
                            ),
                        ),
                    ],
                    options={
                        "abstract": False,
                    },
                ),
                migrations.CreateModel(
                    name="Outlet",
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
                            "member",
                            models.OneToOneField(
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="campaign.membership",
                            ),
                        ),
                        ("webhook", models.CharField(blank=True, max_length=400)),
                        ("origin", models.CharField(blank=True, max_length=200)),
                        ("kinds", models.JSONField(default=list)),
                        ("last_sent_at", models.DateTimeField(null=True)),
                        ("busy_until", models.DateTimeField(null=True)),
                        ("retry_at", models.DateTimeField(null=True)),
                        ("failures", models.PositiveSmallIntegerField(default=0)),
                        ("problem", models.CharField(blank=True, max_length=200)),
                    ],
                    options={
                        "constraints": [
                            models.UniqueConstraint(
                                condition=models.Q(("member", None)), fields=("campaign",), name="one_webhook"
                            ),
                            models.CheckConstraint(
                                condition=models.Q(
                                    models.Q(("member__isnull", False), ("webhook", "")),
                                    models.Q(("member", None), models.Q(("webhook", ""), _negated=True)),
                                    _connector="OR",
                                ),
                                name="mail_or_webhook",
                            ),
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Notice",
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
                            "outlet",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="notices",
                                to="campaign.outlet",
                            ),
                        ),
                        (
                            "kind",
                            models.CharField(
                                choices=[
                                    ("time nearly up", "Time nearly up"),
                                    ("your turn", "Your turn"),
                                    ("results", "Results"),
                                    ("deliveries", "Deliveries"),
                                    ("weekly digest", "Weekly digest"),
                                    ("test", "Test"),
                                ],
                                max_length=20,
                            ),
                        ),
                        ("heading", models.TextField()),
                        ("text", models.TextField()),
                        ("path", models.TextField(blank=True)),
                        ("turn", models.CharField(blank=True, max_length=64)),
                        (
                            "player",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        ("deadline", models.DateTimeField(null=True)),
                        ("ready_at", models.DateTimeField()),
                        ("send_by", models.DateTimeField()),
                        ("is_done", models.BooleanField(default=False)),
                    ],
                    options={
                        "ordering": ["pk"],
                    },
                ),
                migrations.CreateModel(
                    name="Receipt",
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
                        ("key", models.CharField(max_length=64)),
                        ("destination", models.TextField()),
                    ],
                    options={
                        "constraints": [
                            models.UniqueConstraint(fields=("campaign", "key"), name="one_effect_per_form")
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="ResultFile",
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
                            "battle",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="result_files",
                                to="campaign.battle",
                            ),
                        ),
                        (
                            "brought_by",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="campaign.combatant",
                            ),
                        ),
                        ("name", models.CharField(max_length=255)),
                        ("digest", models.CharField(max_length=64)),
                        ("listed", models.JSONField()),
                    ],
                    options={
                        "ordering": ["pk"],
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("campaign", "digest"), name="one_battle_to_a_result"
                            )
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Seed",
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
                        ("secret", models.CharField(max_length=64)),
                        ("commitment", models.CharField(max_length=64)),
                        ("first_roll", models.PositiveIntegerField()),
                        ("revealed_at", models.DateTimeField(null=True)),
                    ],
                    options={
                        "ordering": ["-pk"],
                        "constraints": [
                            models.UniqueConstraint(
                                condition=models.Q(("revealed_at", None)),
                                fields=("campaign",),
                                name="one_secret_seed",
                            )
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Roll",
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
                        ("number", models.PositiveIntegerField()),
                        (
                            "seed",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="rolls",
                                to="campaign.seed",
                            ),
                        ),
                        ("purpose", models.TextField()),
                        (
                            "army",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.army",
                            ),
                        ),
                        ("faces", models.JSONField()),
                        ("sides", models.PositiveSmallIntegerField(default=6)),
                        ("target", models.SmallIntegerField(null=True)),
                        ("modifiers", models.JSONField(default=list)),
                        ("is_typed", models.BooleanField(default=False)),
                    ],
                    options={
                        "ordering": ["-number"],
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("campaign", "number"), name="one_roll_of_a_number"
                            )
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Stock",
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
                                related_name="stock",
                                to="campaign.army",
                            ),
                        ),
                        (
                            "site",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="+",
                                to="campaign.site",
                            ),
                        ),
                        (
                            "trip",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.RESTRICT,
                                related_name="cargo",
                                to="campaign.trip",
                            ),
                        ),
                        ("count", models.PositiveIntegerField()),
                        ("paid", models.PositiveBigIntegerField(default=0)),
                        ("key", models.TextField()),
                        ("name", models.TextField()),
                        (
                            "category",
                            models.CharField(
                                choices=[
                                    ("energy", "Energy"),
                                    ("ballistic", "Ballistic"),
                                    ("missile", "Missile"),
                                    ("physical", "Physical"),
                                    ("equipment", "Equipment"),
                                    ("ammo", "Ammo"),
                                    ("armor", "Armor"),
                                    ("system", "System"),
                                    ("section", "Section"),
                                ],
                                max_length=20,
                            ),
                        ),
                        ("tons", models.DecimalField(decimal_places=3, max_digits=9)),
                        ("price", models.PositiveBigIntegerField(null=True)),
                        ("is_clan", models.BooleanField()),
                    ],
                    options={
                        "ordering": ["category", "name"],
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("army", "site", "key"), name="one_pile_of_a_part"
                            ),
                            models.CheckConstraint(
                                condition=models.Q(("count__gt", 0)), name="no_empty_pile"
                            ),
                            models.CheckConstraint(
                                condition=models.Q(
                                    models.Q(("site", None), ("trip__isnull", False)),
                                    models.Q(("site__isnull", False), ("trip", None)),
                                    _connector="OR",
                                ),
                                name="stock_in_one_place",
                            ),
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Trade",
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
                            "proposer",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="campaign.army",
                            ),
                        ),
                        (
                            "partner",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="campaign.army",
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
                        ("payment", models.BigIntegerField()),
                        ("note", models.CharField(blank=True, max_length=200)),
                        ("summary", models.TextField()),
                        (
                            "status",
                            models.CharField(
                                choices=[
                                    ("offered", "Offered"),
                                    ("agreed", "Waiting for the GM"),
                                    ("done", "Done"),
                                    ("declined", "Declined"),
                                    ("withdrawn", "Withdrawn"),
                                    ("replaced", "Replaced"),
                                    ("vetoed", "Vetoed"),
                                    ("lapsed", "Lapsed"),
                                ],
                                default="offered",
                                max_length=20,
                            ),
                        ),
                        ("outcome", models.TextField(blank=True)),
                        ("week", models.PositiveIntegerField()),
                    ],
                    options={
                        "ordering": ["-pk"],
                        "constraints": [
                            models.CheckConstraint(
                                condition=models.Q(("proposer", models.F("partner")), _negated=True),
                                name="trade_is_between_two",
                            )
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="TradeItem",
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
                            "trade",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="items",
                                to="campaign.trade",
                            ),
                        ),
                        (
                            "giver",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="campaign.army",
                            ),
                        ),
                        ("name", models.TextField()),
                        (
                            "unit",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="campaign.unit",
                            ),
                        ),
                        ("unit_seal", models.CharField(blank=True, max_length=64)),
                        ("part_key", models.TextField(blank=True)),
                        ("count", models.PositiveIntegerField(default=1)),
                    ],
                    options={
                        "ordering": ["pk"],
                    },
                ),
            ]
        )
    ]
