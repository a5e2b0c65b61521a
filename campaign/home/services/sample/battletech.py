"""Two mercenary companies on one contract, the morning after its first fight."""

from collections.abc import Mapping

from campaign.armies.services import armies, careers, lances, livery, sites
from campaign.battles.selectors.salvage import casualties
from campaign.battles.services import battles, salvage, stories
from campaign.core import registry
from campaign.core.boundary import Act
from campaign.core.registry import Moment
from campaign.designs.kinds import sample_designs
from campaign.gm.services import campaigns, weeks
from campaign.home.services.sample import moves
from campaign.library.services import library
from campaign.market.selectors import market
from campaign.market.selectors.offers import offerable_parts
from campaign.market.services import contracts, offers
from campaign.market.services.buying import buy_parts
from campaign.models import Army, Design, Pilot, Site, Unit
from campaign.rules.battles.limits import BattleLimits
from campaign.rules.battles.salvage import SalvageOutcome, SalvageRights
from campaign.rules.economy.pilots import REGULAR
from campaign.rules.livery import Colour
from campaign.rules.sites import Facility

_SPARES = {"armor:standard": 6, "is-medium-laser": 2, "single-heat-sink": 2}
_LIVERIES = (
    (
        Colour.PURPLE,
        "They began as a salvage crew, and found that it paid better to arrive before the battle. "
        "Every pilot takes the name of a crow.",
    ),
    (
        Colour.TEAL,
        "The militia of a mining town that is no longer on the map. They still carry its last lamp, "
        "and light it on the night before a fight.",
    ),
    (Colour.BROWN, "Whoever holds the water holds the Ridge, and the Barons mean to hold the water."),
)
_AFTER_ACTION_NOTE = (
    "They came out of the dust at dawn, straight for the pumps. Rook stood in the gate and lost an arm "
    "for it, which gave Magpie time to get behind their Marlinspike.\n\n**The pumps never stopped.**"
)
_REMATCH_BRIEFING = "The Barons have regrouped at the quarry. **Hold the east road** until dusk."
_WELCOME = (
    "**Carrion Company** is just back from a battle. Bid for a unit at the auction, repair the damage, "
    "and pick units for the rematch."
)


def play(act: Act) -> None:
    campaigns.write_welcome(act, welcome=_WELCOME)
    Design.objects.bulk_create(library.design_row(act.campaign, each, {}) for each in sample_designs())
    ridge = sites.add(act, name="Kettle Ridge", travel_weeks=1, facility=Facility.FIELD_WORKSHOP, markup=25)
    sites.add(act, name="The Salt Pans", travel_weeks=2, extreme_temperature=True)
    own = armies.found(act, name="Carrion Company", player=act.actor)
    rival = armies.found(act, name="Ash Lantern Irregulars", player=None)
    barons = armies.found(act, name="Dust Barons", player=None, is_opposition=True)
    for army, (colour, story) in zip((own, rival, barons), _LIVERIES, strict=True):
        livery.change(act, army=army, colour=colour, story=story)
    heavy, medium, scout = _muster(
        act, own, {"Bellwether BLW-1C": "Magpie", "Tollkeeper TLK-5A": "Rook", "Whimbrel WMB-2A": "Jackdaw"}
    )
    for army in (own, rival):
        armies.grant(act, army=army, amount=3_500_000, reason="An advance for vehicles and troops")
    tank, squad = _muster(
        act, own, {"Millstone MS-2": "Raven", "Marrowgate Battle Armor [Lancer](Sqd4)": "Chough"}
    )
    hovercraft, _ = _muster(act, rival, {"Pondskater PS-1": "Spark", "Fenwatch Platoon (Rifle)": "Tallow"})
    quad, trooper = _muster(act, rival, {"Drayhorse DRH-2": "Ember", "Woodreeve WDR-3": "Wick"})
    raider, *_ = (
        moves.buy(act, barons, _design(act, name), site=ridge)
        for name in ("Marlinspike MSP-3", "Sexton SXT-7", "Gadwall GW-3")
    )
    campaigns.change_house_rules(act, offers_companies=True)
    lances.arrange(act, army=own, name="Striker Lance", units=[heavy, medium, scout])
    lances.arrange(act, army=own, name="Support Lance", units=[tank, squad])
    careers.edit(
        act, pilot=Pilot.objects.get(unit=heavy), callsign="Last Word", earlier_games=11, earlier_kills=4
    )
    _sign_on(act, [own, rival], ridge)
    _deploy(act, own, ridge)
    _deploy(act, rival, ridge)
    registry.at[Moment.SAMPLE_BEFORE_BATTLE](act)
    weeks.advance(act)

    ambush = battles.plan(
        act, name="Ambush at the pump house", site=ridge, sides={own: 1, rival: 1, barons: 2}
    )
    damage = {
        heavy: moves.shot_up(heavy, scarred=["CT", "LA", "LL"], breached="RA"),
        medium: moves.shot_up(medium, scarred=["CT", "RT"], breached="LL", destroyed="LA"),
        scout: moves.shot_up(scout, scarred=["RT"]),
        tank: moves.shot_up(tank, scarred=["FR", "TU"], breached="LS"),
        squad: moves.shot_up(squad, scarred=["T1", "T2"], destroyed="T4"),
        hovercraft: moves.shot_up(hovercraft, scarred=["FR", "RS"]),
        quad: moves.shot_up(quad, scarred=["CT", "LL"], breached="RT"),
        trooper: moves.shot_up(trooper, scarred=["LT", "RA"]),
        raider: moves.shot_up(raider, scarred=["LA"], destroyed="CT"),
    }
    moves.fight(act, ambush, damage, kills={heavy: [raider.name]})
    wreck = casualties(ambush).get(fielding__unit=raider)
    salvage.close(act, battle=ambush, verdicts={wreck: SalvageOutcome.FIXERS})
    stories.give_result(act, battle=ambush, winner=1)
    stories.write_note(act, combatant=ambush.combatants.get(army=own), note=_AFTER_ACTION_NOTE)
    registry.at[Moment.SAMPLE_AFTER_BATTLE](act)
    for army in (own, rival):
        armies.grant(act, army=army, amount=2_500_000, reason="Reward for holding the pump house")
    weeks.advance(act)

    rematch = battles.plan(
        act,
        name="The Barons come back",
        site=ridge,
        sides={own: 1, barons: 2},
        briefing=_REMATCH_BRIEFING,
        limits=BattleLimits(bv=4000),
    )
    moves.field_everyone(act, rematch, [barons])
    _stock_the_market(act)
    registry.at[Moment.SAMPLE_TODAY](act)


def _design(act: Act, name: str) -> Design:
    return Design.objects.get(campaign=act.campaign, name=name)


def _muster(act: Act, army: Army, call_signs: Mapping[str, str]) -> list[Unit]:
    units = []
    for design, call_sign in call_signs.items():
        units.append(moves.buy(act, army, _design(act, design)))
        moves.hire(act, units[-1], call_sign, REGULAR)
    return units


def _sign_on(act: Act, companies: list[Army], site: Site) -> None:
    contract = contracts.post(
        act,
        name="Guard the waterworks",
        site=site,
        briefing="The Ridge Water Board wants its pumps kept running until the rains come.",
        retainer=100_000,
        salvage_rights=SalvageRights.SHARED,
        bonuses={"No pump is lost": 1_500_000, "The Baron is taken alive": 750_000},
    )
    for army in companies:
        contracts.take(act, contract=contract, army=army)


def _stock_the_market(act: Act) -> None:
    offers.post(act, ware=_design(act, "Gleaner GLN-4"), price=2_600_000, note="One careful owner")
    laser = offerable_parts(act.campaign)["cl-er-medium-laser"]
    offers.post(act, ware=laser.key, price=120_000, count=2, weeks=2, note="No questions asked")


def _deploy(act: Act, army: Army, site: Site) -> None:
    campaign, outreach = act.campaign, market.outreach(act.campaign)
    quote = market.shop_at(campaign, army=army, site=outreach).quote(_SPARES)
    buy_parts(act, army=army, site=outreach, counts=_SPARES, agreed=quote.seal)
    moves.ship_everything(act, army, site)
