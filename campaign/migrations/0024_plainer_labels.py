import datetime

import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0023_welcome_and_server_options"),
    ]

    operations = [
        migrations.AlterField(
            model_name="armament",
            name="price",
            field=models.PositiveBigIntegerField(
                help_text="The price of one weapon, or one ton of ammunition."
            ),
        ),
        migrations.AlterField(
            model_name="armament",
            name="shots",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="Shots per ton, for ammunition only.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(9999),
                ],
            ),
        ),
        migrations.AlterField(
            model_name="armament",
            name="tons",
            field=models.DecimalField(
                blank=True,
                decimal_places=3,
                help_text="The weight of a weapon, for shipping costs.",
                max_digits=6,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(999),
                ],
            ),
        ),
        migrations.AlterField(
            model_name="army",
            name="repair_modifier",
            field=models.SmallIntegerField(
                default=0,
                help_text="This is added to the target of repair rolls. A positive number makes them harder.",
                validators=[
                    django.core.validators.MinValueValidator(-12),
                    django.core.validators.MaxValueValidator(12),
                ],
                verbose_name="GM’s repair modifier",
            ),
        ),
        migrations.AlterField(
            model_name="army",
            name="tech_teams",
            field=models.PositiveSmallIntegerField(
                default=1,
                help_text="Each extra team lowers the target number of repair rolls by 1.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(3),
                ],
            ),
        ),
        migrations.AlterField(
            model_name="army",
            name="weekly_grant",
            field=models.PositiveBigIntegerField(
                default=0, help_text="The army gets this much each time the week advances."
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="bar_classes_e_and_f",
            field=models.BooleanField(
                default=False,
                help_text="These are the biggest refits. They install CASE, or change the type of myomer, structure, engine, gyro or cockpit.",
                verbose_name="forbid refits of class E and F",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="bid_step",
            field=models.PositiveBigIntegerField(
                help_text="The smallest opening bid, and the smallest amount by which a bid can be raised.",
                validators=[django.core.validators.MinValueValidator(1)],
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="clan_goods",
            field=models.BooleanField(
                default=False,
                help_text="Armies can buy Clan units and parts.",
                verbose_name="sell Clan goods",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="currency",
            field=models.CharField(
                help_text="The name of the money, in the plural, such as “C-bills”.", max_length=20
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="experience_per_game",
            field=models.PositiveSmallIntegerField(
                default=1,
                help_text="The points that a pilot earns for each battle.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(1000),
                ],
                verbose_name="experience for a game",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="experience_per_kill",
            field=models.PositiveSmallIntegerField(
                default=1,
                help_text="The points that a pilot earns for each enemy destroyed.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(1000),
                ],
                verbose_name="experience for a kill",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="experience_per_step",
            field=models.PositiveSmallIntegerField(
                default=1,
                help_text="A pilot’s first step takes this many points, the second twice as many, and so on.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(1000),
                ],
                verbose_name="experience for a training step",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="fabrication_weeks",
            field=models.PositiveSmallIntegerField(
                default=1,
                help_text="How long the factory takes to build an order of new units.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(52),
                ],
                verbose_name="weeks to fabricate",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="failed_refit_ends_deployment",
            field=models.BooleanField(
                default=False,
                help_text="A refit away from Outreach needs a roll. If this is off, a unit that fails the roll misses the rest of the week, and also the next week if it has already fought.",
                verbose_name="a failed field refit puts the unit out of action until it reaches Outreach",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="first_unit_percent",
            field=models.PositiveSmallIntegerField(
                default=25,
                help_text="The factory can build (fabricate) new units to order. It adds this to the cost of the first unit in an order.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(1000),
                ],
                verbose_name="surcharge on the first fabricated unit (%)",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="freight_per_ton",
            field=models.PositiveBigIntegerField(
                help_text="The price of shipping one ton from one site to another, however long the trip takes."
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="gm_approves_trades",
            field=models.BooleanField(
                default=False,
                help_text="When two armies agree on a trade, it waits until a GM approves it.",
                verbose_name="trades need a GM’s approval",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="gm_confirms_reports",
            field=models.BooleanField(
                default=False,
                help_text="A report lists the damage that an army took. With this on, it counts only after a GM confirms it, and its units cannot be repaired or moved before that.",
                verbose_name="a GM confirms players’ battle reports",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="has_guarantee",
            field=models.BooleanField(
                default=True,
                help_text="A buyer can return an unused lot within 30 campaign days for a full refund.",
                verbose_name="the Fixers give a guarantee",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="immobile_unit_percent",
            field=models.PositiveSmallIntegerField(
                default=25,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100),
                ],
                verbose_name="sale price of a unit that cannot move (%)",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="lame_unit_percent",
            field=models.PositiveSmallIntegerField(
                default=50,
                help_text="The unit can move, but has less than three quarters of its movement.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100),
                ],
                verbose_name="sale price of a slowed unit (%)",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="latest_year",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="Designs introduced after this year, such as 3025, are not for sale. Leave empty for no limit.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(9999),
                ],
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="loose_equipment_percent",
            field=models.PositiveSmallIntegerField(
                default=25,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100),
                ],
                verbose_name="sale price of spare parts (%)",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="lots_one_at_a_time",
            field=models.BooleanField(
                default=False,
                help_text="If this is off, players see every lot before the bidding starts.",
                verbose_name="reveal lots one at a time",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="other_units_percent",
            field=models.PositiveSmallIntegerField(
                default=15,
                help_text="The factory adds this to the cost of every further unit in the same order.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(1000),
                ],
                verbose_name="surcharge on each other unit (%)",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="outreach_buys",
            field=models.BooleanField(
                default=True,
                help_text="Armies can sell at Outreach. The percentages below set how much of an item’s value they get. They never get more than was paid for it.",
                verbose_name="Outreach buys units and equipment",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="quiet_from",
            field=models.TimeField(
                blank=True,
                help_text="The auction clock pauses during these hours, such as overnight. Times are in the campaign’s time zone. Leave empty for no quiet hours.",
                null=True,
                verbose_name="quiet hours from",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="refit_fee_percent",
            field=models.PositiveSmallIntegerField(
                default=20,
                help_text="A major refit (class C or higher) needs the factory. It charges this percentage of the refitted unit’s cost, plus the new parts.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(1000),
                ],
                verbose_name="factory refit fee (%)",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="repair_by_component",
            field=models.BooleanField(
                default=False,
                help_text="The target depends on the part and how often it was hit. For example, a gyro adds +1 with one hit and +4 with two.",
                verbose_name="the type of part affects repair rolls",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="repair_by_quality",
            field=models.BooleanField(
                default=False,
                help_text="Well-kept units are easier to repair. The target changes by +3 for quality A (the worst), down to −2 for F (the best).",
                verbose_name="unit quality affects repair rolls",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="repair_by_tech_rating",
            field=models.BooleanField(
                default=False,
                help_text="Advanced parts are harder to repair. The target changes by −4 for tech rating A, up to +3 for F.",
                verbose_name="tech rating affects repair rolls",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="repair_target",
            field=models.PositiveSmallIntegerField(
                default=7,
                help_text="To repair a critical hit for free, a player must roll this number or higher on 2d6. Modifiers, such as the site’s workshop, raise or lower it.",
                validators=[
                    django.core.validators.MinValueValidator(2),
                    django.core.validators.MaxValueValidator(12),
                ],
                verbose_name="base repair target",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="reserve_percent",
            field=models.PositiveSmallIntegerField(
                default=0,
                help_text="The minimum opening bid, as a percentage of the lot’s normal cost. Use it if your players are allies and would not bid against each other. Leave it at 0 for no reserve.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100),
                ],
                verbose_name="the Fixers’ reserve (%)",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="salary",
            field=models.PositiveBigIntegerField(
                default=0,
                help_text="When a week ends, each army pays this for every living pilot. You can also give one pilot a different salary.",
                verbose_name="a pilot’s weekly salary",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="sells_equipment",
            field=models.BooleanField(
                help_text="Armies can buy standard BattleTech weapons, ammunition and equipment.",
                verbose_name="sell the BattleTech equipment list",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="sound_unit_percent",
            field=models.PositiveSmallIntegerField(
                default=75,
                help_text="The unit still has at least three quarters of its movement.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100),
                ],
                verbose_name="sale price of a working unit (%)",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="starting_funds",
            field=models.PositiveBigIntegerField(help_text="The money that each new army starts with."),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="training_price",
            field=models.PositiveBigIntegerField(
                help_text="A pilot’s first step costs this much, the second twice as much, and so on.",
                verbose_name="price of a training step",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="training_steps",
            field=models.PositiveSmallIntegerField(
                default=6,
                help_text="A recruit starts at gunnery 7 and piloting 7, and each step improves one skill by 1. Six steps reach 4/4 or 3/5, and eight reach 3/3 or 2/4.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(14),
                ],
                verbose_name="most training steps for a pilot",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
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
        migrations.AlterField(
            model_name="campaign",
            name="typed_dice",
            field=models.BooleanField(
                default=False,
                help_text="Players can roll at the table and type in the result. The Dice page marks those rolls, because the app cannot check them.",
                verbose_name="players may type in real dice",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="upkeep_per_ton",
            field=models.PositiveBigIntegerField(
                default=0,
                help_text="When a week ends, each army pays this for every ton of its units. Leave it at 0 for no upkeep.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(1000000),
                ],
                verbose_name="weekly upkeep per ton",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="uses_experience",
            field=models.BooleanField(
                default=False,
                help_text="Pilots earn experience points in battle, and pay for training with those instead of money. The best pilot that an army can hire is then 4/5.",
                verbose_name="pilots train with experience",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="vehicle_part_rate",
            field=models.PositiveIntegerField(
                default=200,
                help_text="The price of a new motive system, stabiliser, turret drive or set of sensors. At 200, each costs 12,000 on a 60-ton tank.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(1000000),
                ],
                verbose_name="price of a vehicle’s systems, per ton of vehicle",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="welcome",
            field=models.TextField(
                blank=True,
                help_text="Players see this at the top of their home page. Say what the campaign is about, and when you play.",
                max_length=5000,
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="wreck_percent",
            field=models.PositiveSmallIntegerField(
                default=10,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100),
                ],
                verbose_name="sale price of a wreck (%)",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="wrecks_return",
            field=models.BooleanField(
                default=False,
                help_text="The Fixers repair the salvage that nobody takes after a battle, and sell it at later auctions.",
                verbose_name="wrecks come back as lots",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="year_limits_parts",
            field=models.BooleanField(
                default=False,
                help_text="Parts introduced after that year are not for sale either, except as spares for an army’s own units.",
                verbose_name="the latest year applies to parts too",
            ),
        ),
        migrations.AlterField(
            model_name="contract",
            name="base_pay",
            field=models.PositiveBigIntegerField(
                default=0, help_text="Each army that fights under the contract earns this once."
            ),
        ),
        migrations.AlterField(
            model_name="contract",
            name="briefing",
            field=models.TextField(
                blank=True,
                help_text="Optional. Describe the employer, the job and any other terms.",
                max_length=2000,
            ),
        ),
        migrations.AlterField(
            model_name="contract",
            name="expected_battles",
            field=models.PositiveSmallIntegerField(
                default=1,
                help_text="This is used only to estimate the pay for players who are considering the contract.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(52),
                ],
                verbose_name="battles expected",
            ),
        ),
        migrations.AlterField(
            model_name="contract",
            name="freight_percent",
            field=models.PositiveSmallIntegerField(
                default=0,
                help_text="The employer pays this much of the cost of shipping to and from the site.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100),
                ],
                verbose_name="employer’s share of freight (%)",
            ),
        ),
        migrations.AlterField(
            model_name="contract",
            name="repair_percent",
            field=models.PositiveSmallIntegerField(
                default=0,
                help_text="The employer pays this much of the repairs and reloads after this contract’s battles.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100),
                ],
                verbose_name="employer’s share of repairs (%)",
            ),
        ),
        migrations.AlterField(
            model_name="contract",
            name="retainer",
            field=models.PositiveBigIntegerField(
                help_text="An army earns this for every unit that it fields, in every battle."
            ),
        ),
        migrations.AlterField(
            model_name="design",
            name="is_supertank",
            field=models.BooleanField(
                default=False, help_text="The Fixers never auction a supertank.", verbose_name="supertank"
            ),
        ),
        migrations.AlterField(
            model_name="design",
            name="stated_bv",
            field=models.PositiveIntegerField(
                blank=True,
                help_text="Stormcrow cannot calculate this design’s Battle Value. You can enter it here, for a 4/5 crew.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(100000),
                ],
                verbose_name="Battle Value",
            ),
        ),
        migrations.AlterField(
            model_name="pilot",
            name="notes",
            field=models.TextField(
                blank=True, help_text="Everyone in the campaign can read these.", max_length=2000
            ),
        ),
        migrations.AlterField(
            model_name="site",
            name="markup",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="Enter 0 to sell parts at list price. Leave empty if parts are not sold here.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(1000),
                ],
                verbose_name="store markup, %",
            ),
        ),
        migrations.AlterField(
            model_name="site",
            name="repair_modifier",
            field=models.SmallIntegerField(
                default=0,
                help_text="This is added to the target of repair rolls. A positive number makes them harder.",
                validators=[
                    django.core.validators.MinValueValidator(-12),
                    django.core.validators.MaxValueValidator(12),
                ],
                verbose_name="GM’s repair modifier",
            ),
        ),
        migrations.AlterField(
            model_name="site",
            name="travel_weeks",
            field=models.PositiveSmallIntegerField(
                help_text="A trip between two sites takes the longer of their two travel times.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(52),
                ],
                verbose_name="weeks of travel",
            ),
        ),
    ]
