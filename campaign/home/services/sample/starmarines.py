"""Two races between their first battle and their second. Every figure here is made up, and marked so."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from campaign.armies.services import armies, livery, sites
from campaign.battles.services import battles
from campaign.core import registry
from campaign.core.boundary import Act
from campaign.core.registry import Moment
from campaign.designs.plain.design import CORE_NUMBER, PlainComponent, PlainDesign, PlainSection
from campaign.designs.sheet import Category
from campaign.gm.services import campaigns, weeks
from campaign.home.services.sample import moves
from campaign.library.services import library
from campaign.models import Armament, Army, Design, Faction, Site, Unit
from campaign.rules.livery import Colour
from campaign.rules.sites import Facility

BUILD_POINTS = 80
_TURRET = CORE_NUMBER + 1
_GUNS = ("Cannon", "Spike thrower", "Slug gun", "Scrap cannon")
_HEAVY_GUNS = ("Siege mortar", "Bone breaker", "Mass driver")
_BEAMS = ("Cutting beam", "Arc caster", "Heat ray", "Glare lamp", "Ion lance")
_LIVERIES = (
    (
        Colour.ORANGE,
        "Nothing that they drive was built by them, and nothing that they hit stays in one piece.",
    ),
    (Colour.GREEN, "They followed the Horde across three systems for the sport of it. The ore is a bonus."),
)
_WELCOME = (
    "The **Norx Scrap Horde** is between two battles. Bid for a vehicle at the auction, repair the damage, "
    "and pick units for the next game. The prices and vehicle figures are made up, and are not the game’s."
)


def play(act: Act) -> None:
    campaigns.write_welcome(act, welcome=_WELCOME)
    factions = {faction.name: faction for faction in Faction.objects.filter(campaign=act.campaign)}
    armouries = {faction: _made_up_armoury(faction, place) for place, faction in enumerate(factions.values())}
    Armament.objects.bulk_create(item for armoury in armouries.values() for item in armoury)
    designs = Design.objects.filter(campaign=act.campaign).select_related("faction").order_by("pk")
    for place, design in enumerate(designs):
        gun, shells, beam, *_ = armouries[factions[design.faction_name or ""]]
        design.stated_cost, design.price_is_made_up = 5 + place * 5 % 11, True
        library.write_plain(design, _made_up_vehicle(design.name, design.stated_cost, [gun, shells, beam]))
    moon = sites.add(act, name="Cinder Moon", travel_weeks=0, facility=Facility.TRANSPORT_BAY, markup=0)
    own = armies.found(act, name="Norx Scrap Horde", player=act.actor, faction=factions["Norx"])
    rival = armies.found(act, name="Dran Hunting Pack", player=None, faction=factions["Dran"])
    for army, (colour, story) in zip((own, rival), _LIVERIES, strict=True):
        livery.change(act, army=army, colour=colour, story=story)

    landing = battles.plan(act, name="The landing", site=moon, sides={own: 1, rival: 2}, grant=BUILD_POINTS)
    tank, bike = _muster(act, own, moon)
    hound, _ = _muster(act, rival, moon)
    registry.at[Moment.SAMPLE_BEFORE_BATTLE](act)
    damage = {
        tank: moves.shot_up(tank, scarred=["S1"], breached="S2"),
        bike: moves.shot_up(bike, scarred=["S1", "S2"]),
        hound: moves.shot_up(hound, scarred=["S1"], breached="S2"),
    }
    moves.fight(act, landing, damage)
    registry.at[Moment.SAMPLE_AFTER_BATTLE](act)
    weeks.advance(act)

    battles.plan(act, name="The ore crawler", site=moon, sides={own: 1, rival: 2}, grant=BUILD_POINTS // 2)
    registry.at[Moment.SAMPLE_TODAY](act)


def _muster(act: Act, army: Army, site: Site) -> list[Unit]:
    armies.spend(act, army=army, amount=20, reason="three squads of infantry")
    own_designs = Design.objects.filter(campaign=act.campaign, faction=army.faction)
    units = [moves.buy(act, army, design) for design in own_designs[:2]]
    moves.ship_everything(act, army, site)
    return units


def _made_up_armoury(faction: Faction, place: int) -> list[Armament]:
    """Neighbours share no weapon, so that a bought vehicle calls for the closest match."""
    gun, heavy_gun, beam = (names[place % len(names)] for names in (_GUNS, _HEAVY_GUNS, _BEAMS))
    item = partial(Armament, campaign_id=faction.campaign_id, faction=faction, is_made_up=True)
    return [
        item(name=gun, category=Category.BALLISTIC, price=2, tons=2),
        item(name=f"{gun} shells", category=Category.AMMO, price=1, shots=10),
        item(name=beam, category=Category.ENERGY, price=1 + place % 2, tons=1),
        item(name=heavy_gun, category=Category.BALLISTIC, price=5, tons=5),
        item(name=f"{heavy_gun} shells", category=Category.AMMO, price=2, shots=4),
    ]


def _made_up_vehicle(name: str, price: int, mounts: list[Armament]) -> PlainDesign:
    components = (
        PlainComponent(3, CORE_NUMBER, "Power plant", price=3, is_vital=True),
        PlainComponent(4, CORE_NUMBER, "Drive train", price=2),
        PlainComponent(5, _TURRET, "Gunsight", price=1),
        *(replace(item.component, number=number, section=_TURRET) for number, item in enumerate(mounts, 6)),
    )
    return PlainDesign(
        name,
        tons=Fraction(3 * price),
        armor_points_per_ton=8,
        armor_price_per_ton=1,
        sections=(
            PlainSection(CORE_NUMBER, "Hull", armor=price + 4, structure=6),
            PlainSection(_TURRET, "Turret", price=2, armor=price, structure=4),
        ),
        components=components,
        last_number=components[-1].number,
    )
