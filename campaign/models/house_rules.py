from django.core.validators import MinValueValidator
from django.db import models

from campaign.designs.sale_limits import USUAL_VEHICLE_PART_RATE, SaleLimits
from campaign.models.base import between
from campaign.models.clocks import TurnClock
from campaign.rules.economy.pilots import ALL_STEPS, USUAL_STEPS
from campaign.rules.economy.running_costs import MOST_UPKEEP_PER_TON


def _rate(name: str, default: int, help_text: str = "") -> "models.PositiveSmallIntegerField[int, int]":
    """Above 100, buying and selling again would make money."""
    return models.PositiveSmallIntegerField(
        f"sale price of {name} (%)", default=default, validators=between(0, 100), help_text=help_text
    )


def _experience(name: str, help_text: str) -> "models.PositiveSmallIntegerField[int, int]":
    return models.PositiveSmallIntegerField(
        f"experience for {name}", default=1, validators=between(0, 1000), help_text=help_text
    )


class HouseRules(TurnClock):
    """Every value the rules let the GM change."""

    currency = models.CharField(
        max_length=20, help_text="The name of the money, in the plural, such as “C-bills”."
    )
    starting_funds = models.PositiveBigIntegerField(help_text="The money that each new army starts with.")
    armies_per_player = models.PositiveSmallIntegerField(default=1, validators=between(1, 50))
    typed_dice = models.BooleanField(
        "players may type in real dice",
        default=False,
        help_text=(
            "Players can roll at the table and type in the result. "
            "The Dice page marks those rolls, because the app cannot check them."
        ),
    )
    gm_confirms_reports = models.BooleanField(
        "a GM confirms players’ battle reports",
        default=False,
        help_text=(
            "A report lists the damage that an army took. With this on, it counts only after a GM confirms "
            "it, and its units cannot be repaired or moved before that."
        ),
    )

    bid_step = models.PositiveBigIntegerField(
        validators=[MinValueValidator(1)],
        help_text="The smallest opening bid, and the smallest amount by which a bid can be raised.",
    )
    reserve_percent = models.PositiveSmallIntegerField(
        "the Fixers’ reserve (%)",
        default=0,
        validators=between(0, 100),
        help_text=(
            "The minimum opening bid, as a percentage of the lot’s normal cost. Use it if your players are "
            "allies and would not bid against each other. Leave it at 0 for no reserve."
        ),
    )
    lots_one_at_a_time = models.BooleanField(
        "reveal lots one at a time",
        default=False,
        help_text="If this is off, players see every lot before the bidding starts.",
    )
    has_guarantee = models.BooleanField(
        "the Fixers give a guarantee",
        default=True,
        help_text="A buyer can return an unused lot within 30 campaign days for a full refund.",
    )
    wrecks_return = models.BooleanField(
        "wrecks come back as lots",
        default=False,
        help_text=(
            "The Fixers repair the salvage that nobody takes after a battle, and sell it at later auctions."
        ),
    )

    repair_target = models.PositiveSmallIntegerField(
        "base repair target",
        default=7,
        validators=between(2, 12),
        help_text=(
            "To repair a critical hit for free, a player must roll this number or higher on 2d6. "
            "Modifiers, such as the site’s workshop, raise or lower it."
        ),
    )
    repair_by_tech_rating = models.BooleanField(
        "tech rating affects repair rolls",
        default=False,
        help_text=(
            "Advanced parts are harder to repair. The target changes by −4 for tech rating A, up to +3 for F."
        ),
    )
    repair_by_quality = models.BooleanField(
        "unit quality affects repair rolls",
        default=False,
        help_text=(
            "Well-kept units are easier to repair. "
            "The target changes by +3 for quality A (the worst), down to −2 for F (the best)."
        ),
    )
    repair_by_component = models.BooleanField(
        "the type of part affects repair rolls",
        default=False,
        help_text=(
            "The target depends on the part and how often it was hit. "
            "For example, a gyro adds +1 with one hit and +4 with two."
        ),
    )
    vehicle_part_rate = models.PositiveIntegerField(
        "price of a vehicle’s systems, per ton of vehicle",
        default=USUAL_VEHICLE_PART_RATE,
        validators=between(0, 1_000_000),
        help_text=(
            "The price of a new motive system, stabiliser, turret drive or set of sensors. "
            "At 200, each costs 12,000 on a 60-ton tank."
        ),
    )

    refit_fee_percent = models.PositiveSmallIntegerField(
        "factory refit fee (%)",
        default=20,
        validators=between(0, 1000),
        help_text=(
            "A major refit (class C or higher) needs the factory. "
            "It charges this percentage of the refitted unit’s cost, plus the new parts."
        ),
    )
    first_unit_percent = models.PositiveSmallIntegerField(
        "surcharge on the first fabricated unit (%)",
        default=25,
        validators=between(0, 1000),
        help_text=(
            "The factory can build (fabricate) new units to order. "
            "It adds this to the cost of the first unit in an order."
        ),
    )
    other_units_percent = models.PositiveSmallIntegerField(
        "surcharge on each other unit (%)",
        default=15,
        validators=between(0, 1000),
        help_text="The factory adds this to the cost of every further unit in the same order.",
    )
    fabrication_weeks = models.PositiveSmallIntegerField(
        "weeks to fabricate",
        default=1,
        validators=between(1, 52),
        help_text="How long the factory takes to build an order of new units.",
    )
    bays = models.PositiveSmallIntegerField(
        "factory bays",
        null=True,
        blank=True,
        validators=between(1, 1000),
        help_text="How many orders the factory works on at once. Leave empty for no limit.",
    )
    bar_classes_e_and_f = models.BooleanField(
        "forbid refits of class E and F",
        default=False,
        help_text=(
            "These are the biggest refits. They install CASE, or change the type of myomer, structure, "
            "engine, gyro or cockpit."
        ),
    )
    failed_refit_ends_deployment = models.BooleanField(
        "a failed field refit puts the unit out of action until it reaches Outreach",
        default=False,
        help_text=(
            "A refit away from Outreach needs a roll. If this is off, a unit that fails the roll misses "
            "the rest of the week, and also the next week if it has already fought."
        ),
    )

    freight_per_ton = models.PositiveBigIntegerField(
        help_text="The price of shipping one ton from one site to another, however long the trip takes."
    )
    training_price = models.PositiveBigIntegerField(
        "price of a training step",
        help_text="A pilot’s first step costs this much, the second twice as much, and so on.",
    )
    upkeep_per_ton = models.PositiveBigIntegerField(
        "weekly upkeep per ton",
        default=0,
        validators=between(0, MOST_UPKEEP_PER_TON),
        help_text=(
            "When a week ends, each army pays this for every ton of its units. Leave it at 0 for no upkeep."
        ),
    )
    salary = models.PositiveBigIntegerField(
        "a pilot’s weekly salary",
        default=0,
        help_text=(
            "When a week ends, each army pays this for every living pilot. "
            "You can also give one pilot a different salary."
        ),
    )
    sells_equipment = models.BooleanField(
        "sell the BattleTech equipment list",
        help_text="Armies can buy standard BattleTech weapons, ammunition and equipment.",
    )
    clan_goods = models.BooleanField(
        "sell Clan goods", default=False, help_text="Armies can buy Clan units and parts."
    )
    latest_year = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=between(1, 9999),
        help_text=(
            "Designs introduced after this year, such as 3025, are not for sale. Leave empty for no limit."
        ),
    )
    # New campaigns start with it on. The default is for those from a release that limited only designs.
    year_limits_parts = models.BooleanField(
        "the latest year applies to parts too",
        default=False,
        help_text=(
            "Parts introduced after that year are not for sale either, except as spares for an army’s own "
            "units."
        ),
    )

    outreach_buys = models.BooleanField(
        "Outreach buys units and equipment",
        default=True,
        help_text=(
            "Armies can sell at Outreach. The percentages below set how much of an item’s value they get. "
            "They never get more than was paid for it."
        ),
    )
    sound_unit_percent = _rate(
        "a working unit", 75, "The unit still has at least three quarters of its movement."
    )
    lame_unit_percent = _rate(
        "a slowed unit", 50, "The unit can move, but has less than three quarters of its movement."
    )
    immobile_unit_percent = _rate("a unit that cannot move", 25)
    wreck_percent = _rate("a wreck", 10)
    loose_equipment_percent = _rate("spare parts", 25)
    gm_approves_trades = models.BooleanField(
        "trades need a GM’s approval",
        default=False,
        help_text="When two armies agree on a trade, it waits until a GM approves it.",
    )

    offers_companies = models.BooleanField(
        "kills, lances and deputies",
        default=False,
        help_text="Players can record kills in their reports, group units into lances "
        "and let a friend act for their army.",
    )
    training_steps = models.PositiveSmallIntegerField(
        "most training steps for a pilot",
        default=USUAL_STEPS,
        validators=between(0, ALL_STEPS),
        help_text=(
            "A recruit starts at gunnery 7 and piloting 7, and each step improves one skill by 1. "
            "Six steps reach 4/4 or 3/5, and eight reach 3/3 or 2/4."
        ),
    )
    uses_experience = models.BooleanField(
        "pilots train with experience",
        default=False,
        help_text=(
            "Pilots earn experience points in battle, and pay for training with those instead of money. "
            "The best pilot that an army can hire is then 4/5."
        ),
    )
    experience_per_game = _experience("a game", "The points that a pilot earns for each battle.")
    experience_per_kill = _experience("a kill", "The points that a pilot earns for each enemy destroyed.")
    experience_per_step = _experience(
        "a training step", "A pilot’s first step takes this many points, the second twice as many, and so on."
    )

    class Meta:
        abstract = True

    @property
    def has_running_costs(self) -> bool:
        return bool(self.upkeep_per_ton or self.salary)

    @property
    def sale_limits(self) -> SaleLimits:
        latest_year = self.latest_year if self.year_limits_parts else None
        return SaleLimits(self.clan_goods, latest_year, vehicle_part_rate=self.vehicle_part_rate)

    @property
    def counts_kills(self) -> bool:
        return self.offers_companies or self.uses_experience
