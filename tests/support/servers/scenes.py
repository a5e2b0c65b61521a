"""What an installation's console is asked to set up, and to read back."""

from dataclasses import dataclass, field
from datetime import timedelta

from django.apps import apps
from django.conf import settings
from django.core import serializers
from django.urls import reverse
from django.utils import timezone

from auctions.models import Auction, Entry
from auctions.rules.moves import Action
from auctions.rules.turn_order import Call
from auctions.selectors.auction_state import state_of
from auctions.services import opening, table
from campaign.core.boundary import acting_as_system
from campaign.models import Army, Campaign, Design, DueWork, Event, LedgerEntry, Membership
from campaign.rules.presets import Preset
from campaign.web.streams import stream_path
from tests.support.campaigns.game import Game
from tests.workshop.repairs.repairing import damaged, lost, report
from workshop.models import RepairOrder

WEEKLY_GRANT = 1000


@dataclass(frozen=True)
class Scene:
    pk: int
    sessions: dict
    urls: dict


@dataclass(frozen=True)
class Standing:
    week: int = 1
    weekly_grants: int = 0
    bids: list = field(default_factory=list)
    spendings: list = field(default_factory=list)
    timeouts: int = 0
    repair_orders: int = 0
    imports: int = 0
    designs: int = 1


def gms_stream(pk):
    return stream_path(Membership.objects.get(campaign=pk, is_gm=True).pk)


def set_scene():
    """Both armies have a weekly grant and are in an auction. The Ravens have a unit to repair."""
    game = Game(Preset.BATTLETECH)
    Army.objects.filter(campaign=game.pk).update(weekly_grant=WEEKLY_GRANT)
    damaged(game, report(CT=lost(armor=5)))
    game.house_rules(turn_limit=timedelta(hours=1))
    game.by_gm(table.fill)
    auction = game.by_gm(opening.open_among, armies=[game.ravens, game.wolves])
    game.by_gm(opening.call, auction=auction, army=state_of(auction).awaited[0].army, called=Call.ODD)
    routes = {
        "room": ("auctions:room", auction.pk),
        "repair": ("workshop:repair_army", game.ravens.pk),
        "spend": ("campaign:enter_money", game.ravens.pk),
        "advance": ("campaign:advance",),
        "upload": ("campaign:upload",),
    }
    return Scene(
        game.pk,
        {user.username: session_of(game, user) for user in (game.gm, game.alice, game.bob)},
        {name: reverse(route, args=[game.pk, *ids]) for name, (route, *ids) in routes.items()},
    )


def session_of(game, user):
    return game.visitor(user).client.cookies[settings.SESSION_COOKIE_NAME].value


def standing(pk):
    ledger = LedgerEntry.objects.filter(campaign=pk).order_by("pk")
    entries = Entry.objects.filter(campaign=pk)
    return Standing(
        week=Campaign.objects.get(pk=pk).week,
        weekly_grants=ledger.filter(memo="Weekly grant").count(),
        bids=[entry.amount for entry in entries.filter(action=Action.BID)],
        spendings=[entry.memo for entry in ledger.filter(kind=LedgerEntry.Kind.SPENDING)],
        timeouts=entries.filter(timed_out=True).count(),
        repair_orders=RepairOrder.objects.filter(campaign=pk).count(),
        imports=Event.objects.filter(campaign=pk, text__contains="joined the library").count(),
        designs=Design.objects.filter(campaign=pk).count(),
    )


def end_the_turn(pk):
    """As if its hour had passed."""
    with acting_as_system(pk) as act:
        Auction.objects.filter(campaign=pk).update(deadline=act.now)
        DueWork.objects.filter(campaign=pk, kind=Auction.DUE_KIND).update(due_at=act.now)


def end_leases():
    """As if their minute had passed. Returns how many there were."""
    return DueWork.objects.exclude(leased_until=None).update(leased_until=timezone.now())


def nothing_is_due():
    return not DueWork.objects.filter(due_at__lte=timezone.now()).exists()


def every_row():
    """Of every table, by its label and key."""
    return {
        (row["model"], row["pk"]): row["fields"]
        for model in apps.get_models()
        for row in serializers.serialize("python", model._base_manager.all())
    }
