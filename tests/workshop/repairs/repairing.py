"""Damage reports and repair orders, in a few words each."""

from campaign.armies.services import sites
from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.sheet import Slot
from tests.support.campaigns.game import fresh
from workshop.rules.repairs.repair_plan import RepairChoice, plan_order
from workshop.rules.repairs.suggestion import suggest
from workshop.selectors import repairs
from workshop.services.repairs import file_order

DESTROYED = SectionCondition(SectionState.DESTROYED)
PASS, FAIL = (6, 6), (1, 1)
STANDARD, PRECISION, INFERNO = "is-ac-10-ammo", "is-precision-ac-10-ammo", "is-srm-4-inferno-ammo"


def report(hits="", fired=None, **sections):
    """`report("LA-5", LA=lost(armor=4), RA=DESTROYED, fired={"RT-1": 3})`."""
    shots = {Slot.parse(slot): count for slot, count in (fired or {}).items()}
    return Condition(sections, hits=frozenset(map(Slot.parse, hits.split())), shots_fired=shots)


def lost(armor=0, structure=0, state="present"):
    return SectionCondition(SectionState(state), armor_lost=armor, structure_lost=structure)


def damaged(game, marked, *, at=None, design="Tollkeeper TLK-5A", no_recovery=False):
    unit = game.unit(design=design, site=at)
    game.fight({unit: marked}, no_recovery=no_recovery)
    return fresh(unit)


def change_site(game, site, **values):
    game.by_gm(sites.edit, site=site, **values)


def inspect(game, unit):
    unit = fresh(unit)
    return repairs.inspect(game.campaign, army=unit.army, units=[unit])[unit]


def why_not(game, unit, key):
    inspection = inspect(game, unit)
    return inspection.obstacle(inspection.tasks[key]).reason


def suggestion(game, unit):
    return next(iter(suggest([inspect(game, unit)], funds=game.funds()).values()))


def tick(keys, **options):
    return RepairChoice(frozenset(keys.split()), **options)


def quote(game, choices):
    return plan_order({inspect(game, unit): choice for unit, choice in choices.items()}).quote


def file(game, choices, *, by=None):
    agreed = quote(game, choices).seal
    return game.by(by or game.alice, file_order, army=game.ravens, choices=choices, agreed=agreed)


def order(game, unit, keys, **options):
    return file(game, {unit: tick(keys, **options)})


def load(game, unit, munitions, keys=""):
    """`load(game, unit, {"RT-1": PRECISION})`. Returns the unit afterwards."""
    order(game, unit, keys, munitions=munitions)
    return fresh(unit)


def bins(unit):
    """By slot: the name of what each holds, and its shots."""
    machine = fresh(unit).machine
    return {str(c.slot): (c.name, machine.shots_left(c)) for c in machine.sheet.components if c.shots}
