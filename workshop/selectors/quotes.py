"""Pricing a draft (C2 to C6). It is priced even when it cannot be filed, so the editor can show both."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from campaign.armies.selectors.guarantees import guarantee_warnings
from campaign.battles.selectors import salvage
from campaign.designs.catalogue.equipment import Appraisals
from campaign.designs.identity import construction_digest
from campaign.designs.kinds import kind_of
from campaign.designs.sheet import Category, Part
from campaign.designs.tech_base import is_clan_goods
from campaign.designs.unit_kind import Blueprint
from campaign.library.selectors import library
from campaign.market.selectors import market
from campaign.models import Campaign, Design, Site, Unit
from campaign.rules.quote import Quote, QuoteLine
from campaign.rules.refusal import Refusal
from campaign.rules.sites import Store
from campaign.rules.words import listed, tallied
from workshop.models import Draft, Order
from workshop.rules import factory
from workshop.rules.kinds import parts_of, rules_for
from workshop.rules.queue import back_in_action_week
from workshop.rules.refits import FeeSaver, Refit, RefitClass, fee_lines, fee_saver, plan_refit
from workshop.rules.rolls import RepairRoll
from workshop.rules.supply import PartsDrawn
from workshop.selectors import kinks, queue, repair_sites
from workshop.selectors.drafts import PlannedDesign, target_of


@dataclass
class OrderPlan:
    kind: Order.Kind
    site: Site
    target: PlannedDesign
    refit: Refit | None = None
    refit_class: RefitClass | None = None
    is_ruled: bool = False
    unit_has_changed: bool = False
    roll: RepairRoll | None = None
    proven_by: Unit | None = None
    weeks: int = 0
    may_wait: bool = False
    draws: list[PartsDrawn] = field(default_factory=list)
    lines: list[QuoteLine] = field(default_factory=list)
    warnings: tuple[str, ...] = ()
    notes: list[str] = field(default_factory=list)
    obstacles: list[str] = field(default_factory=list)

    @property
    def has_work(self) -> bool:
        return self.refit is None or bool(self.refit.work)

    @property
    def quote(self) -> Quote:
        wanted = self.refit.new if self.refit else self.target.blueprint
        return Quote(tuple(self.lines), self.warnings, tuple(self.notes), basis=construction_digest(wanted))

    def allowed_quote(self) -> Quote:
        if self.obstacles:
            raise Refusal(" ".join(self.obstacles))
        return self.quote


def plan_order(
    campaign: Campaign, draft: Draft, *, count: int = 1, instead: Blueprint | None = None
) -> OrderPlan:
    appraisals = library.appraisals(campaign)
    target = target_of(draft, instead or draft.blueprint, appraisals)
    if draft.unit is None:
        return _fabrication(campaign, target, count, appraisals)
    outdated = draft.unit_has_changed
    ruled = RefitClass(draft.ruled_class) if draft.ruled_class and not outdated and not instead else None
    plan = _refit(campaign, draft.unit, target, ruled, appraisals)
    if outdated and plan.has_work:
        plan.unit_has_changed = True
        plan.obstacles.insert(
            0,
            f"The unit has changed since this draft was started, and is now a {draft.unit.design}. "
            "Ordering the draft could undo that work.",
        )
    return plan


@dataclass(frozen=True)
class Saving:
    saver: FeeSaver
    amount: int

    @property
    def tons_unused(self) -> Fraction | None:
        refit = self.saver.refit
        return rules_for(refit.new).tons_left(refit.new, refit.appraisals) if refit else None


def saving(campaign: Campaign, draft: Draft, plan: OrderPlan) -> Saving | None:
    """What leaving out the one or two changes that make this a factory order would save."""
    if plan.refit is None or plan.kind != Order.Kind.FACTORY_REFIT or plan.is_ruled:
        return None
    if (saver := fee_saver(plan.refit)) is None:
        return None
    if saver.refit is None:  # The rest is not legal as it stands, so only the fee is certain.
        return Saving(saver, plan.quote.total - sum(draw.cost for draw in plan.draws))
    return Saving(saver, plan.quote.total - plan_order(campaign, draft, instead=saver.refit.new).quote.total)


def most_affordable(campaign: Campaign, draft: Draft, plan: OrderPlan) -> int:
    """How many units of a fabrication the army could pay for."""
    terms = {"first_percent": campaign.first_unit_percent, "other_percent": campaign.other_units_percent}
    return sum(
        Quote(factory.fabrication_lines(draft.name, plan.target.cost or 0, count, **terms)).total
        <= draft.army.treasury
        for count in range(1, factory.MOST_UNITS + 1)
    )


def _fabrication(campaign: Campaign, target: PlannedDesign, count: int, appraisals: Appraisals) -> OrderPlan:
    blueprint = target.blueprint
    plan = OrderPlan(
        Order.Kind.FABRICATION, market.outreach(campaign), target, weeks=campaign.fabrication_weeks
    )
    kind = kind_of(blueprint)
    plan.obstacles += kind.problems(blueprint, appraisals)
    is_clan = is_clan_goods(blueprint.tech_base)
    if barred := market.why_not_allowed(campaign, is_clan=is_clan, year=blueprint.year):
        plan.obstacles.append(f"The factory cannot build it: {barred}.")
    elif late := _late_parts(campaign, target, appraisals):
        plan.obstacles.append(
            f"The factory cannot fit parts from after {campaign.latest_year}, "
            f"and this design has {listed(late)}."
        )
    if (
        kind.is_typed_in and target.like
    ):  # It has no rules but the GM's design, so it must be a refit of that.
        plan.obstacles += plan_refit(target.like.blueprint, blueprint).problems
    if target.cost is None:
        plan.obstacles.append(target.why_unpriced)
    else:
        first, other = campaign.first_unit_percent, campaign.other_units_percent
        plan.lines += factory.fabrication_lines(
            blueprint.name, target.cost, count, first_percent=first, other_percent=other
        )
    _add_timing(campaign, plan, None)
    plan.proven_by = prover = kinks.proving_unit(campaign, construction_digest(blueprint))
    if prover is None:
        plan.notes.append(
            "The design is not proven yet, so each unit comes with kinks: "
            "it may start games with random critical hits until you work them out."
        )
    else:
        by = "a unit you have not met" if prover.army.is_hidden else f"{prover} of {prover.army}"
        plan.notes.append(f"The design is proven by {by}, so the units come with no kinks.")
    return plan


def _late_parts(campaign: Campaign, target: PlannedDesign, appraisals: Appraisals) -> list[str]:
    """W3. A design in the library goes by its own year, as it does when it is bought."""
    limits = replace(campaign.sale_limits, clan_goods=True)  # Its tech base has been checked as a whole.
    if limits.latest_year is None or (target.known and not target.known.built_for_id):
        return []
    return [part.name for part in parts_of(target.blueprint, appraisals) if limits.why_barred(part)]


def _refit(
    campaign: Campaign, unit: Unit, target: PlannedDesign, ruled: RefitClass | None, appraisals: Appraisals
) -> OrderPlan:
    refit = plan_refit(unit.design.blueprint, target.blueprint, unit.condition, appraisals)
    if refit.is_reload:
        target = PlannedDesign(refit.old, like=unit.design, known=unit.design, cost=unit.design.cost)
    grade = (ruled or refit.refit_class) if refit.changes else None
    if grade and grade.needs_factory:
        kind, site = Order.Kind.FACTORY_REFIT, market.outreach(campaign)
    elif unit.site and not unit.site.is_outreach:
        kind, site = Order.Kind.FIELD_REFIT, unit.site
    else:
        kind, site = Order.Kind.OUTREACH_REFIT, market.outreach(campaign)
    plan = OrderPlan(kind, site, target, refit, grade, is_ruled=bool(ruled and grade))
    plan.obstacles += [*refit.problems, *_obstacles(campaign, unit, plan)]
    if not refit.work:
        return plan
    if grade:
        plan.warnings = guarantee_warnings(campaign, [unit])
    if grade is None:
        plan.lines.append(QuoteLine("A reload: no fee, roll, wait or new design", 0, "R7"))
    elif kind == Order.Kind.FACTORY_REFIT:
        _add_factory_terms(campaign, unit, plan)
    elif kind == Order.Kind.FIELD_REFIT:
        _add_field_terms(campaign, unit, plan)
    else:
        plan.lines.append(QuoteLine(f"Class {grade} at Outreach: no fee, roll or wait", 0, "C2"))
    held = parts_to_hold(refit, may_wait=plan.may_wait)
    _add_parts(campaign, unit, plan, held)
    if extra := held - Counter(refit.bill.needed):
        plan.notes.append(
            f"The order includes {describe_parts(extra)} in case the unit is repaired while it waits. "
            "Any that is not used goes to your stores."
        )
    plan.notes += _leftovers(refit)
    return plan


def _leftovers(refit: Refit) -> Iterator[str]:
    if refit.munitions_kept:
        yield f"The bins that stay keep their munitions: {tallied(refit.munitions_kept)}."
    if refit.bill.to_stores:
        yield f"These go to your stores: {describe_parts(refit.bill.to_stores)}."
    if refit.bill.scrapped:
        yield f"Scrapped: {tallied(refit.bill.scrapped)}."


def describe_parts(parts: Mapping[Part, int]) -> str:
    return listed(f"{count} × {part.name}" for part, count in parts.items())


def barred_refit(campaign: Campaign, grade: RefitClass | None, old: Design, new: Blueprint) -> Iterator[str]:
    """What the campaign's settings have against it, whichever unit it is for."""
    if campaign.bar_classes_e_and_f and grade and grade >= RefitClass.E:
        yield (
            f"This campaign does not allow class {grade} refits. "
            "Keep to class D or below, or fabricate a new unit."
        )
    year = new.year if new.year != old.year else None
    if barred := market.why_not_allowed(campaign, is_clan=False, year=year):
        yield f"It cannot be made into that design: {barred}."


def _obstacles(campaign: Campaign, unit: Unit, plan: OrderPlan) -> Iterator[str]:
    grade = plan.refit_class
    if not plan.has_work:
        yield "Nothing has been changed yet."
    yield from barred_refit(campaign, grade, unit.design, plan.target.blueprint)
    if not unit.is_free:
        yield f"{unit} is {unit.job_description}. It can be refitted once it is available."
    elif unit.out_of_action_until:
        yield f"{unit} is out of action until {unit.out_of_action_until}, when its last refit is finished."
    elif claim := salvage.claims_on([unit]).get(unit.pk):
        yield f"{unit} is {claim}. If it stays yours, it can be refitted then."
    elif unit.no_recovery:
        yield f"The GM denied repairs to {unit} after its last battle. It can be refitted at Outreach."
    elif unit.site != plan.site:
        yield (
            f"A class {grade} refit needs the factory, and {unit} is at {unit.site}. "
            "Ship it to Outreach, or keep to class A or B."
        )


def _add_factory_terms(campaign: Campaign, unit: Unit, plan: OrderPlan) -> None:
    plan.weeks = factory.REFIT_WEEKS
    if plan.target.cost is None:
        plan.obstacles.append(plan.target.why_unpriced)
    else:
        plan.lines += fee_lines(plan.target.cost, percent=campaign.refit_fee_percent)
    _add_timing(campaign, plan, unit)
    plan.notes.append(
        "The unit comes back with kinks: "
        "it may start games with random critical hits until you work them out."
    )


def _add_field_terms(campaign: Campaign, unit: Unit, plan: OrderPlan) -> None:
    plan.roll = repair_sites.repair_roll(campaign, army=unit.army, site=plan.site, unit=unit)
    plan.lines.append(
        QuoteLine(
            f"Class {plan.refit_class} at {plan.site}: no fee, but needs a roll of {plan.roll.target}+",
            0,
            "C3",
        )
    )
    plan.may_wait = True
    until = describe_return(return_week(campaign, unit))
    plan.notes.append(
        f"If the roll fails, {unit} is out of action until {until}, and the refit is finished then."
    )


def return_week(campaign: Campaign, unit: Unit) -> int | None:
    """C3: when a unit is back after a failed field refit. None is for when it reaches Outreach."""
    if campaign.failed_refit_ends_deployment:
        return None
    return back_in_action_week(campaign.week, last_fought_week=unit.last_fought_week)


def describe_return(week: int | None) -> str:
    return "it reaches Outreach" if week is None else f"week {week}"


def _add_timing(campaign: Campaign, plan: OrderPlan, unit: Unit | None) -> None:
    newcomer = queue.as_queued(campaign, weeks=plan.weeks, unit=unit)
    start = queue.forecast(campaign, queue.in_the_factory(campaign), newcomer)[-1]
    plan.may_wait = start != campaign.week
    why = "the unit has fought this week" if start == newcomer.not_before else "every bay is taken"
    when = f"in week {start}, because {why}" if plan.may_wait else "at once"
    due = factory.due_week(start, plan.weeks)
    plan.notes.append(f"Work starts {when}. It will be ready at the start of week {due}.")


def parts_to_hold(refit: Refit, *, may_wait: bool) -> Counter[Part]:
    """A unit that is repaired while it waits has more armor to replace. What is over goes back."""
    held = Counter(refit.bill.needed)
    if may_wait and refit.condition_before.sections:
        whole = plan_refit(refit.old, refit.new, None, refit.appraisals).bill.needed
        held |= Counter({part: count for part, count in whole.items() if part.category is Category.ARMOR})
    return held


def _add_parts(campaign: Campaign, unit: Unit, plan: OrderPlan, wanted: Mapping[Part, int]) -> None:
    supply = repair_sites.supplies(campaign, army=unit.army, sites=[plan.site])[plan.site]
    rule = plan.lines[0].rule if plan.lines else "C4"
    short: dict[Part, int] = {}
    for part, count in wanted.items():
        if supply.why_short(part, count):
            short[part] = count
            continue
        draw, supply = supply.draw(part, count)
        plan.draws.append(draw)
        plan.lines.append(QuoteLine(f"{count} × {part.name}, {draw.source}", draw.cost, rule))
    if short:
        plan.obstacles += _shortages(
            short, supply.store, market.store_at(market.outreach(campaign), supply.store.limits)
        )


def _shortages(short: Mapping[Part, int], here: Store, outreach: Store) -> Iterator[str]:
    """One obstacle for each cause. Only what Outreach sells is a reason to go there."""
    causes: dict[str, dict[Part, int]] = defaultdict(dict)
    for part, count in short.items():
        if nowhere := outreach.why_not_sold(part):
            cause = f"{nowhere}. Ship in your own, salvage or trade for them, or choose other parts."
        else:
            cause = f"{here.why_not_sold(part)}. Ship it in, or refit at Outreach."
        causes[cause][part] = count
    for cause, parts in causes.items():
        yield f"It needs {describe_parts(parts)} at {here.site}. You do not have enough there, and {cause}"
