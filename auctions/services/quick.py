"""An auction for one game of StarMarines, in a campaign that its two players never see."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.db import transaction

from auctions.models import ProposedCost, QuickAuction
from auctions.selectors import quick
from auctions.services import opening, seats
from auctions.services.table import state_normal_costs
from campaign.armies.services import armies
from campaign.battles.services import battles
from campaign.core import due_work, ledger
from campaign.core.boundary import Act, acting_as_system, bookkeeping
from campaign.core.commands import MEMBER, command
from campaign.gm.services import campaigns, deletion
from campaign.market.selectors.market import outreach
from campaign.models import Army, Campaign, Design, DueWork, Faction, User
from campaign.people.selectors import people
from campaign.people.services import guests
from campaign.rules.inputs import Amount
from campaign.rules.presets import Preset
from campaign.rules.refusal import Refusal, RefusalCode
from campaign.rules.words import listed

Seating = QuickAuction.Seating


@dataclass(frozen=True)
class QuickPlayer:
    race: str
    points: int
    name: str = ""


@transaction.atomic
def start(*, host: QuickPlayer, rival: QuickPlayer, on_one_device: bool, key: str) -> QuickAuction:
    host, rival = _named(host, rival)
    name = f"{host.race} against {rival.race}"
    campaign = campaigns.start(founder=None, name=name, preset=Preset.STARMARINES, key=key)
    with acting_as_system(campaign.pk) as act:
        if started := quick.of(act.campaign):
            return started  # The form was sent twice.
        first, second = _found(act, host), _found(act, rival)
        game = battles.plan(act, name="one game", site=outreach(act.campaign), sides={first: 1, second: 2})
        auction = opening.open_for_battle(act, battle=game)
        started = QuickAuction.objects.create(
            campaign=act.campaign, auction=auction, host=first, rival=second, seating=Seating.INVITED
        )
        due_work.schedule(act, QuickAuction.DUE_KIND, started.pk, at=act.now + QuickAuction.LIFE)
        if on_one_device:
            share_device(act)
        return started


def _named(host: QuickPlayer, rival: QuickPlayer) -> tuple[QuickPlayer, QuickPlayer]:
    first, second = host.name or host.race, rival.name or rival.race
    if first.lower() == second.lower():
        first, second = f"{first} 1", f"{second} 2"
    return replace(host, name=first), replace(rival, name=second)


def _found(act: Act, side: QuickPlayer) -> Army:
    faction = Faction.objects.get(campaign=act.campaign, name=side.race)
    army = armies.found(act, name=side.name, player=guests.admit(act), faction=faction)
    ledger.post(act, army, side.points, kind=ledger.Kind.GRANT, memo="Build points")
    return army


@command(MEMBER, for_guests_too=True)
def take_rivals_seat(act: Act) -> None:
    """Only once, or whoever sent the link could use it to read the rival's standing orders."""
    game = _seat_rival(act, Seating.TWO_DEVICES)
    if act.actor != game.rival.player:
        raise Refusal(f"Only the guest who was invited can bid for {game.rival}.", RefusalCode.NOT_ALLOWED)
    act.log(f"{game.rival} joined the auction.", army=game.rival)


@command(MEMBER, for_guests_too=True)
def move_seat(act: Act) -> None:
    """Whoever held it before loses it, and so cannot read the standing orders that are left afterwards."""
    _game(act)
    guest = act.actor
    if not guest or not User.objects.filter(pk=guest.pk, username=guest.username).exists():
        raise Refusal("This link has just been used, and it works only once.")
    guests.end_sessions(guest)
    moved = listed(Army.objects.filter(campaign=act.campaign, player=guest))
    act.log(f"The bidding for {moved} moved to another device.")


@command(MEMBER, for_guests_too=True)
def share_device(act: Act) -> None:
    game = _seat_rival(act, Seating.ONE_DEVICE)
    _give_army(act, game.rival, game.host.player)
    act.log("Both armies bid on this device.")


@command(MEMBER, for_guests_too=True)
def stop_sharing_device(act: Act) -> None:
    """The rival's seat is empty again, and its invitation works."""
    game = _game(act)
    if not game.is_on_one_device:
        raise Refusal(f"{game.rival} is not bidding on this device.")
    game.seating = Seating.INVITED
    game.save(update_fields=["seating"])
    (absent_guest,) = set(people.users(act.campaign)) - {game.host.player}
    _give_army(act, game.rival, absent_guest)
    act.log(f"{game.rival} will bid on a device of its own.")


def _give_army(act: Act, army: Army, guest: User | None) -> None:
    army.player = guest
    army.save(update_fields=["player"])
    seats.follow_army(act, army, ["player"])


def _seat_rival(act: Act, seating: Seating) -> QuickAuction:
    game = _game(act)
    if not game.awaits_rival:
        raise Refusal(f"Someone has already joined as {game.rival}.")
    game.seating = seating
    game.save(update_fields=["seating"])
    return game


@command(MEMBER, for_guests_too=True)
def agree_costs(act: Act, *, costs: Mapping[Design, Amount]) -> None:
    """F6. A figure that matches the other player's is agreed, and any other waits for them.

    Sending the figure that is already agreed turns down a correction of it.
    """
    game, proposed, agreed = _game(act), quick.proposals(act.campaign), {}
    for design, amount in costs.items():
        theirs = proposed.get(design.pk)
        is_confirmed = theirs and theirs.amount == amount and theirs.player != act.actor
        if game.is_on_one_device or is_confirmed or amount == design.normal_cost:
            agreed[design] = amount
        else:
            ProposedCost.objects.update_or_create(
                campaign=act.campaign, design=design, defaults={"amount": amount, "player": act.actor}
            )
    ProposedCost.objects.filter(design__in=agreed).delete()
    with act.unattended():
        state_normal_costs(act, costs=agreed)


def _game(act: Act) -> QuickAuction:
    if (game := quick.of(act.campaign)) is None:
        raise Refusal("Players can do that only in a quick auction. In a campaign, ask the GM.")
    return game


def expire(due: DueWork) -> None:
    if Campaign.objects.filter(pk=due.campaign_id).exists():
        with bookkeeping(due.campaign_id) as act:
            deletion.delete(act)
