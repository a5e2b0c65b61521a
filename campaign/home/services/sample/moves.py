"""The moves that both sample stories are told in."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from campaign.armies.selectors.pilots import quote_skills
from campaign.armies.selectors.travel import Shipment, plan_legs, quote_legs
from campaign.armies.services import pilots, travel
from campaign.battles.selectors.battles import candidates
from campaign.battles.services import battles, reports
from campaign.core.boundary import Act
from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.sheet import Role
from campaign.market.selectors import market
from campaign.market.services.buying import buy_units
from campaign.models import Army, Battle, Design, Site, Unit
from campaign.rules.economy.pilots import Skills


def buy(act: Act, army: Army, design: Design, *, site: Site | None = None) -> Unit:
    quote = market.quote_units(act.campaign, army=army, design=design, count=1)
    return buy_units(act, army=army, design=design, site=site, agreed=quote.seal)[0]


def hire(act: Act, unit: Unit, call_sign: str, skills: Skills) -> None:
    quote = quote_skills(act.campaign, army=unit.army, now=Skills(), wanted=skills)
    pilots.hire(act, army=unit.army, name=call_sign, skills=skills, unit=unit, agreed=quote.seal)


def ship_everything(act: Act, army: Army, destination: Site) -> None:
    origin = market.outreach(act.campaign)
    load = Shipment(list(army.units.all()), stock={pile: pile.count for pile in army.stock.all()})
    legs = plan_legs(act.campaign, army=army, origin=origin, destination=destination, load=load)
    agreed = quote_legs(act.campaign, legs, destination=destination).seal
    travel.ship(act, army=army, origin=origin, destination=destination, load=load, agreed=agreed)


def field_everyone(act: Act, battle: Battle, armies: Sequence[Army]) -> None:
    for combatant in battle.combatants.filter(army__in=armies):
        able = [candidate.unit for candidate in candidates(combatant) if not candidate.obstacle]
        battles.pick(act, combatant=combatant, chosen=able)


def fight(
    act: Act, battle: Battle, damage: Mapping[Unit, Condition], *, kills: Mapping[Unit, list[str]] = {}
) -> None:
    combatants = list(battle.combatants.select_related("army"))
    field_everyone(act, battle, [combatant.army for combatant in combatants])
    battles.start(act, battle=battle)
    for combatant in battle.combatants.filter(has_reported=False):
        for fielding in combatant.fieldings.filter(unit__in=damage):
            reports.mark_damage(act, fielding=fielding, marked=damage[fielding.unit])
        for fielding in combatant.fieldings.filter(unit__in=kills):
            reports.set_kills(act, fielding=fielding, victims=kills[fielding.unit])
        reports.file(act, combatant=combatant)


def shot_up(unit: Unit, *, scarred: Sequence[str], breached: str = "", destroyed: str = "") -> Condition:
    """Half the ammunition is fired. A breached section has no armor, and its last two components are hit."""
    sheet, condition = unit.design.sheet, Condition()
    for code in scarred:
        condition = condition.with_section(
            code, SectionCondition(armor_lost=sheet.section(code).armor * 2 // 5)
        )
    if breached:
        section = sheet.section(breached)
        holed = SectionCondition(armor_lost=section.armor, structure_lost=section.structure // 2)
        inside = [c for c in sheet.components_in(breached) if c.hittable and c.role is not Role.AMMO]
        hits = frozenset(component.slots[-1] for component in inside[-2:])
        condition = replace(condition.with_section(breached, holed), hits=hits)
    if destroyed:
        condition = condition.with_section(destroyed, SectionCondition(SectionState.DESTROYED))
    for component in sheet.components:
        condition = condition.with_shots_fired(component.slot, component.shots // 2)
    return condition
