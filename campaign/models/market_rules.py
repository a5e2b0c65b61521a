from django.db import models

from campaign.models.base import between


def _rate(name: str, default: int, help_text: str = "") -> "models.PositiveSmallIntegerField[int, int]":
    """Above 100, buying and selling again would make money."""
    return models.PositiveSmallIntegerField(
        f"sale price of {name} (%)", default=default, validators=between(0, 100), help_text=help_text
    )


class MarketRules(models.Model):
    """The house rules for selling (W5) and for trades."""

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

    class Meta:
        abstract = True
