"""Founding armies, and the money that comes and goes outside any order."""

from typing import Any

from campaign.core import field_edits, ledger, registry
from campaign.core.boundary import Act
from campaign.core.commands import GM, MEMBER, command, player_of
from campaign.core.parameters import columns_of
from campaign.models import Army, Faction, Membership, User
from campaign.models.armies import MAX_ARMIES
from campaign.rules.inputs import Balance, Name, PositiveAmount, Reason
from campaign.rules.livery import Colour, least_used_colour
from campaign.rules.refusal import Refusal
from campaign.rules.words import counted

SETTINGS = columns_of(
    Army,
    "name",
    "faction",
    "is_hidden",
    "weekly_grant",
    "uses_vehicles_override",
    "has_drivers_override",
    "tech_assistants",
    "tech_teams",
    "repair_modifier",
    "repair_modifier_reason",
)


@command(MEMBER)
def found(
    act: Act,
    *,
    name: Name,
    player: User | None,
    faction: Faction | None = None,
    is_opposition: bool = False,
    brings: Balance | None = None,
) -> Army:
    """A player founds their own army. A GM may found one for anyone, or with no player, to run.

    `brings` is the treasury of an army that was playing before, in place of the starting funds.
    """
    campaign = act.campaign
    if player is None or player != act.actor or is_opposition or brings is not None:
        act.require_gm()
    if is_opposition and player:
        raise Refusal("An opposition army is run by the GM, so it has no player.")
    _require_member(act, player)
    armies = Army.objects.filter(campaign=campaign)
    if armies.count() >= MAX_ARMIES:
        raise Refusal(f"A campaign can have at most {MAX_ARMIES} armies.")
    if not act.is_gm and armies.filter(player=player).count() >= campaign.armies_per_player:
        limit = counted(campaign.armies_per_player, "army", "armies")
        raise Refusal(f"Each player can have {limit} in this campaign. The GM can allow more.")
    colours_in_sight = armies.filter(is_hidden=False).values_list("colour", flat=True)
    army = Army(
        campaign=campaign,
        name=name,
        player=player,
        faction=faction,
        is_opposition=is_opposition,
        is_hidden=is_opposition,
        colour=Colour.GREY if is_opposition else least_used_colour(colours_in_sight),
    )
    field_edits.require_unused_name(army, name)
    army.save()
    if brings is not None:
        ledger.post(act, army, brings, kind=ledger.Kind.GRANT, memo="Brought forward")
    elif not is_opposition:
        ledger.post(act, army, campaign.starting_funds, kind=ledger.Kind.GRANT, memo="Starting funds")
    act.log(f"{army} was created, with {campaign.money(army.treasury)}.", army=army)
    return army


@command(GM)
def hand_over(act: Act, *, army: Army, player: User | None, reason: Reason) -> None:
    """With all that it has and has begun. With no player, the GM runs it."""
    if army.is_opposition:
        raise Refusal("An opposition army is run by the GM, so it has no player.")
    if player == army.player:
        raise Refusal(f"{army} is already run by {player or 'the GM'}. Choose somebody else.")
    _require_member(act, player)
    pass_on(act, army, player, reason)


def pass_on(act: Act, army: Army, player: User | None, reason: str) -> None:
    former, army.player = army.player, player
    army.save(update_fields=["player"])
    army.deputies.all().delete()  # They were the former player's choice.
    registry.army_changed(act, army, ["player"])
    act.log(
        f"{army} was handed over from {former or 'the GM'} to {player or 'the GM'}. Reason: {reason}",
        army=army,
    )


def _require_member(act: Act, player: User | None) -> None:
    if player and not Membership.objects.filter(campaign=act.campaign, user=player).exists():
        raise Refusal(f"{player} has not joined this campaign. Send them an invitation first.")


@command(player_of("army"), fields=SETTINGS)
def edit(act: Act, /, *, army: Army, **values: Any) -> None:
    """A player may rename their army. All else about it bears on the rules, and is the GM's to set."""
    if set(values) - {"name"}:
        act.require_gm()
    if values.get("is_hidden") and not army.is_opposition:
        raise Refusal("Only the opposition can be hidden.", field="is_hidden")
    field_edits.require_unused_name(army, values.get("name", army.name))
    fields = [name for name, value in values.items() if value != getattr(army, name)]
    if changed := field_edits.apply(army, values):
        registry.army_changed(act, army, fields)
        act.log(f"{army} changed: {changed}.", army=army)


@command(GM)
def grant(act: Act, *, army: Army, amount: PositiveAmount, reason: Reason) -> None:
    ledger.post(act, army, amount, kind=ledger.Kind.GRANT, memo=reason)
    act.log(f"{army} was granted {act.campaign.money(amount)}: {reason}", army=army)


@command(GM)
def deduct(act: Act, *, army: Army, amount: PositiveAmount, reason: Reason) -> None:
    """The GM's correction, such as taking back a mistyped grant. It may leave a debt."""
    ledger.post(act, army, -amount, kind=ledger.Kind.CORRECTION, memo=reason)
    act.log(f"{act.campaign.money(amount)} was taken from {army}: {reason}", army=army)


@command(player_of("army"))
def spend(act: Act, *, army: Army, amount: PositiveAmount, reason: Reason) -> None:
    """W3: named spending on things the app does not track."""
    ledger.require_funds(act, army, amount)
    ledger.post(act, army, -amount, kind=ledger.Kind.SPENDING, memo=reason)
    act.log(f"{army} spent {act.campaign.money(amount)} on {reason}.", army=army)


def pay_weekly_grants(act: Act) -> None:
    for army in Army.objects.filter(campaign=act.campaign, weekly_grant__gt=0):
        ledger.post(act, army, army.weekly_grant, kind=ledger.Kind.GRANT, memo="Weekly grant")
        act.log(f"{army} received its weekly {act.campaign.money(army.weekly_grant)}.", army=army)
