"""Contracts, salvage, sales and trades in a line or two."""

from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.sheet import Role
from campaign.rules.salvage import Outcome
from campaign.selectors.salvage import casualties
from campaign.services import battles, contracts, reports, salvage
from tests.support.game import fresh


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
    for combatant in battle.combatants.all():
        for fielding in combatant.fieldings.all():
            game.by_gm(reports.mark_damage, fielding=fielding, marked=damage[fielding.unit])
        game.by_gm(reports.file, combatant=combatant)
    return fresh(battle)


def close(game, battle, verdicts=None):
    """`verdicts` is by unit. Any other casualty stays with its army."""
    given = {each: (verdicts or {}).get(each.fielding.unit, Outcome.KEPT) for each in casualties(battle)}
    game.by_gm(salvage.close, battle=battle, verdicts=given)


def contract(game, *takers, **terms):
    usual = {"name": "Garrison", "site": game.ridge, "retainer": 10_000, "bonuses": {}}
    posted = game.by_gm(contracts.post, **usual | terms)
    for army in takers:
        game.by(army.player, contracts.take, contract=posted, army=army)
    return posted
