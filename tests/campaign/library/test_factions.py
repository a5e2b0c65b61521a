from decimal import Decimal

import pytest

from campaign.market.selectors import market
from campaign.models import Armament
from tests.support.campaigns.game import fresh
from tests.support.files.spreadsheets import confirm, preview
from tests.support.pages.visitor import words

ARMOURY = (
    "Name,Category,Price,Tons,Shots\nRipper,ballistic,3,1.5,\nRipper slugs,ammo,1,,12\n=Zap,Energy,2,,\n"
)


@pytest.fixture
def gm(marines):
    return marines.visitor(marines.gm)


@pytest.fixture
def norx(marines, gm):
    confirm(gm, preview(gm, ARMOURY, "campaign:import_armoury", marines.ravens.faction))
    return marines.ravens.faction


def prices(faction):
    return {item.name: item.price for item in faction.armoury.all()}


def test_a_player_reads_a_faction_and_cannot_change_it(marines, norx):
    bob = marines.visitor(marines.bob)
    page = bob.read("campaign:faction", norx)
    assert "Ripper slugs 12 shots per ton, for Ripper 1 build point" in page
    assert "Add an item" not in page
    assert preview(bob, ARMOURY, "campaign:import_armoury").status_code == 403


def test_a_hidden_army_is_not_named_on_its_factions_page(marines, norx):
    marines.army("Lurkers", faction="Norx", is_opposition=True)
    assert "Lurkers" not in marines.visitor(marines.bob).read("campaign:faction", norx)


def test_the_gm_adds_renames_and_removes_an_item(gm, norx):
    gm.post("campaign:add_armament", norx, name="Nails", category="ammo", price="1k", shots=5, feeds="Ripper")
    ripper = norx.armoury.get(name="Ripper")
    gm.post("campaign:edit_armament", ripper, name="Render", category="ballistic", price=4)
    assert norx.armoury.get(name="Nails").feeds == "Render"
    gm.post("campaign:remove_armament", ripper)
    assert prices(norx) == {"=Zap": 2, "Nails": 1000, "Ripper slugs": 1}


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"name": "RIPPER", "category": "energy"}, "already has RIPPER"),
        ({"name": "Nails", "category": "ammo"}, "number of shots"),
        ({"name": "Gun", "category": "ballistic", "shots": 4}, "Only ammunition has shots"),
    ],
)
def test_an_item_that_makes_no_sense_is_refused(gm, norx, fields, refusal):
    assert refusal in words(gm.post("campaign:add_armament", norx, price=1, **fields))
    assert norx.armoury.count() == 3


def test_a_mount_is_picked_from_the_armoury_with_its_ammunition(gm, norx):
    design, ripper = norx.designs.first(), norx.armoury.get(name="Ripper")
    page = gm.post("campaign:add_mount", design, weapon=ripper, section=1, count=2, bins=1)
    assert f"{design} Ripper , Ripper , Ripper slugs" in words(page)
    assert [c.part.tons for c in fresh(design).sheet.components] == [1.5, 1.5, 1]


def test_an_armys_market_sells_its_own_armoury_only(marines, norx):
    assert {
        part.name: part.price for part in market.goods(marines.campaign, marines.ravens).values()
    } == prices(norx)
    assert market.goods(marines.campaign, marines.wolves) == {}


def test_a_preview_lists_every_change_and_bad_row_and_changes_nothing(gm, norx):
    text = "item;type;cost\nripper;Ballistic;4\n=zap;energy;2\nClaw;melee;1\nOoze;slime;x\nDarts;ammo;1\n"
    shown = preview(gm, text, "campaign:import_armoury", norx)
    assert "To add 1 To change 1 Unchanged 1 Problems 3" in words(shown)
    assert "Row 5, Category “slime” is not energy, ballistic, missile, physical or ammunition" in words(shown)
    assert "Row 6, Shots" in words(shown)
    assert prices(norx) == {"=Zap": 2, "Ripper": 3, "Ripper slugs": 1}
    confirm(gm, shown, remove="on")
    assert prices(norx) == {"=Zap": 2, "Claw": 1, "Ripper": 4, "Ripper slugs": 1}
    assert norx.armoury.get(name="Ripper").tons == Decimal("1.5")


@pytest.mark.parametrize(("fields", "left"), [({}, 3), ({"remove": "on"}, 1)])
def test_what_a_file_lacks_is_removed_only_if_asked(gm, norx, fields, left):
    confirm(gm, preview(gm, "Name,Type,Cost\nRipper,ballistic,9", "campaign:import_armoury", norx), **fields)
    assert norx.armoury.count() == left


def test_a_preview_that_has_gone_stale_is_shown_again(gm, norx):
    shown = preview(gm, "Name,Type,Cost\nRipper,ballistic,9", "campaign:import_armoury", norx)
    norx.armoury.filter(name="Ripper").update(price=7)
    again = confirm(gm, shown)
    assert "changed after the last preview, so nothing was imported" in words(again)
    assert prices(norx)["Ripper"] == 7
    confirm(gm, again)
    assert prices(norx)["Ripper"] == 9


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_export_imports_to_the_same_armouries(gm, norx, kind):
    before = [item.listing for item in norx.armoury.all()]
    exported = gm.get("campaign:export_armoury", format=kind).content
    assert "To add 0 To change 0 Unchanged 3" in words(preview(gm, exported, "campaign:import_armoury"))
    Armament.objects.all().delete()
    confirm(gm, preview(gm, exported, "campaign:import_armoury"))
    assert [item.listing for item in norx.armoury.all()] == before


def test_an_export_still_imports_once_the_weapon_for_some_ammunition_is_gone(gm, norx):
    norx.armoury.filter(name="Ripper slugs").update(feeds="Ripper")
    gm.post("campaign:remove_armament", norx.armoury.get(name="Ripper"))
    exported = gm.get("campaign:export_armoury", norx).content
    shown = words(preview(gm, exported, "campaign:import_armoury", norx))
    assert ("Unchanged 2" in shown, "is not a weapon" in shown) == (True, False)


def test_a_row_of_another_faction_is_a_problem(gm, norx):
    text = "Race,Name,Type,Cost\nDran,Fang,physical,1"
    assert "“Dran” is not Norx" in words(preview(gm, text, "campaign:import_armoury", norx))
    assert "“Drain” is not a faction" in words(
        preview(gm, text.replace("Dran", "Drain"), "campaign:import_armoury")
    )


def test_a_file_that_cannot_be_read_is_refused_beside_the_field(gm):
    assert "There is no Faction column" in words(preview(gm, ARMOURY, "campaign:import_armoury"))


def test_a_new_item_that_is_spelt_almost_like_an_old_one_is_pointed_out(gm, norx):
    shown = preview(gm, "Name,Type,Cost\nRìpper,ballistic,9", "campaign:import_armoury", norx)
    assert "“Rìpper” looks like Ripper" in words(shown)
