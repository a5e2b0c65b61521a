"""Contracts, salvage, sales and trades in a line or two."""

from campaign.battles.selectors.salvage import casualties
from campaign.battles.services import battles, reports, salvage
from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.sheet import Role
from campaign.market.selectors import market as prices
from campaign.market.selectors.contracts import quote_pay
from campaign.market.selectors.offers import quote_offer
from campaign.market.selectors.selling import Goods, quote_sale
from campaign.market.selectors.trades import TradeSide
from campaign.market.services import buying, contracts, offers, selling, trades
from campaign.models import Stock, Unit
from campaign.rules.battles.salvage import SalvageOutcome
from tests.support.campaigns.game import fresh


def without(*codes):
    return Condition({code: SectionCondition(SectionState.DESTROYED) for code in codes})


WRECKED, BEHEADED = without("CT"), without("HD")


def engine_out(unit):
    engine = next(c for c in unit.design.sheet.components if c.role is Role.ENGINE)
    return Condition(hits=frozenset(engine.slots[:3]))


def fight(game, sides, damage, *, site=None):
    """Like `Game.fight`, among any armies."""
    battle = game.by_gm(battles.plan, name="Raid", site=site or game.ridge, sides=sides)
    for combatant in battle.combatants.all():
        game.by_gm(battles.pick, combatant=combatant, chosen=[u for u in damage if u.army == combatant.army])
    game.by_gm(battles.start, battle=battle)
    for combatant in battle.combatants.filter(has_reported=False):
        for fielding in combatant.fieldings.all():
            game.by_gm(reports.mark_damage, fielding=fielding, marked=damage[fielding.unit])
        game.by_gm(reports.file, combatant=combatant)
    return fresh(battle)


def close(game, battle, verdicts=None):
    """`verdicts` is by unit. Any other casualty stays with its army."""
    given = {
        each: (verdicts or {}).get(each.fielding.unit, SalvageOutcome.KEPT) for each in casualties(battle)
    }
    game.by_gm(salvage.close, battle=battle, verdicts=given)


def contract(game, *takers, **terms):
    usual = {"name": "Garrison", "site": game.ridge, "retainer": 10_000, "bonuses": {}}
    posted = game.by_gm(contracts.post, **usual | terms)
    for army in takers:
        game.by(army.player, contracts.take, contract=posted, army=army)
    return posted


def pay(game, posted, earned=None):
    agreed = quote_pay(fresh(posted), earned or {}).seal
    game.by_gm(contracts.close, contract=posted, earned=earned or {}, agreed=agreed)


def buy(game, design="Tollkeeper TLK-5A", army=None):
    army, design = army or game.ravens, game.design(design) if isinstance(design, str) else fresh(design)
    quote = prices.quote_units(game.campaign, army=army, design=design, count=1)
    return game.by_gm(buying.buy_units, army=army, design=design, agreed=quote.seal)[0]


def buy_parts(game, counts, site=None, *, army=None):
    army = army or game.ravens
    site = fresh(site or game.outreach)
    quote = prices.shop_at(game.campaign, army=army, site=site).quote(counts)
    game.by(army.player, buying.buy_parts, army=army, site=site, counts=counts, agreed=quote.seal)


def take_offer(game, offer, count=1, army=None):
    army = army or game.ravens
    quote = quote_offer(game.campaign, army=army, offer=fresh(offer), count=count)
    game.by(army.player, offers.buy, army=army, offer=offer, count=count, agreed=quote.seal)


def goods(*things):
    """Of units, whole piles, and pairs of a pile and a count."""
    piles = [(each, each.count) if isinstance(each, Stock) else each for each in things]
    return Goods(
        [Unit.all_objects.get(pk=each.pk) for each in things if isinstance(each, Unit)],
        dict(each for each in piles if isinstance(each, tuple)),
    )


def sell(game, *things, army=None):
    """Returns what the army's treasury gained."""
    army = army or game.ravens
    before, quote = game.funds(army), quote_sale(game.campaign, army=army, goods=goods(*things))
    game.by(army.player or game.gm, selling.sell, army=army, goods=goods(*things), agreed=quote.seal)
    return game.funds(army) - before


def propose(game, gives=(), asks=(), *, site=None, armies=None, **options):
    """From the Ravens to the Wolves. A number among the things is money."""
    armies = armies or (game.ravens, game.wolves)
    own, other = (
        TradeSide(army, sum(each for each in things if isinstance(each, int)), goods(*things))
        for army, things in zip(armies, (gives, asks), strict=True)
    )
    by = own.army.player or game.gm
    return game.by(by, trades.propose, site=site or game.outreach, gives=own, asks=other, **options)


def trade(game, *terms, **options):
    offered = propose(game, *terms, **options)
    game.by(offered.partner.player, trades.accept, trade=offered)
    return fresh(offered)
