"""Armies from files that MegaMek and MekHQ saved, against a library of the published designs."""

import gzip
import re

import pytest

from campaign.designs.names import simplified
from campaign.library.services import library
from campaign.models import Army, Design
from tests.support.files.mekhq import confirm_army, preview_army
from tests.support.files.real import real_designs
from tests.support.files.vehicles import real_blks

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

SAVE = "mekhq-0.51.cpnx.gz"
NOT_IN_THE_SAMPLES = {
    "mekhq-0.49.9-Blackcoats-Medium-Lance.mul": ["Crusader CRD-4D-MF"],
    "mekhq-Example-2013.mul": ["Stingray F-92", "Stingray F-92", "Burke Defense Tank", "Transgressor TR-16"],
    SAVE: ["Flea FLE-4", "Stinger STG-3R", *["Flatbed Truck"] * 3, "Leopard (2537)"],
}


def chassis_in(path):
    """Of each unit, found without our readers. Pilots on foot and a save's markets are passed over."""
    data = path.read_bytes()
    text = gzip.decompress(data).partition(b"</units>")[0] if path.name == SAVE else data
    return [
        each for each in re.findall(r'\bchassis="([^"]*)"', text.decode("latin-1")) if each != "MechWarrior"
    ]


def stock_the_library(game, samples, chassis):
    """With all that begin with a word of any chassis, so that near names are there to mislead."""
    words = {simplified(word) for each in chassis for word in each.split()}
    blueprints = [
        *real_designs(samples, "mtf-new.zip").values(),
        *real_designs(samples, "mtf-old.zip").values(),
        *filter(None, (entry.or_stand_in().design for entry in real_blks(samples).values())),
    ]
    wanted = [each for each in blueprints if simplified(each.name.split()[0]) in words]
    Design.objects.bulk_create(library.design_row(game.campaign, each, {}) for each in wanted)
    return {each.name for each in wanted}


def test_every_sample_comes_in_with_each_unit_that_has_a_published_design(game, samples):
    files = {path: chassis_in(path) for path in (*(samples / "mul/found").iterdir(), samples / SAVE)}
    published = stock_the_library(game, samples, [each for chassis in files.values() for each in chassis])
    gm = game.visitor(game.gm)
    for path, chassis in files.items():
        shown = preview_army(gm, path.read_bytes(), path.name)
        lacking = NOT_IN_THE_SAMPLES.get(path.name, [])
        assert published.isdisjoint(lacking)
        assert [problem.column for problem in shown.context["preview"].problems] == lacking
        confirm_army(gm, shown, name=path.name)
        assert Army.objects.get(name=path.name).units.count() == len(chassis) - len(lacking) > 0

    company = Army.objects.get(name=SAVE)
    crab, squad = company.units.get(name="Crab CRB-20"), company.units.get(name="Foot Squad (Rifle)")
    assert company.treasury == 90_938_250
    assert (crab.lance, crab.pilot.full_name) == ("Mek Lance I (combat)", "Michelle Moreno “Double-M”")
    assert (squad.pilot.kind, squad.machine.troopers_left) == ("infantry", 7)
    assert set(company.units.values_list("state", flat=True)) == {"ready"}
    dart = Army.objects.get(name="megamek-old-bob-4.mul").units.get().machine
    centre = dart.sheet.section("CT")
    assert (dart.armor_left(centre), dart.rear_left(centre), dart.structure_left(centre)) == (2, 0, 6)
