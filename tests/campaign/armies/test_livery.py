"""An army's colour, insignia and story."""

import base64
import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.armies.services import armies, livery, retirement
from campaign.models import Army, Insignia
from campaign.rules.livery import PAINTS, Colour, initials
from campaign.rules.refusal import Refusal
from campaign.transfer.services import campaign_file
from tests.support.campaigns.api_scene import ApiScene
from tests.support.campaigns.auction import KRAITS, ROMMEL, Room
from tests.support.campaigns.contents import edited
from tests.support.campaigns.game import fresh
from tests.support.files.pictures import picture
from tests.support.pages.forms import form_on
from tests.support.pages.visitor import words
from tests.support.servers.installation import ROOT


def change(game, army=None, **fields):
    army = army or game.ravens
    visitor = game.visitor(army.player or game.gm)
    return visitor.send(form_on(visitor.get("campaign:livery", army), "campaign:livery"), **fields)


def insignia_url(page):
    return re.search(r'<image href="([^"]+)"', page.text)[1]


@pytest.mark.parametrize(
    ("name", "letters"),
    [
        ("The Sons of Thunder", "ST"),
        ("Kell’s Hounds of War", "KH"),
        ("ravens", "R"),
        ("21st Lancers", "2L"),
        ("Чёрные Вороны", "ЧВ"),
        ("???", "?"),
    ],
)
def test_initials(name, letters):
    assert initials(name) == letters


def test_the_stylesheet_has_each_colour_and_white_letters_can_be_read_on_it():
    styles = (ROOT / "static/stormcrow.css").read_text(encoding="utf-8")
    assert dict(re.findall(r"\.colour-(\w+) \{ --army: (#\w+); \}", styles)) == PAINTS
    for colour in Colour:
        light = [((byte / 255 + 0.055) / 1.055) ** 2.4 for byte in bytes.fromhex(PAINTS[colour][1:])]
        luminance = 0.2126 * light[0] + 0.7152 * light[1] + 0.0722 * light[2]
        assert 1.05 / (luminance + 0.05) >= 4.5, colour


def test_a_new_army_gets_a_colour_of_its_own_which_says_nothing_of_a_hidden_one(game):
    change(game, game.army("Pirates", is_opposition=True), colour="green")
    assert [game.ravens.colour, game.wolves.colour, game.army("Otters").colour] == ["red", "blue", "green"]


def test_they_show_on_the_roster_the_figures_the_sheets_and_in_the_auction_room(marines, loaded_dice):
    unit, bob = marines.unit(), marines.visitor(marines.bob)
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS).play("Ravens 3")
    change(marines, colour="teal", story="We <never> yield.", insignia=picture())
    assert marines.log()[-1] == "Ravens changed its colour, insignia and story."
    for route, row in [
        *(("campaign:army", marines.ravens), ("campaign:print_roster", marines.ravens)),
        *(("campaign:print_unit", unit), ("auctions:room", room.auction)),
    ]:
        page = bob.get(route, row)
        assert "colour-teal" in page.text, route
        assert "We &lt;never&gt; yield." in page.text, route
        assert bob.client.get(insignia_url(page))["Content-Type"] == "image/png", route
    figure = re.search(r'(?s)<svg class="figure.*?</svg>', bob.get("campaign:unit", unit).text)[0]
    assert "colour-teal" in figure
    assert "insignia.png" in figure


def test_an_old_auction_does_not_tell_the_story_of_an_army_that_has_been_hidden_since(game, loaded_dice):
    scene = ApiScene(game, loaded_dice)
    game.by_gm(livery.change, army=scene.pirates, colour=Colour.RED, story="They wait behind the ridge.")

    def room():
        return game.visitor(game.bob).read(scene.old_auction.get_absolute_url())

    assert "behind the ridge" not in room()
    game.by_gm(armies.edit, army=scene.pirates, is_hidden=False)
    assert "behind the ridge" in room()


def test_an_insignia_stays_until_it_is_replaced_or_removed(game):
    first = insignia_url(change(game, insignia=picture()))
    assert insignia_url(change(game, story="Bold")) == first
    assert insignia_url(change(game, insignia=picture(size=(20, 40)))) != first
    assert ">R</text>" in change(game, remove_insignia="on").text
    assert not Insignia.objects.exists()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"insignia": SimpleUploadedFile("crest.png", b"<svg/>")}, "not a PNG, JPEG, GIF or WebP"),
        ({"colour": "#ff0000"}, "Select a valid choice"),
        ({"story": "Kept" + "x" * 597}, "at most 600 characters"),
        ({"story": "Kept" + "\r\nx" * 8}, "at most 8 lines"),
    ],
)
def test_bad_input_changes_nothing_and_what_was_typed_is_kept(game, fields, cause):
    version = game.campaign.version
    page = words(change(game, **{"story": "Kept"} | fields))
    assert cause in page
    assert "Kept" in page
    assert game.campaign.version == version


def test_an_insignia_is_cached_for_long_and_only_for_those_who_see_its_army(game):
    url = insignia_url(change(game, game.army("Pirates", is_opposition=True), insignia=picture()))
    assert game.visitor(game.gm).get(url)["Cache-Control"] == "private, max-age=31536000, immutable"
    assert game.visitor(game.alice).get(url).status_code == 404


def test_no_page_reads_the_picture(game):
    change(game, insignia=picture())
    alice = game.visitor(game.alice)
    with CaptureQueriesContext(connection) as queries:
        assert insignia_url(alice.get("campaign:armies")) == insignia_url(
            alice.get("campaign:army", game.ravens)
        )
    assert [query for query in queries if "campaign_insignia" in query["sql"]] == []


def test_a_battles_page_paints_its_units_without_a_query_for_each(game):
    alice, counts = game.visitor(game.alice), []
    for size in (1, 3):
        battle = game.battle(*(game.unit() for _ in range(size)))
        with CaptureQueriesContext(connection) as queries:
            assert alice.get("campaign:battle", battle).text.count("painted colour-red") == size
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_an_insignia_does_not_stop_a_new_army_from_being_deleted(game):
    change(game, insignia=picture())
    change(game, otters := game.army("Otters"), insignia=picture())
    game.by_gm(retirement.delete, row=otters)
    assert Insignia.objects.get().army == game.ravens


def loaded_with_insignia(game, png):
    file = edited(game.download(), "campaign.insignia", png=base64.b64encode(png).decode())
    return campaign_file.load(io.BytesIO(file), founder=game.gm, key="moved")


def test_an_insignia_in_a_campaign_file_is_encoded_again(game):
    change(game, insignia=picture())
    ours = bytes(fresh(game.ravens).insignia.png)
    moved = loaded_with_insignia(game, ours + b"Something else")
    assert bytes(Army.objects.get(campaign=moved, name="Ravens").insignia.png) == ours


@pytest.mark.parametrize("png", [b"", b"<svg/>", picture(size=(257, 9)).read()], ids=["empty", "SVG", "wide"])
def test_a_campaign_file_with_a_bad_insignia_is_refused(game, png):
    change(game, insignia=picture())
    with pytest.raises(Refusal, match="in the picture of insignia"):
        loaded_with_insignia(game, png)


def test_a_campaign_file_cannot_bring_endless_insignia(game, monkeypatch):
    monkeypatch.setattr(campaign_file, "MAX_INSIGNIA", 1)
    for army in (game.ravens, game.wolves):
        change(game, army, insignia=picture())
    with pytest.raises(Refusal, match="more than 1 insignia"):
        loaded_with_insignia(game, picture().read())
