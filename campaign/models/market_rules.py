from django.db import models

from campaign.models.base import between


def _rate(name: str, default: int, help_text: str = "") -> "models.PositiveSmallIntegerField[int, int]":
    """Above 100, buying and selling again would make money."""
    return models.PositiveSmallIntegerField(
        f"{name} sells for, %", default=default, validators=between(0, 100), help_text=help_text
    )


class MarketRules(models.Model):
    """The house rules for selling (W5) and for trades."""

    outreach_buys = models.BooleanField("Outreach buys units and equipment", default=True)
    sound_unit_percent = _rate(
        "a mobile unit", 75, "This is for a unit with at least three quarters of its movement."
    )
    lame_unit_percent = _rate(
        "a slowed unit", 50, "This is for a unit that is slower than that, but can move."
    )
    immobile_unit_percent = _rate("a unit that cannot move", 25)
    wreck_percent = _rate("a wreck", 10)
    loose_equipment_percent = _rate("a spare part", 25)
    gm_approves_trades = models.BooleanField(
        "trades need a GM’s approval",
        default=False,
        help_text="The GM is asked once both armies have accepted.",
    )

    class Meta:
        abstract = True
