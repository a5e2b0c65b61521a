from django.db import models

from campaign.models.base import between


def _rate(name: str, default: int, help_text: str = "") -> "models.PositiveSmallIntegerField[int, int]":
    """Above 100, buying and selling again would make money."""
    return models.PositiveSmallIntegerField(
        f"{name} fetches, %", default=default, validators=between(0, 100), help_text=help_text
    )


class MarketRules(models.Model):
    """The house rules for selling (W5) and for trades."""

    outreach_buys = models.BooleanField("Outreach buys units and equipment", default=True)
    sound_unit_percent = _rate("a sound unit", 75, "It has at least three quarters of its movement.")
    lame_unit_percent = _rate("a lame unit", 50, "It has less, but can move.")
    immobile_unit_percent = _rate("a unit that cannot move", 25)
    wreck_percent = _rate("a wreck", 10)
    loose_equipment_percent = _rate("loose equipment", 25)
    gm_approves_trades = models.BooleanField(
        "trades need a GM’s approval", default=False, help_text="After both armies have accepted."
    )

    class Meta:
        abstract = True
