"""Publishing a campaign, what strangers then see, and what they never do."""

import gzip
import html
import io
import re
from urllib.parse import urldefrag, urljoin

import pytest
from django.core.cache import caches
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.urls import resolve, reverse
from PIL import Image, ImageColor

from campaign.armies.insignia import read_upload
from campaign.armies.services import armies, livery, retirement
from campaign.battles.services import battles, stories
from campaign.designs.condition import Condition
from campaign.gm.services import archive
from campaign.models import Army, Battle, Campaign, Fielding, Kill, PublicPage, User
from campaign.people.services import invitations
from campaign.rules.livery import PAINTS
from campaign.rules.presets import Preset
from campaign.showcase import public_urls, services
from campaign.transfer.services import campaign_file
from campaign.web import limits
from tests.support.campaigns.auction import KRAITS, ROMMEL, Room
from tests.support.campaigns.economy import fight
from tests.support.campaigns.game import Game
from tests.support.files.pictures import picture
from tests.support.pages.forms import form_on
from tests.support.pages.visitor import Visitor, words

PUBLIC_ROUTES = {route.name for route in public_urls.urlpatterns}


def publish(game):
    return game.by_gm(services.publish).get_absolute_url()


def paint(game, army, story="Bold"):
    game.by_gm(livery.change, army=army, colour="teal", story=story, insignia=read_upload(picture()))


def skirmish(game, enemy=None, note="We *held*"):
    """The Ravens win, with a kill, and both sides write a note."""
    enemy = enemy or game.wolves
    own = game.unit()
    damage = {own: Condition(), game.unit(enemy): Condition()}
    battle = fight(game, {game.ravens: 1, enemy: 2}, damage, site=game.outreach)
    fielding = Fielding.objects.get(unit=own)
    Kill.objects.create(campaign_id=game.pk, pilot=own.pilot, fielding=fielding, victim="A scout")
    game.by_gm(stories.give_result, battle=battle, winner=1)
    for combatant in battle.combatants.all():
        author = combatant.army.player or game.gm
        game.by(author, stories.write_note, combatant=combatant, note=f"{note}, say {combatant.army}")
    return battle


def tags(response):
    found = re.findall(r'<meta (?:property|name)="((?:og|twitter):[\w:]+)" content="([^"]*)"', response.text)
    return {name: html.unescape(value) for name, value in found}


def every_answer(address, reader=None):
    """By address: all that can be reached from the public page, its pictures included."""
    client, answers, waiting = Visitor(reader).client, {}, [address]
    while waiting:
        if (url := waiting.pop()) not in answers:
            answers[url] = answer = client.get(url)
            assert answer.status_code == 200, url
            if is_page(answer):
                links = re.findall(r'(?:href="|content="http://testserver)([^"]+)"', answer.text)
                linked = (urldefrag(urljoin(url, link)).url for link in links)
                waiting += [link for link in linked if not link.startswith("/static/")]
    return answers


def is_page(answer):
    return "html" in answer["Content-Type"]


def routes_of(answers):
    return {resolve(url.partition("?")[0]).view_name for url in answers}


@pytest.fixture
def address(game):
    paint(game, game.ravens)
    skirmish(game)
    return publish(game)


def test_a_gm_publishes_it_and_a_stranger_reads_standings_rosters_and_stories(game):
    battle, gm, stranger = skirmish(game), game.visitor(game.gm), Visitor(None)
    page = gm.send(form_on(gm.get("campaign:publishing"), "campaign:publish"))
    address = re.search(r'value="http://testserver(/show/[\w-]{22}/)"', page.text)[1]
    assert address in game.visitor(game.bob).get("campaign:armies").text

    front = stranger.read(address)
    assert "Ravens 1 0 0 Wolves 0 0 1" in front
    assert "Raid Victory for Ravens over Wolves. “We held, say Ravens” Ravens" in front
    assert "Tollkeeper TLK-5A" in stranger.read(f"{address}armies/{game.ravens.pk}/")
    story = stranger.get(f"{address}battles/{battle.pk}/")
    assert "of Ravens destroyed A scout." in words(story)
    assert "We <em>held</em>, say Wolves" in story.text


@pytest.mark.parametrize("is_on", [True, False])
def test_standings_have_kills_only_where_they_are_counted(game, address, is_on):
    game.house_rules(offers_companies=is_on)
    pages = [Visitor(None).read(each) for each in (address, f"{address}armies/{game.ravens.pk}/")]
    pages.append(game.visitor(game.bob).read("campaign:battles"))
    assert ["Kills" in page for page in pages] == [is_on] * 3


def test_taking_it_down_ends_every_address_at_once_and_for_good(game, address):
    answers, gm, stranger = every_answer(address), game.visitor(game.gm), Visitor(None)
    assert routes_of(answers) == PUBLIC_ROUTES
    gm.send(form_on(gm.get("campaign:publishing"), "campaign:take_down"))
    assert {stranger.client.get(url).status_code for url in answers} == {404}
    assert stranger.client.get(publish(game)).status_code == 200
    assert {stranger.client.get(url).status_code for url in answers} == {404}


def test_every_role_gets_the_same_answers_and_none_can_send_anything(game, address):
    def contents(reader):
        caches["public"].clear()
        return {url: answer.content for url, answer in every_answer(address, reader).items()}

    for_strangers = contents(None)
    for reader in (game.gm, game.alice, game.bob, game.outsider, None):
        assert contents(reader) == for_strangers
        assert {Visitor(reader).client.post(url).status_code for url in for_strangers} == {405}


def test_no_answer_holds_a_hidden_army_a_secret_maximum_or_an_account_name(marines, loaded_dice):
    game, phantoms = marines, marines.army("Phantoms", is_opposition=True)
    paint(game, game.ravens)
    paint(game, phantoms, story="Phantoms lurk")
    skirmish(game)
    skirmish(game, phantoms)
    game.by_gm(armies.grant, army=game.ravens, amount=9_000_000, reason="To bid with")
    Room.open(game, loaded_dice, ROMMEL, KRAITS).leave(game.ravens, 7_654_321)
    User.objects.update(username=F("pk") + 55_500_000, first_name="Real Name")
    secrets = [
        "phantom",
        "7654321",
        "7,654,321",
        "real name",
        *User.objects.values_list("username", flat=True),
    ]
    address = publish(game)

    def leaks():
        answers = every_answer(address, game.gm)
        assert routes_of(answers) == PUBLIC_ROUTES
        sent = b" ".join(answer.serialize() for answer in answers.values()).lower()
        return [secret for secret in secrets if secret.encode() in sent]

    assert leaks() == ["phantom"]  # The battle brought it into view.
    game.by_gm(armies.edit, army=phantoms, is_hidden=True)
    assert leaks() == []


def test_a_hidden_army_is_not_in_the_preview_pictures(game):
    phantoms = game.army("Phantoms", is_opposition=True)
    paint(game, phantoms)
    skirmish(game, phantoms)
    address, teal = publish(game), ImageColor.getrgb(PAINTS["teal"])

    def pictures_with_it():
        previews = (answer for url, answer in every_answer(address).items() if "preview.png" in url)
        colours = (Image.open(io.BytesIO(answer.content)).getcolors(10**6) for answer in previews)
        return sum(any(colour == teal for _, colour in each) for each in colours)

    assert pictures_with_it() == 3
    game.by_gm(armies.edit, army=phantoms, is_hidden=True)
    assert pictures_with_it() == 0


def test_what_it_does_not_link_to_cannot_be_opened_by_its_id(game, address):
    other, hidden = Game(Preset.BATTLETECH), game.army("Phantoms", is_opposition=True)
    paint(game, hidden)
    paint(other, other.ravens)
    planned = game.by_gm(battles.plan, name="Ambush", site=game.ridge, sides={game.ravens: 1, hidden: 2})
    out_of_sight = {"army_id": [hidden, other.ravens], "battle_id": [planned, skirmish(other)]}
    token = PublicPage.objects.get().token
    tried = [
        reverse(route.name, args=[token, row.pk])
        for route in public_urls.urlpatterns
        for argument in route.pattern.converters
        for row in out_of_sight.get(argument, ())
    ]
    assert [Visitor(None).client.get(url).status_code for url in tried] == [404] * 10


def test_a_retired_army_stays_in_the_standings_and_has_no_roster(game, address):
    paint(game, game.wolves)
    Battle.objects.update(is_closed=True)
    game.by_gm(retirement.retire, row=game.wolves)
    answers = every_answer(address)
    assert "Wolves 0 0 1" in words(answers[address])
    assert f"{address}armies/{game.wolves.pk}/" not in answers


def test_peoples_text_stays_text(game):
    Campaign.objects.update(name='<i>"Season')
    Army.objects.filter(pk=game.ravens.pk).update(name='<i>"Вороны 🐦')
    paint(game, game.ravens, story='<i>"Bold')
    Battle.objects.filter(pk=skirmish(game, note='<i>"').pk).update(name='<i>"' + "W" * 56)
    for page in filter(is_page, every_answer(publish(game)).values()):
        assert "<i>" not in page.text
        assert tags(page)["og:title"] in ('<i>"Season', '<i>"Вороны 🐦', "Wolves", '<i>"' + "W" * 56)


def test_it_is_not_indexed_passes_on_no_referrer_and_sets_no_cookie(address):
    for url, answer in every_answer(address).items():
        assert (answer["X-Robots-Tag"], answer["Referrer-Policy"]) == ("noindex, nofollow", "no-referrer")
        assert answer["Cache-Control"].startswith("private, ")
        assert ("no-cache" in answer["Cache-Control"]) == ("insignia" not in url)
        assert not answer.cookies


def test_its_address_does_not_travel_in_a_campaign_file(game, address):
    file = game.download()
    assert PublicPage.objects.get().token.encode() not in gzip.decompress(file)
    campaign_file.load(io.BytesIO(file), founder=game.gm, key="moved")
    assert PublicPage.objects.get().campaign_id == game.pk


def test_an_archived_campaign_can_be_published_and_taken_down(game):
    game.by_gm(archive.archive)
    address = publish(game)
    assert "Ended in week 1" in Visitor(None).read(address)
    game.by_gm(services.take_down)
    assert Visitor(None).get(address).status_code == 404


def test_each_page_has_a_preview_with_a_real_png(address):
    previews = [tags(page) for page in filter(is_page, every_answer(address).values())]
    assert {each["og:title"]: each["og:description"].partition(" Pilot")[0] for each in previews} == {
        "Test season": "2 armies, and 1 battle fought. In the lead: Ravens.",
        "Ravens": "1 unit. Battles: 1 won, 0 drawn, 0 lost. Bold",
        "Wolves": "1 unit. Battles: 0 won, 0 drawn, 1 lost.",
        "Raid": "Victory for Ravens over Wolves.",
    }
    for each in previews:
        assert each["twitter:card"] == "summary_large_image"
        assert each["og:url"].startswith("http://testserver/show/")
        assert each["og:image"].startswith(each["og:url"])
        drawn = Image.open(io.BytesIO(Visitor(None).client.get(each["og:image"]).content))
        assert (drawn.format, drawn.size) == (
            "PNG",
            (int(each["og:image:width"]), int(each["og:image:height"])),
        )


def test_previews_use_the_sites_public_address_if_it_has_one(address, settings):
    settings.SITE_URL = "https://stormcrow.example.org"
    assert tags(Visitor(None).get(address))["og:url"] == settings.SITE_URL + address


def test_every_other_link_gets_one_general_preview(game):
    invitation = game.by_gm(invitations.invite, as_gm=False)
    links = ["/", "/accounts/login/", invitation.get_absolute_url(), game.ravens.get_absolute_url()]
    first, *others = (tags(Visitor(None).get(link)) for link in links)
    assert others == [first] * 3
    assert (first["og:title"], first["og:image"]) == ("Stormcrow", "http://testserver/static/crow.png")
    assert Image.open(io.BytesIO(Visitor(None).client.get(first["og:image"]).getvalue())).format == "PNG"


def test_a_request_for_a_host_that_is_not_allowed_still_gets_its_explanation(db):
    answer = Visitor(None).client.get("/", headers={"Host": "elsewhere.example"})
    assert (answer.status_code, "STORMCROW_ALLOWED_HOSTS" in answer.text) == (400, True)


def queries_for(url):
    with CaptureQueriesContext(connection) as queries:
        assert Visitor(None).client.get(url).status_code == 200
    return len(queries)


def test_a_page_takes_no_more_queries_in_a_larger_campaign_and_one_when_it_is_read_again(game, address):
    urls = list(every_answer(address))
    assert {queries_for(url) for url in urls} == {1}
    game.advance()
    small = [queries_for(url) for url in urls]
    for name in ("Otters", "Stoats", "Voles"):
        paint(game, army := game.army(name))
        skirmish(game, army)
    assert [queries_for(url) for url in urls] == small
    assert "Voles" in Visitor(None).read(address)


def test_long_lists_are_paged(game, address, monkeypatch):
    monkeypatch.setattr("campaign.showcase.views.public.BATTLES_ON_A_PAGE", 1)
    skirmish(game, game.army("Otters"))
    answers = every_answer(address)
    assert "over Otters" in words(answers[address])
    assert "over Wolves" in words(answers[f"{address}?page=2"])
    assert "over Wolves" not in words(answers[address])


def test_only_pages_that_must_be_drawn_count_against_a_readers_limit(address, monkeypatch):
    monkeypatch.setattr(limits, "PUBLIC_PAGES", limits.Rate("public pages", 2))
    client = Visitor(None).client
    assert [client.get(address, {"page": n}).status_code for n in (1, 2, 3, 1)] == [200, 200, 429, 200]
