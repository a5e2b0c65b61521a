"""Bringing in an army from a MUL or a MekHQ save."""

import gzip
from dataclasses import replace

import pytest

from campaign.designs.machine import Machine
from campaign.designs.mul import Deployed, write_mul
from campaign.designs.plain.design import PlainDesign
from campaign.library.services import library
from campaign.models import Army, Design, DesignImport
from tests.support.files.designs import sample_mtf
from tests.support.files.mekhq import (
    confirm_army,
    formation,
    person,
    preview_army,
    save,
    tags,
    transactions,
    unit,
)
from tests.support.files.mul import armor, entity, hit, location, record, unit_list
from tests.support.files.troops import platoon
from tests.support.files.vehicles import TANK
from tests.support.pages.visitor import words


@pytest.fixture
def gm(game):
    game.design()
    return game.visitor(game.gm)


def magpies():
    return Army.objects.get(name="Magpies")


def bring_in(gm, data, name="Magpies.mul", **changes):
    confirm_army(gm, preview_army(gm, data, name), **changes)
    return magpies()


def test_a_mul_founds_an_army_with_its_damage_and_pilots(game, gm):
    damage = location("LA", armor(3), hit(1))
    shown = preview_army(gm, unit_list(entity(damage, pilot="Zoë", nick="Mags", hits=2, advantages="sniper")))
    assert "damaged · pilot Zoë “Mags” (4/5, 2 wounds, Sniper)" in words(shown)
    assert "Not brought in Any Edge, implants, quirks" in words(shown)
    assert not Army.objects.filter(name="Magpies").exists()

    assert "Magpies was brought in from a MUL, with 1 unit and 1 pilot" in words(confirm_army(gm, shown))
    mech = magpies().units.get()
    assert (mech.machine.armor_left(mech.design.sheet.section("LA")), len(mech.condition.hits)) == (3, 1)
    assert (mech.pilot.callsign, mech.pilot.wounds, mech.pilot.abilities) == ("Mags", 2, ["sniper"])
    assert (magpies().player, magpies().treasury) == (None, game.campaign.starting_funds)
    assert "The name Magpies is taken" in words(confirm_army(gm, shown))


def test_the_gm_says_who_runs_it_where_it_is_and_what_it_has(game, gm):
    army = bring_in(gm, unit_list(entity()), run_by=game.alice.pk, site=game.ridge, treasury="-40k")
    assert (army.player, army.treasury) == (game.alice, -40_000)
    assert (army.units.get().site, army.pilots.get().site) == (game.ridge, game.ridge)
    assert army.pilots.get().name not in ("", "Unnamed")


def test_a_save_brings_lances_kills_and_its_balance(game, gm):
    tank = game.design(mech=TANK)
    data = save(
        units=[
            unit("a", location("CT", armor(1)), drivers=["ann"], fluffName="Old Faithful"),
            unit(
                "b", '<movement speed="4"/>', name=tank.name, type="Tracked", drivers=["bo"], gunners=["cy"]
            ),
        ],
        people=[person("ann"), person("bo", role="3"), person("cy", role="6"), person("di")],
        formations=formation("All", formation("Fire Lance", units=["a", "b"])),
        finances=tags(transactions=transactions("900000 CSB", "-1500 CSB"), loans=tags(loan="")),
        kills=tags(kill=tags(pilotId="ann")) * 2,
    )
    shown = preview_army(gm, gzip.compress(data), "autosave.cpnx.gz")
    assert "Not brought in 1 other crew member" in words(shown)
    assert shown.context["preview"].warnings == []
    confirm_army(gm, shown)
    assert magpies().treasury == 898_500
    assert [(it.name, it.lance, it.state, it.pilot.name) for it in magpies().units.all()] == [
        ("Old Faithful", "Fire Lance", "damaged", "Ann"),
        (tank.name, "Fire Lance", "ready", "Cy"),
    ]
    pilots = magpies().pilots.values_list("name", "kind", "earlier_kills")
    assert list(pilots) == [("Ann", "mech", 2), ("Cy", "vehicle", 0), ("Di", "mech", 0)]


def test_a_design_that_the_library_lacks_is_named_and_the_rest_comes_in(gm):
    shown = preview_army(gm, unit_list(entity(), entity(name="Tollkeeper TLK-9Z", pilot="Rook")))
    assert "“Tollkeeper TLK-9Z” is not in the library. The closest name is Tollkeeper TLK-5A." in words(shown)
    confirm_army(gm, shown)
    assert magpies().units.count() == 1
    assert not hasattr(magpies().pilots.get(name="Rook"), "unit")


def test_a_design_that_arrives_after_the_preview_needs_a_new_one(game, gm):
    shown = preview_army(gm, unit_list(entity(), entity(name="Whimbrel WMB-2A")))
    game.design("Whimbrel WMB-2A")
    again = confirm_army(gm, shown)
    assert "nothing was imported" in words(again)
    confirm_army(gm, again)
    assert magpies().units.count() == 2


def test_u1_a_fighter_comes_in_if_the_library_has_it_as_a_plain_design(game, gm):
    data = unit_list(entity(name="Shrike SK-2", type="Aerodyne", pilot="Rook"))
    assert "upload its file there as a plain design" in words(preview_army(gm, data))
    game.by_gm(library.add_plain, plain=PlainDesign("Shrike SK-2"))
    assert bring_in(gm, data).units.get().pilot.name == "Rook"


def test_a_carried_design_is_the_librarys_if_it_is_the_same_and_otherwise_the_armys_own(game, gm):
    stock = game.design()
    kind, other = stock.unit_kind, game.design("Whimbrel WMB-2A").blueprint
    custom = replace(other, chassis=stock.chassis, model=stock.model)
    force = [Deployed(each, Machine(kind.sheet(each, {})), "1") for each in (stock.blueprint, custom, custom)]
    first, second, third = bring_in(gm, write_mul(force)).units.all()
    assert (first.design, second.design) == (stock, third.design)
    assert (second.design.built_for, second.design.tons) == (magpies(), other.tons)


def test_a_custom_design_that_cannot_be_read_is_not_taken_for_its_namesake(gm):
    data = save(tags(custom=tags(name="Tollkeeper TLK-5A", mtf="Nonsense")), units=[unit("a")])
    shown = preview_army(gm, data, "a.cpnx")
    assert "design in the file cannot be read" in words(shown)
    assert "Nothing in this file can be brought in" in words(confirm_army(gm, shown))


def test_a_saves_custom_design_needs_no_library(game):
    custom = tags(custom=tags(name="Tollkeeper TLK-5A", mtf=f"<![CDATA[{sample_mtf().decode()}]]>"))
    army = bring_in(game.visitor(game.gm), save(custom, units=[unit("a")]), "a.cpnx")
    assert Design.objects.get(campaign=game.pk).built_for == army


def test_the_gm_chooses_between_namesakes_that_differ(game, gm):
    first = game.design()
    game.design(
        mech=replace(game.design("Whimbrel WMB-2A").blueprint, chassis=first.chassis, model=first.model)
    )
    shown = preview_army(gm, unit_list(entity()))
    answer = {f"answer:{shown.context['preview'].questions[0].key}": first.pk}
    confirm_army(gm, confirm_army(gm, shown, **answer))
    assert magpies().units.get().design == first


def test_a_vehicle_whose_name_has_since_grown_is_offered(game, gm):
    tank = game.design(mech=replace(TANK, chassis="Millstone Heavy Tank", model=""))
    shown = preview_army(gm, unit_list(entity(name="Millstone", type="Tracked")))
    assert "no design with exactly this name" in words(shown)
    confirm_army(gm, shown)
    assert magpies().units.get().design == tank


def test_a_platoon_whose_location_is_called_troopers_is_not_taken_for_a_squad(game, gm):
    design = game.design(mech=platoon())
    troopers = f'<location index="0"> Troopers {armor(9, "Internal")}</location>'
    army = bring_in(gm, unit_list(entity(troopers, name=design.name, type="Leg")))
    assert (army.units.get().machine.troopers_left, army.pilots.get().kind) == (9, "infantry")


def test_a_pilot_who_ejected_comes_in_once_and_a_dead_one_not_at_all(gm):
    data = unit_list(
        entity(pilot="Rook", ejected="true"),
        entity(name="MechWarrior Rook", type="Leg", pilot="Rook", hits=2),
        entity(pilot="Crow", hits="Dead"),
    )
    army = bring_in(gm, data)
    assert list(army.pilots.values_list("name", "wounds")) == [("Rook", 2)]
    assert army.units.count() == 2


def test_those_who_come_on_foot_are_trained_for_what_they_left(gm):
    data = unit_list(
        entity(pilot="Crow"),
        entity(name="MechWarrior Rook", type="Leg", pilot="Rook"),
        '<entity chassis="Vehicle Crew" model="Ola" type="Leg"><pilot name="Ola"/></entity>',
    )
    trained = dict(bring_in(gm, data).pilots.values_list("name", "kind"))
    assert trained == {"Crow": "mech", "Rook": "mech", "Ola": "vehicle"}


def test_a_full_record_brings_only_the_survivors(gm):
    shown = preview_army(gm, record(survivors=entity(), salvage=entity() * 2))
    assert "2 units that the record lists as allied, enemy or lost" in words(shown)
    assert shown.context["unit_count"] == 1


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (save(version="0.60.1"), "a.cpnx", "The save is from MekHQ 0.60.1."),
        (b"Army,Treasury", "a.mul", "This is not a MUL file"),
        (unit_list(), "a.mul", "lists no units"),
    ],
    ids=["version", "not a MUL", "empty"],
)
def test_a_bad_file_is_refused_on_the_upload_page(gm, data, name, cause):
    assert cause in words(preview_army(gm, data, name))


def test_the_preview_says_when_a_missing_design_may_be_in_an_upload_that_is_still_being_read(game, gm):
    DesignImport.objects.create(campaign=game.campaign, name="mechs.zip", uploads=[], total=3000)
    assert "still reading mechs.zip" in words(preview_army(gm, unit_list(entity(name="Tollkeeper TLK-9Z"))))
