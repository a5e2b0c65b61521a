"""Every page, on a phone and in both themes. The fixture also fails on anything in the console."""

import pytest
from allauth.account.models import EmailConfirmationHMAC
from django import forms
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from django.urls import reverse

from auctions.models import QuickAuction
from auctions.views.seat_links import LinkPurpose, link
from campaign.armies.services import retirement
from campaign.gm.services import corrections
from campaign.models import Army, Battle, Invitation, Membership, PublicPage, User
from campaign.notices.services.mail_links import StopLink
from campaign.rules.presets import Preset
from tests.support.campaigns import arming
from tests.support.campaigns.accounts import at_their_own_keyboard, give_address
from tests.support.campaigns.auction import KRAITS, ROMMEL, Room, price
from tests.support.campaigns.game import Game, account, fresh
from tests.support.campaigns.lived_in import lived_in
from tests.support.files import mekhq, mul, spreadsheets
from tests.support.files.mtf import mtf, zipped
from tests.support.files.troops import platoon, squad
from tests.support.files.vehicles import TANK
from tests.support.pages.forms import form_on
from tests.support.pages.routes import addresses, working_addresses
from tests.support.pages.tour import Tour, pages_and_previews, templates_with
from tests.support.pages.visitor import Visitor
from workshop.services import drafts

pytestmark = [pytest.mark.browser, pytest.mark.timeout(1200)]


def test_every_page_preview_and_confirmation(open_browser, loaded_dice, settings):
    settings.SENDS_MAIL = settings.OPEN_SIGNUP = True
    settings.SOCIALACCOUNT_PROVIDERS = {"discord": {"APP": {"client_id": "1", "secret": "2"}}}
    tour = Tour(open_browser())
    for preset in Preset:
        campaign = lived_in(account("gm"), preset)
        every_route(tour, campaign)
        public_pages(tour, campaign)
    game, marines = Game(Preset.BATTLETECH), Game(Preset.STARMARINES)
    uploads(tour, game)
    other_kinds_of_unit(tour, game)
    what_has_left_play(tour, game)
    bidding_and_arming(tour, marines, loaded_dice)
    quick_auction(tour)
    strangers_pages(tour)
    account_pages(tour)
    error_pages(tour, game)

    assert tour.faults == []
    assert pages_and_previews() - tour.templates == set(), "Lead the tour to these, in a scene below."


def every_route(tour, campaign):
    rival = Membership.objects.create(campaign=campaign, user=account("rival")).user
    gm = Visitor(account("gm"))
    for visitor in (gm, Visitor(rival)):
        tour.visit(*map(visitor.client.get, addresses(campaign.pk).values()))
    tour.visit(*working_addresses(gm, campaign.pk).values())


def public_pages(tour, campaign):
    front = PublicPage.objects.get(campaign=campaign).get_absolute_url()
    army = Army.objects.filter(campaign=campaign).earliest("pk")
    battle = Battle.objects.filter(campaign=campaign).earliest("pk")
    tour.visit(*map(Visitor(None).get, (front, f"{front}armies/{army.pk}/", f"{front}battles/{battle.pk}/")))


def uploads(tour, game):
    """Each kind of file, with something in it to ask about or to refuse."""
    gm, unit = game.visitor(game.gm), game.unit()
    unknown = mul.entity(name="Nonesuch NS-1")
    save = mekhq.save(units=[mekhq.unit("one", drivers=["ann"])], people=[mekhq.person("ann")])
    book = spreadsheets.workbook(
        Tanks=[["Name", "Cost"], [unit.design.name, 12], ["Nonesuch", "dear"]],
        Old=[["Name", "Cost"], ["A", 4]],
    )
    side = game.battle(unit).combatants.get(army=game.ravens)
    result = mul.unit_list(mul.entity(mul.location("LA", mul.armor(2))), unknown)
    designs = SimpleUploadedFile("units.zip", zipped({"good.mtf": mtf(), "bad.mtf": b"Not a design"}))
    for answer in (
        mekhq.preview_army(gm, mul.unit_list(mul.entity(pilot="Zoë"), unknown)),
        mekhq.preview_army(gm, save, "Magpies.cpnx"),
        spreadsheets.preview(gm, book, "auctions:import_prices"),
        spreadsheets.preview(gm, f"Army,Design\nRavens,{unit.design}\nRavens,Nonesuch", "campaign:bring_in"),
        gm.post("campaign:results", side, uploads=[mul.upload(result)]),
        gm.post("campaign:upload", uploads=[designs]),
        gm.post("/load/", file=SimpleUploadedFile("broken.stormcrow", b"Not a campaign")),
        gm.post("/load/", file=SimpleUploadedFile("whole.stormcrow", game.download())),
    ):
        tour.show(answer, even_if_seen=True)


def other_kinds_of_unit(tour, game):
    gm = game.visitor(game.gm)
    tank, *_ = units = [game.unit(design=game.design(mech=design)) for design in (TANK, squad(), platoon())]
    for unit in units:
        tour.visit(gm.get("campaign:design", unit.design), gm.get("campaign:unit", unit))
    tour.visit(gm.get("workshop:draft", game.by_gm(drafts.start_refit, unit=tank)))


def what_has_left_play(tour, game):
    gm, unit, army = game.visitor(game.gm), game.unit(game.wolves), game.army("Magpies")
    game.by_gm(corrections.remove_unit, unit=unit, reason="A slip")
    game.by_gm(retirement.retire, row=army)
    game.by_gm(retirement.retire, row=game.ridge)
    tour.visit(
        gm.get("campaign:unit", unit),
        gm.get("campaign:army", army),
        gm.get("campaign:ship", game.wolves, game.outreach),
    )


def bidding_and_arming(tour, marines, loaded_dice):
    alice = marines.visitor(marines.alice)
    arming.describe_rommel(marines)
    arming.stock_armoury(marines)
    unit = arming.from_the_fixers(marines, marines.design("Rommel"))
    tour.visit(alice.get("campaign:unit", unit), alice.get("campaign:arm", unit))

    price(marines, Rommel=20)
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS)
    bid = form_on(alice.get(room.auction.get_absolute_url()), "auctions:move")
    tour.show(alice.send(bid, move="bid", amount=1, heeded=""))
    tour.show(alice.send(bid, move="pass", unconfirmed="Pass on this lot?"))


def quick_auction(tour):
    host, rival = Visitor(None), Visitor(None)
    start = host.get("/quick/")
    tour.show(start)
    tour.show(host.post("/quick/"))
    room = host.send(
        form_on(start, "quick_auction"), race="Norx", rivals_race="Dran", points=40, one_device=None
    )
    game = QuickAuction.objects.get()
    for answer in (
        room,
        host.get(f"/c/{game.campaign_id}/rules/"),
        host.get(f"{game.auction.get_absolute_url()}summary/"),
        host.get("/quick/"),
        rival.client.get(link(room.wsgi_request, LinkPurpose.JOIN, game.rival.player)),
        rival.client.get(link(room.wsgi_request, LinkPurpose.RESUME, game.host.player)),
    ):
        tour.show(answer, even_if_seen=True)


def strangers_pages(tour):
    stranger = Visitor(None)
    for address in ("/", "/api/v1/", "/accounts/password/reset/done/", "/accounts/discord/login/"):
        tour.show(stranger.get(address))
    for address in ("/accounts/signup/", "/accounts/login/", "/accounts/password/reset/"):
        tour.show(stranger.get(address))
        tour.show(stranger.post(address), even_if_seen=True)
    for address in ("/join/dead/", "/quick/join/dead/", "/accounts/password/reset/key/1-dead/"):
        tour.show(stranger.get(address))
    tour.show(Visitor(account("newcomer")).get(Invitation.objects.earliest("pk").get_absolute_url()))
    room = stranger.post("/sample/", preset="starmarines")
    tour.show(room, even_if_seen=True)
    tour.show(stranger.get(reverse("campaign:keep_sample", args=[room.context["campaign"].pk])))


def account_pages(tour):
    tour.show(Visitor(User.objects.create_user("no-password")).get("/accounts/password/set/"))
    user = account("gm")
    address = give_address(user, is_confirmed=False)
    gm = at_their_own_keyboard(user)
    for page in ("/", "/server/", "/start/", "/load/", "/quick/", StopLink(user, address.email).url):
        tour.show(gm.client.get(page))
    confirmation = f"confirm-email/{EmailConfirmationHMAC(address).key}/"
    for page in ("", "password/", "email/", "social/", "reauthenticate/", "logout/", confirmation):
        tour.show(gm.get(f"/accounts/{page}"))
    for page in ("/start/", "/accounts/password/"):
        tour.show(gm.post(page), even_if_seen=True)


def error_pages(tour, game):
    """Most are only a message, and are drawn without the trouble that leads to them."""
    alice = game.visitor(game.alice)
    tour.show(alice.get("campaign:dashboard"))
    tour.show(alice.get("/nowhere/"))
    for name in sorted(templates_with('{% extends "message_page.html" %}') - tour.templates):
        tour.show_html(name, render_to_string(name))
    draft = game.by_gm(drafts.start_refit, unit=game.unit())
    for name, context in {
        "workshop/draft_outdated.html": {"campaign": game.campaign, "draft": fresh(draft)},
        "socialaccount/signup.html": {"form": forms.Form()},
    }.items():
        tour.show_html(name, render_to_string(name, context, alice.get("/").wsgi_request))
