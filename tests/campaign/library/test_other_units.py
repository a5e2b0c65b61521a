"""U1: fighters and the like, as plain designs."""

from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign import tasks
from campaign.battles.selectors.results import BattleResults
from campaign.battles.services import battles
from campaign.designs.blk.document import write_blocks
from campaign.models import Design, DesignImport
from tests.support.files.designs import sample_mtf
from tests.support.files.mul import armor, entity, location, send, tag, unit_list
from tests.support.files.vehicles import real_blks
from tests.support.pages.visitor import words


def fighter(**blocks):
    usual = {"UnitType": "Aero", "Name": "Shrike", "Model": "SK-2", "armor": [12, 9, 9, 7], "tonnage": "45.0"}
    return write_blocks(usual | blocks).encode()


@pytest.fixture(autouse=True)
def uploads_folder(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


def upload(game, *files, **fields):
    uploads = [SimpleUploadedFile(name, data) for name, data in files]
    response = game.visitor(game.gm).post("campaign:upload", uploads=uploads, **fields)
    tasks.tick()
    return response


@pytest.fixture
def shrike(game):
    upload(game, ("shrike.blk", fighter()), takes_other_units=True)
    return Design.objects.get(name="Shrike SK-2")


def test_u1_a_fighter_is_skipped_unless_the_gm_asks_for_it(game):
    assert 'unit type "Aero", which Stormcrow has no rules for' in words(upload(game, ("a.blk", fighter())))
    upload(game, ("a.blk", fighter()), ("b.mtf", sample_mtf()))
    assert [design.kind for design in Design.objects.filter(campaign=game.pk)] == ["mech"]


def test_u1_it_gets_its_name_tons_and_armor_and_comes_in_once(game, shrike):
    assert (shrike.kind, shrike.tons, shrike.armor, shrike.cost) == ("plain", 45, 37, None)
    assert "undamaged, as “Shrike SK-2”" in game.visitor(game.alice).read("campaign:design", shrike)
    files = ("a.blk", fighter()), ("b.blk", fighter(Model="SK-3")), ("c.blk", fighter(Model="SK-3"))
    upload(game, *files, takes_other_units=True)
    assert [each["file"] for each in DesignImport.objects.first().skipped] == ["a.blk", "c.blk"]


@pytest.mark.parametrize(
    ("blocks", "cause"),
    [
        ({"tonnage": "heavy"}, "<tonnage> must be a number"),
        ({"tonnage": "2500000"}, "0 to 100,000 tons"),
        ({"armor": [9000, 9000]}, "at most 9,999 points"),
        ({"Name": None}, "no <Name>"),
    ],
)
def test_u1_one_that_cannot_be_a_plain_design_says_why(game, blocks, cause):
    assert cause in words(upload(game, ("a.blk", fighter(**blocks)), takes_other_units=True))


def test_u1_it_goes_into_the_mul_by_name_and_its_result_is_left_to_be_marked(game, shrike):
    unit, barons = game.unit(design=shrike, site=game.ridge), game.army("Barons", is_opposition=True)
    battle = game.by_gm(battles.plan, name="Raid", site=game.ridge, sides={game.ravens: 1, barons: 2})
    side, alice = battle.combatants.get(army=game.ravens), game.visitor(game.alice)
    game.by_gm(battles.pick, combatant=side, chosen=[unit])
    game.by_gm(battles.pick, combatant=battle.combatants.get(army=barons), chosen=[])
    game.by_gm(battles.start, battle=battle)

    [listed] = ElementTree.fromstring(alice.get("campaign:download_force", side).content)
    assert listed.attrib == {"chassis": "Shrike", "model": "SK-2", "externalId": tag(battle, unit)}
    assert [child.tag for child in listed] == ["pilot"]
    assert "is listed by name and undamaged" in alice.read("campaign:battle", battle)
    assert ZipFile(BytesIO(alice.get("campaign:download_force_designs", side).content)).namelist() == []

    # A ProtoMech with no ammunition looks like a ’Mech in a MUL.
    result = unit_list(entity(location("HD", armor(1)), name="Shrike SK-2", id=tag(battle, unit)))
    assert "cannot read this type of unit" in send(alice, side, result)
    assert BattleResults(battle).seen == []


def test_u1_every_real_unit_of_another_type_can_be_a_plain_design(samples):
    others = [each for each in real_blks(samples).values() if each.design is None]
    assert len(others) == 20
    assert all(each.stand_in.tons and each.stand_in.sections[0].armor for each in others)
