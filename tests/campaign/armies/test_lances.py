import re
from html import unescape

import pytest

from campaign.armies.services import lances, units
from campaign.rules.refusal import Refusal
from tests.support.campaigns.game import fresh
from tests.support.pages.forms import forms_on
from tests.support.pages.visitor import words


def form(game, name, *members, **options):
    game.by(game.alice, lances.arrange, army=game.ravens, name=name, units=members, **options)


def lances_of(game):
    return list(game.ravens.units.values_list("lance", flat=True))


def test_w9_the_roster_groups_a_lance_with_its_battle_value(game):
    first, loner, second = game.unit(), game.unit(), game.unit(design="Whimbrel WMB-2A")
    alice = game.visitor(game.alice)
    assert "Not in a lance" not in alice.read("campaign:army", game.ravens)

    roster = words(alice.post("campaign:lance", game.ravens, name="Scouts", units=[first.pk, second.pk]))
    lance, rest = roster.partition("At Outreach")[2].split("Not in a lance")
    assert f"Scouts 2 units · BV {first.bv + second.bv:,}" in lance
    assert (second.name in lance, loner.name in lance, loner.name in rest) == (True, False, True)


def test_w9_a_lance_is_shipped_whole_and_without_the_others(game):
    first, _, second = game.unit(), game.unit(), game.unit()
    form(game, "Smith & Sons #1", first, second)
    alice = game.visitor(game.alice)
    link = re.search(r'href="([^"]+/ship/\d+/\?lance[^"]+)"', alice.get("campaign:army", game.ravens).text)[1]
    (shipping,) = (each for each in forms_on(alice.client.get(unescape(link))) if "units" in each.fields)
    alice.send(shipping, commit="")
    assert list(game.ravens.units.exclude(trip=None)) == [first, second]


def test_w9_a_unit_is_in_one_lance_which_can_be_renamed_and_disbanded(game):
    first, second, third = game.unit(), game.unit(), game.unit()
    form(game, "Scouts", first, second)
    form(game, "Fire", second)
    assert lances_of(game) == ["Scouts", "Fire", ""]
    form(game, "Recon", third, replaces="Scouts")
    assert lances_of(game) == ["", "Fire", "Recon"]
    form(game, "Fire", replaces="Fire")
    assert (lances_of(game), game.log()[-1]) == (["", "", "Recon"], "Ravens disbanded Fire.")


def test_a_lance_needs_a_name_of_its_own_and_units_of_its_army(game):
    form(game, "Scouts", game.unit())
    with pytest.raises(Refusal, match="already has a lance called Scouts"):
        form(game, "SCOUTS", game.unit())
    with pytest.raises(Refusal, match="does not belong to Ravens"):
        form(game, "Fire", game.unit(game.wolves))
    with pytest.raises(Refusal, match="at least one unit"):
        form(game, "Fire")


def test_w9_a_unit_that_changes_hands_leaves_its_lance(game):
    unit = game.unit()
    form(game, "Scouts", unit)
    game.by_gm(units.transfer, fresh(unit), game.wolves)
    assert fresh(unit).lance == ""


def test_w9_lances_and_deputies_are_out_of_sight_until_the_gm_switches_them_on(game):
    game.unit()
    alice = game.visitor(game.alice)

    def offered():
        pages = alice.read("campaign:army", game.ravens) + alice.read("campaign:rules")
        return [name in pages for name in ("Form a lance", "with a deputy", "W9 Lances")]

    assert offered() == [False, False, False]
    game.house_rules(offers_companies=True)
    assert offered() == [True, True, True]
