"""Filing a repair order: check all of it, pay, and only then roll."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict

from pydantic import InstanceOf

from campaign.armies.services import parts_paid, stores, units
from campaign.core import ledger
from campaign.core.boundary import Act
from campaign.core.commands import command, player_of
from campaign.designs.sheet import Part
from campaign.models import Army, Site, Unit
from campaign.rules.inputs import Seal
from campaign.rules.refusal import Refusal
from campaign.rules.words import counted, listed
from workshop.models import RepairOrder, RepairStep
from workshop.rules.repairs.mending import after_roll
from workshop.rules.repairs.repair_plan import RepairChoice, UnitPlan, plan_order
from workshop.rules.repairs.tasks import Task, Work
from workshop.selectors import repairs
from workshop.services import contract_repairs


@command(player_of("army"))
def file_order(
    act: Act, *, army: Army, choices: Mapping[InstanceOf[Unit], RepairChoice], agreed: Seal
) -> RepairOrder:
    """The units are read again here, in one query for them all."""
    own = army.units.filter(pk__in=[unit.pk for unit in choices]).select_related("design", "site")
    if len(own) != len(choices):
        raise Refusal(f"{army} can repair only its own units.")
    unit_of = {found: unit for unit, found in repairs.inspect(act.campaign, army=army, units=own).items()}
    plan = plan_order({inspection: choices[unit] for inspection, unit in unit_of.items()})
    plans = {unit_of[each.inspection]: each for each in plan.units if each.rolls or each.steps}
    for unit, unit_plan in plans.items():
        for task in unit_plan.rolls:
            act.dice.check_typed(choices[unit].dice.get(task.key))

    quote, memo = plan.quote, f"Repairs to {listed(plans)}"
    payment = ledger.charge(act, army, quote, agreed=agreed, kind=ledger.Kind.REPAIRS, memo=memo)
    paid = _move_parts(act, army, plans)
    with act.dice.rolling_in_bulk(), act.logging_in_bulk():
        steps = [step for unit in plans for step in _carry_out(act, unit, plans[unit], choices[unit])]
    before = {unit: unit_plan.inspection.machine for unit, unit_plan in plans.items()}
    contract_repairs.claim(act, before, paid=paid, payment=payment)
    for unit in plans:
        unit.save(update_fields=[*units.CONDITION_COLUMNS, "fitted"])
    order = RepairOrder.objects.create(
        campaign=act.campaign,
        week=act.campaign.week,
        at=act.now,
        author=act.actor,
        army=army,
        summary=_tally(list(plans.values()), steps),
        lines=[asdict(line) for line in quote.lines],
        total=quote.total,
    )
    for step in steps:
        step.order = order
    RepairStep.objects.bulk_create(steps)
    price = f"for {act.campaign.money(quote.total)}" if quote.total else "at no cost"
    act.log(f"{army} ordered repairs {price}.", army=army)
    return order


def _move_parts(act: Act, army: Army, plans: Mapping[Unit, UnitPlan]) -> dict[Unit, dict[str, int]]:
    """Returns what was paid for each task's parts, leaving out changes of munition, which mend nothing."""
    paid = {unit: {step.task: step.cost for step in plan.steps} for unit, plan in plans.items()}
    drawn: dict[tuple[Unit, Task], tuple[Site, Part, int]] = {}

    def take_drawn() -> None:
        for (unit, task), amount in zip(drawn, stores.take_each(army, list(drawn.values())), strict=True):
            paid[unit][task] += amount
        drawn.clear()

    for unit, plan in plans.items():
        if unit.site and plan.unloaded:
            take_drawn()  # What it adds to a pile must not change what earlier units paid for theirs.
            parts_paid.unload(act, unit, unit.site, plan.unloaded)
        for step in plan.steps:
            if unit.site and step.draw and step.draw.from_stores:
                drawn[unit, step.task] = unit.site, step.draw.part, step.draw.from_stores
    take_drawn()
    for unit in plans:
        unit.fitted += sum(paid[unit].values())
    return {
        unit: {task.key: amount for task, amount in amounts.items() if task.work is not Work.MUNITION}
        for unit, amounts in paid.items()
    }


def _carry_out(act: Act, unit: Unit, plan: UnitPlan, choice: RepairChoice) -> list[RepairStep]:
    condition, steps = plan.condition, []
    for task in plan.rolls:
        needed = plan.inspection.roll_for(task)
        roll = act.dice.roll(
            f"Repair {task.subject} on {unit}",
            army=unit.army,
            target=needed.target,
            modifiers=needed.modifiers,
            typed=choice.dice.get(task.key),
        )
        condition = after_roll(condition, task.component, passed=roll.succeeded)
        remedy = "" if roll.succeeded else task.replacement_key
        steps.append(
            RepairStep(
                campaign=act.campaign, unit=unit, rule=task.rule, text=task.subject, roll=roll, remedy=remedy
            )
        )
    steps += [
        RepairStep(campaign=act.campaign, unit=unit, rule=step.task.rule, text=step.text, note=step.note)
        for step in plan.steps
    ]
    units.describe(unit, condition)
    act.log(f"{unit} had repairs at {unit.site}: {_tally([plan], steps)}.", unit=unit)
    return steps


def _tally(plans: Sequence[UnitPlan], steps: Sequence[RepairStep]) -> str:
    rolls = [step.roll for step in steps if step.roll]
    done = Counter(step.task.work for plan in plans for step in plan.steps)
    sections = done[Work.SECTION] + done[Work.LIMB] + done[Work.JOINT]
    passed, made = sum(roll.succeeded for roll in rolls), counted(len(rolls), "roll")
    phrases = (
        (len(rolls), f"{passed} of {made} passed" if passed else f"{made} failed"),
        (sections, f"{counted(sections, 'section')} fitted"),
        (done[Work.TROOPERS], "troopers replaced"),
        (done[Work.STRUCTURE], "structure repaired"),
        (done[Work.PART], f"{counted(done[Work.PART], 'part')} fitted"),
        (done[Work.AMMO], f"{counted(done[Work.AMMO], 'bin')} filled"),
        (done[Work.MUNITION], f"{counted(done[Work.MUNITION], 'bin')} loaded with another munition"),
        (done[Work.ARMOR], "armor repaired"),
    )
    return listed(phrase for count, phrase in phrases if count)
