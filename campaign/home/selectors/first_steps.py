"""What a member of a young campaign might do next. Nobody is waiting for these."""

from collections.abc import Iterator, Sequence
from functools import partial

from django.urls import reverse

from campaign.armies.selectors.readiness import Readiness
from campaign.core.registry import Waiting
from campaign.gm.selectors.starting_week import is_still_open
from campaign.models import Army, Battle, Campaign, Design, Membership, Site, Unit
from campaign.rules.presets import Preset
from campaign.rules.words import counted, listed


def first_steps(member: Membership, own_armies: Sequence[Readiness]) -> Iterator[Waiting]:
    campaign = member.campaign
    if campaign.is_archived:
        return
    if member.is_gm and not Battle.objects.filter(campaign=campaign).exists():
        yield from _setting_up(campaign)
    if own_armies:
        yield from _filling_the_roster(campaign, own_armies)
    elif not member.is_gm:
        yield _step(campaign, "You have no army yet", "Create an army", "found_army")


def _has_designs_on_sale(campaign: Campaign) -> bool:
    return Design.objects.filter(campaign=campaign, cost__isnull=False).exists()


def _can_buy(army: Army) -> bool:
    return army.treasury > 0 or army.is_opposition


def _setting_up(campaign: Campaign) -> Iterator[Waiting]:
    """An army that is brought in needs its designs, and its invitation needs the army."""
    step = partial(_step, campaign)
    on_sale = _has_designs_on_sale(campaign)
    armies = list(Army.objects.filter(campaign=campaign))
    is_alone = Membership.objects.filter(campaign=campaign).count() == 1
    if not on_sale and campaign.preset == Preset.STARMARINES:
        url = reverse("auctions:prices", args=[campaign.pk])
        yield Waiting(
            "Enter the vehicles’ prices, from your army lists", "Enter prices", url, holds_up_others=False
        )
    elif not on_sale:
        yield step("Add unit designs to the library, so that armies can buy them", "Add designs", "library")
    if is_alone or len(armies) < 2:
        source = (
            "MegaMek, MekHQ or a spreadsheet" if campaign.preset == Preset.BATTLETECH else "a spreadsheet"
        )
        yield step(f"Already playing? Bring each army in from {source}", "Bring in an army", "bring_in")
    if unclaimed := [army for army in armies if army.awaits_a_player]:
        brought_in = Unit.objects.filter(army__in=unclaimed, origin=Unit.Origin.GRANTED)
        if campaign.week == 1 and brought_in.exists() and is_still_open(campaign):
            yield step(
                "If you are past week 1, set the week before play begins", "Set the week", "starting_week"
            )
        yield step(f"Invite a player to take over {listed(unclaimed, 'or')}", "Invite", "people")
    elif is_alone:
        yield step("Invite your players with a link", "Invite", "people")
    yield from _funding(campaign, armies)
    if not campaign.welcome:
        yield step("Write a welcome for your players’ home page", "Write a welcome", "write_welcome")
    if campaign.freight_per_ton and Site.objects.filter(campaign=campaign).count() == 1:
        yield step(
            "Add a site (a place for battles and contracts) away from Outreach, the home base",
            "Add a site",
            "add_site",
        )
    if len(armies) < 2:
        yield step("Create an army of your own, or an enemy for your players", "Create an army", "found_army")
    else:
        yield step("Set up the first battle", "Set up a battle", "plan_battle")


def _funding(campaign: Campaign, armies: Sequence[Army]) -> Iterator[Waiting]:
    for army in armies:
        if army.player_id and not _can_buy(army) and not army.units.exists():
            text = f"Give {army} some {campaign.currency}, now or when you set up a battle"
            yield _step(campaign, text, "Add money", "enter_money", army.pk)


def _filling_the_roster(campaign: Campaign, own: Sequence[Readiness]) -> Iterator[Waiting]:
    step = partial(_step, campaign)
    has_money = any(_can_buy(each.army) for each in own)
    if has_money and not any(each.unit_count for each in own) and _has_designs_on_sale(campaign):
        yield step("Your army has no units yet", "Buy units", "library")
    for each in own:
        if each.pilotless:
            text = f"{each.army} has {counted(each.pilotless, 'unit')} without a {each.lacking}"
            yield step(text, "Hire", "hire", each.army.pk)


def _step(campaign: Campaign, text: str, action: str, route: str, *ids: int) -> Waiting:
    url = reverse(f"campaign:{route}", args=[campaign.pk, *ids])
    return Waiting(text, action, url, holds_up_others=False)
