"""A Colonial Rommel in Norx hands, and arming it."""

from campaign.armies.selectors.arming import options_for
from campaign.armies.services import arming, units
from campaign.designs.machine import unarmed
from campaign.designs.plain.design import PlainComponent, PlainDesign, PlainSection
from campaign.designs.sheet import Category
from campaign.library.services import armouries, plain_designs
from campaign.models import Unit
from campaign.rules.armament.armouries import ArmouryItem
from tests.support.campaigns.game import fresh

ROMMEL = PlainDesign(
    "Rommel",
    sections=(PlainSection(1, "Hull", structure=5), PlainSection(2, "Turret", price=1, structure=3)),
    components=(
        PlainComponent(3, 2, "Cannon", Category.BALLISTIC, price=4),
        PlainComponent(4, 2, "Cannon shells", Category.AMMO, price=1, shots=10),
        PlainComponent(5, 1, "Laser", Category.ENERGY, price=8),
    ),
    last_number=5,
)
NORX_ARMOURY = (
    ArmouryItem("Popgun", Category.BALLISTIC, 1),
    ArmouryItem("Ripper", Category.BALLISTIC, 3),
    ArmouryItem("Ripper slugs", Category.AMMO, 2, shots=6),
    ArmouryItem("Mortar", Category.BALLISTIC, 5),
    ArmouryItem("Rocket", Category.MISSILE, 4),
    ArmouryItem("Laser", Category.ENERGY, 2),
)


def describe_rommel(game):
    game.by_gm(plain_designs.change_design, game.design("Rommel"), lambda _: ROMMEL)


def stock_armoury(game, listings=NORX_ARMOURY):
    for listing in listings:
        game.by_gm(armouries.save, faction=game.ravens.faction, armament=None, listing=listing)


def from_the_fixers(game, design, army=None):
    """At Kettle Ridge, which has no store."""
    terms = {"site": game.ridge, "origin": Unit.Origin.FIXERS, "paid": 5, "condition": unarmed(design.sheet)}
    return game.by_gm(units.commission, army or game.ravens, design, **terms)


def offered(game, unit):
    """By the name of what each mount was built for."""
    offers = options_for(game.campaign, fresh(unit)).offers
    return {offer.mount.name: offer.part.name if offer.part else offer.obstacle for offer in offers}


def arm(game, unit, *names, by=None):
    """Every mount, or those built for these. Gives the price."""
    options = options_for(game.campaign, fresh(unit))
    keys = [offer.key for offer in options.offers if offer.part and (not names or offer.mount.name in names)]
    quote = options.plan(keys).quote
    game.by(by or game.gm, arming.arm, unit=unit, keys=keys, agreed=quote.seal)
    return quote.total


def carried(unit):
    machine = fresh(unit).machine
    return [c.part.name for c in machine.sheet.components if c.is_armament and not machine.is_absent(c)]
