"""Lived-in sample campaigns, played through the ordinary services so that their books are real."""

from django.db import transaction

from campaign.core.boundary import Act, acting
from campaign.core.commands import GM, command
from campaign.gm.services import campaigns, deletion
from campaign.home.services.sample import battletech, starmarines
from campaign.models import Campaign, User
from campaign.rules.presets import PRESETS, Preset
from campaign.rules.refusal import Refusal

_STORIES = {Preset.BATTLETECH: battletech.play, Preset.STARMARINES: starmarines.play}


@transaction.atomic
def make(*, founder: User, preset: Preset, key: str, time_zone: str = "UTC") -> Campaign:
    name = f"{PRESETS[preset].label} sample"
    campaign = campaigns.start(
        founder=founder, name=name, preset=preset, key=key, time_zone=time_zone, is_sample=True
    )
    with acting(campaign.pk, founder) as act:
        if act.campaign.week == 1:  # Otherwise this is a second click, and the story has been played.
            _STORIES[preset](act)
    return act.campaign


@command(GM, even_if_archived=True)
def delete(act: Act) -> None:
    if not act.campaign.is_sample:
        raise Refusal("Only a sample campaign can be deleted.")
    deletion.delete(act)
