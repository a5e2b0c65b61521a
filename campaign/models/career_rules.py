from django.db import models

from campaign.models.base import between
from campaign.rules.economy.pilots import ALL_STEPS, USUAL_STEPS


def _experience(name: str, help_text: str) -> "models.PositiveSmallIntegerField[int, int]":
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
    def counts_kills(self) -> bool:
        return self.offers_companies or self.uses_experience
