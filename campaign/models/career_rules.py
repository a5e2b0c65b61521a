from django.db import models

from campaign.models.base import between
from campaign.rules.economy.pilots import ALL_STEPS, USUAL_STEPS


def _experience(name: str, help_text: str = "") -> "models.PositiveSmallIntegerField[int, int]":
    return models.PositiveSmallIntegerField(
        f"experience for {name}", default=1, validators=between(0, 1000), help_text=help_text
    )


class CareerRules(models.Model):
    """The house rules for pilots’ careers (W6) and for companies (W9)."""

    offers_companies = models.BooleanField(
        "kills, lances and deputies",
        default=False,
        help_text="Players can record kills in their reports, group units into lances "
        "and let a friend act for their army.",
    )
    training_steps = models.PositiveSmallIntegerField(
        "steps of training",
        default=USUAL_STEPS,
        validators=between(0, ALL_STEPS),
        help_text="A recruit is 7/7. Six steps lead to 4/4 or 3/5, and eight to 3/3 or 2/4.",
    )
    uses_experience = models.BooleanField(
        "pilots train with experience",
        default=False,
        help_text="They earn it in battle and spend it in place of money, at the three rates below. "
        "Money then hires a recruit of 4/5 at best.",
    )
    experience_per_game = _experience("a game")
    experience_per_kill = _experience("a kill")
    experience_per_step = _experience("a training step", "A pilot’s nth step takes n times this.")

    class Meta:
        abstract = True

    @property
    def counts_kills(self) -> bool:
        return self.offers_companies or self.uses_experience
