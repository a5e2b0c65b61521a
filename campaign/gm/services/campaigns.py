"""Starting a campaign, and changing its house rules."""

from typing import Any

from django.db import transaction

from campaign.core import field_edits, registry
from campaign.core.boundary import Act, acting_as_system
from campaign.core.commands import GM, command
from campaign.core.parameters import columns_of
from campaign.core.registry import Moment
from campaign.models import Campaign, Faction, Membership, Site, User
from campaign.models.house_rules import HouseRules
from campaign.rules.inputs import Prose
from campaign.rules.presets import MERCENARY_HOUSE_RULES, PRESETS, Preset
from campaign.rules.sites import Facility

HOUSE_RULES = columns_of(Campaign, "name", *(field.name for field in HouseRules._meta.fields))


@transaction.atomic
def start(
    *,
    founder: User | None,
    name: str,
    preset: Preset,
    key: str,
    time_zone: str = "UTC",
    is_sample: bool = False,
    is_mercenary: bool = False,
) -> Campaign:
    """With no founder it is a quick campaign.

    There is no campaign to lock yet, so the form's key is kept on the campaign itself.
    """
    data = PRESETS[preset]
    campaign, is_new = Campaign.objects.get_or_create(
        creation_key=key,
        defaults={
            "name": name,
            "preset": preset,
            "is_sample": is_sample,
            "is_quick": founder is None,
            "time_zone": time_zone,
            "currency": data.currency,
            "starting_funds": data.starting_funds,
            "bid_step": data.bid_step,
            "freight_per_ton": data.freight_per_ton,
            "training_price": data.training_price,
            "sells_equipment": data.sells_equipment,
            "wrecks_return": data.wrecks_return,
            "year_limits_parts": True,
            "is_mercenary": is_mercenary,
            **(MERCENARY_HOUSE_RULES if is_mercenary else {}),
        },
    )
    if not is_new:
        return campaign
    if founder:
        Membership.objects.create(campaign=campaign, user=founder, is_gm=True)
    with acting_as_system(campaign.pk, asked_by=founder) as act:
        act.dice.replace_seed()
        Faction.objects.bulk_create(Faction(campaign=campaign, name=faction) for faction in data.factions)
        Site.objects.create(
            campaign=campaign,
            name="Outreach",
            is_outreach=True,
            facility=Facility.FACTORY,
            markup=0,
            travel_weeks=data.travel_weeks,
        )
        registry.at[Moment.STARTED](act)
        flavour = " for a mercenary company" if is_mercenary else ""
        act.log(f"{name} began, with the {data.label} rules{flavour}.")
    return act.campaign


@command(GM, fields=HOUSE_RULES)
def change_house_rules(act: Act, /, **values: Any) -> None:
    if changed := field_edits.apply(act.campaign, values):
        registry.at[Moment.HOUSE_RULES_CHANGED](act)
        act.log(f"House rules changed: {changed}.")


@command(GM)
def write_welcome(act: Act, *, welcome: Prose) -> None:
    """An empty one removes it."""
    if field_edits.apply(act.campaign, {"welcome": welcome}):
        act.log(f"The welcome on the home page was {'changed' if welcome else 'removed'}.")


@command(GM)
def reveal_seed(act: Act) -> None:
    act.dice.replace_seed()
    act.log("The dice seed was revealed and replaced. Every roll so far can now be checked.")


def reseed_after_restore() -> None:
    """Rolls made since the backup would come up again, and its seeds may since have been shown."""
    for pk in Campaign.objects.values_list("pk", flat=True):
        with acting_as_system(pk, even_if_archived=True) as act:
            act.dice.replace_seed()
            act.log("The server was restored from a backup, so the dice seed was revealed and replaced.")
