"""The campaign as its season begins. BattleTech has every kind of unit, and StarMarines has plain ones."""

from dataclasses import replace
from fractions import Fraction
from itertools import cycle

from auctions.services import table
from campaign.armies.services import armies, sites
from campaign.designs.kinds import sample_designs
from campaign.designs.plain.design import PlainComponent
from campaign.designs.sheet import Category
from campaign.gm.services.starting_week import set_starting_week
from campaign.library.services import armouries, library, plain_designs
from campaign.models import Design, Faction
from campaign.rules.presets import MERCENARY_CONTRACT, Preset
from campaign.rules.sites import Facility
from tests.season.season import BUILT
from tests.support.campaigns.arming import NORX_ARMOURY
from tests.support.campaigns.economy import contract
from tests.support.campaigns.game import Game
from tests.support.files.designs import TANK
from tests.support.files.troops import gun_platoon
from tests.support.files.vehicles import TWO_TURRETS
from workshop.rules.kinks import Ruling
from workshop.services import kinks

STARTING_WEEK = 14
SMALL_CONTRACT = {"retainer": 1, "victory_bonus": 2, "repair_percent": 50}
VEHICLE = TANK.with_component(PlainComponent(6, 1, "Laser", Category.ENERGY, price=3))
# Upkeep is at least a point a ton, and heavier ones would keep every StarMarines army in debt.
LIGHT_VEHICLE = replace(VEHICLE, tons=Fraction(1, 2))


def set_up_armies(preset, random):
    """Three armies and a hidden opposition, each with a unit of every kind, spread over the sites."""
    game = Game(preset)
    game.house_rules(typed_dice=True, gm_approves_trades=True, bays=1, fabrication_weeks=2)
    game.house_rules(reserve_percent=30, upkeep_per_ton=1, salary=1, uses_experience=True)
    depot = game.by_gm(
        sites.add,
        name="The depot",
        travel_weeks=2 * game.outreach.travel_weeks,
        facility=Facility.FIELD_WORKSHOP,
        markup=25,
    )
    designs = _stock_battletech(game) if preset is Preset.BATTLETECH else _stock_starmarines(game)
    forces = [
        game.ravens,
        game.wolves,
        game.army("Militia", faction="Colonial"),
        game.army("Raiders", faction="Ghoul", is_opposition=True),
    ]
    game.by_gm(set_starting_week, week=STARTING_WEEK)
    terms = MERCENARY_CONTRACT if preset is Preset.BATTLETECH else SMALL_CONTRACT
    for site in (game.outreach, game.ridge, depot):
        contract(game, game.ravens, game.wolves, site=site, **terms)
    places, kinds = (
        cycle([game.outreach, game.ridge, depot]),
        list(dict.fromkeys(each.kind for each in designs)),
    )
    for army in forces:
        game.by_gm(armies.edit, army=army, weekly_grant=2 * designs[0].cost + 10)
        for kind in (*kinds, kinds[0], kinds[0]):
            design = random.choice([each for each in designs if each.kind == kind])
            unit = game.unit(army, design, site=next(places))
            if kind in BUILT and random.random() < 0.5:
                game.by_gm(kinks.correct, unit=unit, to=Ruling.REFITTED, reason="Brought forward")
    return game


def _stock_battletech(game):
    designs = [
        game.design(mech=each)
        for each in (*sample_designs(), replace(TWO_TURRETS, model="MS-2T"), gun_platoon())
    ]
    designs.append(game.by_gm(library.add_plain, plain=VEHICLE, stated_cost=400_000))
    game.by_gm(table.fill)
    return designs


def _stock_starmarines(game):
    """Every fourth vehicle is left without a price, for a lone bid to wait on."""
    for place, design in enumerate(Design.objects.order_by("pk")):
        game.by_gm(plain_designs.change_design, design, lambda plain: replace(LIGHT_VEHICLE, name=plain.name))
        if place % 4:
            game.by_gm(library.state_normal_cost, design=design, amount=12 + place)
    for faction in Faction.objects.filter(name__in=("Norx", "Dran", "Colonial")).order_by("pk"):
        for listing in NORX_ARMOURY:
            game.by_gm(armouries.save, faction=faction, armament=None, listing=listing)
    game.by_gm(library.set_terms, design=game.design(), stated_cost=30, stated_unarmed_cost=20)
    return list(Design.objects.filter(kind="plain").exclude(cost=None).order_by("pk"))
