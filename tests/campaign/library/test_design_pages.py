"""A design's own page, and two designs side by side."""

from dataclasses import replace

import pytest

from campaign.designs.lore import Lore
from campaign.designs.mech.mtf.reader import read_mtf
from campaign.library.services.library import add_custom, add_plain
from campaign.models import Army
from tests.support.files import unusual
from tests.support.files.designs import TANK, sample_mtf
from tests.support.pages.visitor import words


def page_of(game, mech):
    return game.visitor(game.alice).read("campaign:design", game.design(mech=mech))


def test_a_mechs_page_is_its_readable_record(game):
    lore = Lore("Brawler", 77, ("easy_maintain", "obsolete:2780"), ("imp_cooling:LA:4:ISMediumLaser",))
    page = page_of(game, replace(read_mtf(sample_mtf()), lore=lore))
    for text in (
        "Walk/run/jump 4/6/0 Armor 169 points Firepower 31 damage Role Brawler Year 2995",
        "Small Laser 1 3 – 1/2/3 Centre torso (rear)",
        "makes 15 heat, of which 13 is from its weapons. It sinks 11 , so it gains 4 a turn.",
        "Ammunition AC/10 Ammo",
        "Centre torso 24 (8 rear) 16",
        "2 × Medium Laser 3 5 – 3/6/9 Left arm",
        "Master Unit List number 77",
        "Easy to maintain Obsolete (2780) Improved cooling jacket: Medium Laser in the left arm",
    ):
        assert text in page


def test_a_weapon_quirk_in_no_known_place_is_still_named(game):
    lore = Lore(weapon_quirks=("new_thing:XX:0:Death Ray",))
    assert "New thing: Death Ray These" in page_of(game, replace(read_mtf(sample_mtf()), lore=lore))


def test_v1_its_battle_value_is_shown_line_by_line(game):
    design = game.design()
    page = game.visitor(game.alice).read("campaign:design", design)
    value = design.unit_kind.battle_value(design.blueprint, game.unit().condition)
    assert all(line.label in page for line in (*value.defense.lines, *value.offense.lines))
    assert f"Total, with a 4/5 pilot V1 BV {design.bv:,}" in page


def test_v1_a_missing_battle_value_names_what_is_unknown_and_leads_the_gm_to_state_one(game):
    design = game.design(mech=read_mtf(sample_mtf().replace(b"Medium Laser", b"Death Ray")))
    gm, alice = game.visitor(game.gm), game.visitor(game.alice)
    page = alice.read("campaign:design", design)
    assert "no figures for Death Ray" in page
    assert not any(guess in page for guess in ("How the Battle Value", "at most", "firing everything"))
    link = f'{gm.url("campaign:edit_design", design)}#id_stated_bv"'
    assert link in gm.get("campaign:design", design).text

    gm.post("campaign:edit_design", design, stated_bv=1234)
    page = alice.read("campaign:design", design)
    assert "BV 1,234" in page
    assert "The GM has entered" in page


def test_v1_a_plain_design_is_said_to_lack_a_battle_value_only_where_others_have_one(game):
    gm, tank = game.visitor(game.gm), game.by_gm(add_plain, plain=TANK)
    assert "Battle Value" not in gm.read("campaign:design", tank)
    game.design()
    assert "#id_stated_bv" in gm.get("campaign:design", tank).text


def test_both_items_in_a_superheavy_mechs_slot_have_its_number(game):
    design = game.design(mech=unusual.superheavy())
    second = next(component for component in design.sheet.components if component.shares)
    cards = game.visitor(game.alice).get("campaign:design", design).context["cards"]
    rows = next(card.rows for card in cards if card.section.code == second.slot.section)
    place = [row.component for row in rows].index(second)
    assert rows[place - 1].slots == rows[place].slots == str(second.shares.number)


@pytest.mark.parametrize(
    ("build", "texts"),
    [
        (unusual.tripod, ["Type Tripod BattleMech", "Centre leg"]),
        (unusual.superheavy, ["Type Superheavy biped BattleMech"]),
        (unusual.lam, ["Type LAM BattleMech", "as an AirMech", "Landing gear"]),
        (unusual.quadvee, ["Type QuadVee BattleMech", "Front left leg", "Conversion gear"]),
        (unusual.industrial, ["Type Biped IndustrialMech", "tonnage as an IndustrialMech"]),
    ],
)
def test_unusual_mechs_read_right(game, build, texts):
    page = page_of(game, build())
    assert [text for text in texts if text not in page] == []


def test_a_comparison_marks_what_differs_and_by_how_much(game):
    first, second = game.design(), game.design("Tollkeeper TLK-5P")
    page = game.visitor(game.alice).read("campaign:compare", first, second)
    assert f"≠ Cost {first.cost:,} {second.cost:,} {second.cost - first.cost:+,}".replace("-", "−") in page
    assert "Weight" in page
    assert "≠ Weight" not in page


def test_designs_of_two_kinds_can_be_compared(game):
    tank = game.by_gm(add_plain, plain=TANK)
    page = game.visitor(game.alice).read("campaign:compare", tank, game.design())
    assert "≠ Cannon 1 –" in page
    assert "≠ Medium Laser – 2" in page


def test_a_comparison_is_reached_from_the_list_and_from_a_designs_page(game):
    alice = game.visitor(game.alice)
    first, variant, stranger = map(game.design, ("Tollkeeper TLK-5A", "Tollkeeper TLK-5P", "Sexton SXT-7"))
    with_variant, with_stranger = (alice.url("campaign:compare", first, each) for each in (variant, stranger))

    own_page = alice.get("campaign:design", first).text
    assert (with_variant in own_page, with_stranger in own_page) == (True, False)
    assert f"?words=5a&amp;compare={first.pk}" in alice.get("campaign:library", words="5a").text
    assert with_stranger in alice.get("campaign:library", compare=first.pk).text


def test_a_hidden_armys_design_is_not_given_away(game):
    known, alice = game.design(), game.visitor(game.alice)
    Army.objects.filter(pk=game.wolves.pk).update(is_hidden=True, is_opposition=True, player=None)
    mech = replace(known.blueprint, model="Secret")
    secret = game.by_gm(add_custom, mech, army=game.wolves, like=None, cost=None)
    assert alice.get("campaign:compare", known, secret).status_code == 404
    assert alice.get("campaign:compare", secret, known).status_code == 404
    assert "Secret" not in words(alice.get("campaign:library", compare=secret.pk))
    assert "Secret" not in alice.read("campaign:design", known)
    assert "Secret" in game.visitor(game.gm).read("campaign:compare", known, secret)
