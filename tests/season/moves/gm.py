"""The GM's corrections and settings."""

from campaign.armies.services import armies, retirement, running_costs, sites
from campaign.designs.machine import Machine
from campaign.gm.selectors.corrections import parts_to_correct
from campaign.gm.services import campaigns, corrections, stand_ins
from campaign.models import Army, Design, LedgerEntry, Pilot, Site, Stock, Unit
from campaign.rules.sites import Facility
from tests.season.moves.battles import battered
from tests.season.season import BUILT, EVERY_KIND, move
from workshop.rules.kinks import Ruling
from workshop.services import kinks

REASON = {"reason": "As agreed at the table"}
EITHER = (False, True)
HOUSE_RULES = {
    "typed_dice": EITHER,
    "gm_confirms_reports": (False, False, True),
    "gm_approves_trades": EITHER,
    "lots_one_at_a_time": EITHER,
    "has_guarantee": (False, True, True, True),
    "wrecks_return": EITHER,
    "repair_by_tech_rating": EITHER,
    "repair_by_quality": EITHER,
    "repair_by_component": EITHER,
    "vehicle_part_rate": (0, 200, 1000),
    "fabrication_weeks": (1, 2, 3),
    "bays": (None, 1, 2),
    "bar_classes_e_and_f": EITHER,
    "failed_refit_ends_deployment": EITHER,
    "clan_goods": EITHER,
    "year_limits_parts": EITHER,
    "reserve_percent": (0, 30, 80),
    "upkeep_per_ton": (0, 1),
    "salary": (0, 1),
    "training_steps": (4, 6, 10),
    "experience_per_game": (1, 5),
    "experience_per_kill": (0, 2),
    "experience_per_step": (0, 1),
}
# These stay as the season began until the move that needs them has been made.
KEPT_FOR = {
    "upkeep_per_ton": "advance",
    "salary": "advance",
    "typed_dice": "roll_off",
    "gm_approves_trades": "approve_trade",
    "has_guarantee": "return_lot",
    "bays": "move_in_queue",
    "fabrication_weeks": "move_in_queue",
}


@move(1)
def change_house_rules(season):
    free = (name for name in HOUSE_RULES if name not in KEPT_FOR or season.done[KEPT_FOR[name]])
    values = {name: season.any(HOUSE_RULES[name]) for name in season.some(free, 0.4)}
    return season.by_gm(campaigns.change_house_rules, **values)


@move(0.1)
def write_welcome(season):
    return season.by_gm(campaigns.write_welcome, welcome=season.any(["", "We play on **Fridays**."]))


@move(0.3)
def set_salary(season):
    pilot, salary = season.any(Pilot.objects.all()), season.any([None, 0, season.money(2)])
    return season.by_gm(running_costs.set_salary, pilot=pilot, salary=salary)


@move(0.2)
def change_site(season):
    site = season.one(Site.objects, is_outreach=False)
    return season.by_gm(sites.edit, site=site, facility=season.any(Facility))


@move(0.3)
def grant_money(season):
    return season.by_gm(armies.grant, army=season.any(Army.objects.all()), amount=season.money(50), **REASON)


@move(0.3)
def take_money(season):
    """Often more than the army has."""
    army = season.any(Army.objects.all())
    amount = season.any([0, army.treasury]) + season.money(5)
    return season.by_gm(armies.deduct, army=army, amount=amount, **REASON)


@move(0.4)
def reverse_entry(season):
    entry = season.one(LedgerEntry.objects, reverses=None, week__gte=season.week - 1)
    return season.by_gm(corrections.reverse_entry, entry=entry, **REASON)


@move(0.7, kinds=EVERY_KIND)
def correct_condition(season, kind):
    unit = season.any(Unit.objects.filter(design__kind=kind))
    marked = battered(season, season.any([unit.machine, Machine(unit.design.sheet)]))
    return season.by_gm(corrections.set_condition, unit=unit, marked=marked, **REASON)


@move(0.7)
def correct_place(season):
    unit, site = season.any(Unit.objects.all()), season.any(Site.objects.all())
    return season.by_gm(corrections.set_place, unit=unit, site=site, **REASON)


@move(0.5, kinds=BUILT)
def correct_quirk(season, kind):
    unit = season.one(Unit.objects, design__kind=kind)
    return season.by_gm(kinks.correct, unit=unit, to=season.any(Ruling), **REASON)


@move(0.3)
def correct_wounds(season):
    pilot, wounds = season.any(Pilot.objects.all()), season.any([0, 1, 5, 6])
    return season.by_gm(corrections.set_wounds, pilot=pilot, wounds=wounds, **REASON)


def _army_and_site(season):
    return {"army": season.any(Army.objects.all()), "site": season.any(Site.objects.all())}


@move(0.5, kinds=EVERY_KIND)
def grant_units(season, kind):
    design = season.one(Design.objects.filter(kind=kind), built_for=None)
    return season.by_gm(corrections.grant_units, design=design, count=1, **_army_and_site(season), **REASON)


@move(0.3)
def replace_stand_ins(season):
    unit = season.one(Unit.objects, design__kind="plain", job="none")
    design = season.one(Design.objects.exclude(kind="plain"), built_for=None)
    return season.by_gm(stand_ins.replace_stand_ins, design=design, chosen=[unit], **REASON)


@move(0.3)
def remove_unit(season):
    return season.by_gm(corrections.remove_unit, unit=season.any(Unit.objects.all()), **REASON)


@move(0.3)
def grant_parts(season):
    where = _army_and_site(season)
    part = season.any(parts_to_correct(**where).values())
    return season.by_gm(corrections.grant_parts, part=part.key, count=season.roll(4), **where, **REASON)


@move(0.2)
def remove_parts(season):
    pile = season.any(Stock.objects.exclude(site=None))
    parts = {"part": pile.key, "count": season.roll(pile.count + 1)}
    return season.by_gm(corrections.remove_parts, army=pile.army, site=pile.site, **parts, **REASON)


@move(0.2)
def hand_over(season):
    army, game = season.one(Army.objects, is_opposition=False), season.game
    return season.by_gm(
        armies.hand_over, army=army, player=season.any([game.alice, game.bob, None]), **REASON
    )


def _retire_and_bring_back(act, row):
    """In one step, since the other moves need their armies and sites."""
    act.require_gm()
    retirement.retire(act, row=row)
    retirement.bring_back(act, row=row)


@move(0.3)
def retire_and_bring_back(season):
    row = season.any(season.any([Army, Pilot, Site]).objects.all())
    return season.by_gm(_retire_and_bring_back, row=row)
