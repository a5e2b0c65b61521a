"""Repairs, stripping, refits, fabrication and the factory's queue."""

from campaign.battles.selectors.battles import candidates
from campaign.battles.services import battles
from campaign.designs.catalogue.munitions import other_munitions
from campaign.designs.identity import construction_digest
from campaign.designs.machine import State
from campaign.designs.sheet import Role
from campaign.models import Army, Combatant, Design, Unit
from campaign.rules.presets import Preset
from tests.season.moves.battles import PLANNED, plan_battle
from tests.season.moves.gm import correct_condition, correct_place, correct_quirk
from tests.season.moves.market import buy_units
from tests.season.season import BUILT, EVERY_KIND, TROOPS, move
from tests.support.campaigns.factory import edit_freely
from tests.support.files.edits import random_edit, random_vehicle_edit
from workshop.models import Draft, Order
from workshop.rules.refits import RefitClass
from workshop.rules.repairs.munitions import changeable_bins
from workshop.rules.repairs.repair_plan import RepairChoice, plan_order
from workshop.rules.repairs.suggestion import suggest
from workshop.rules.repairs.tasks import Work
from workshop.rules.stripping import fitted_parts
from workshop.selectors import quotes
from workshop.selectors.drafts import editor_for
from workshop.selectors.repairs import inspect
from workshop.services import drafts, editing, factory_orders, kinks, repairs, stripping

AT_HAND = ("none", "picked", "leaving", "queued")
SMALL_WEAPONS = ("is-small-laser", "is-medium-laser", "is-flamer")
RANDOM_EDITS = {"mech": random_edit, "vehicle": random_vehicle_edit}


def _units(kind):
    return Unit.objects.filter(design__kind=kind)


def _order_repairs(season, unit, found, choice):
    agreed = season.agree(lambda: plan_order({found: choice}).quote)
    return season.by(unit.army, repairs.file_order, army=unit.army, choices={unit: choice}, agreed=agreed)


@move(10, after=(plan_battle, correct_condition), kinds=EVERY_KIND)
def repair(season, kind):
    """What the page suggests, or any lines of it that take the player's fancy."""
    unit = season.one(_units(kind), state__in=(State.DAMAGED, State.DISABLED), job__in=AT_HAND)
    found = inspect(season.campaign, army=unit.army, units=[unit])[unit]
    choice = suggest([found], funds=unit.army.treasury)[found]
    if season.is_wild or season.chance(0.4):
        keys = season.some(
            key for key, task in found.tasks.items() if season.is_wild or not found.obstacle(task)
        )
        dice = {key: faces for key in keys if (faces := season.typed_dice())}
        choice = RepairChoice(frozenset(keys), armor_tons=season.any([None, 1]), dice=dice)
    season.unless(not choice.ticked)
    return _order_repairs(season, unit, found, choice)


@move(2, after=(buy_units, correct_condition, correct_place), kinds=TROOPS)
def replace_troopers(season, kind):
    unit = season.one(_units(kind), state=State.DAMAGED, job__in=AT_HAND, site__is_outreach=True)
    season.unless(not unit.machine.troopers_lost)
    found = inspect(season.campaign, army=unit.army, units=[unit])[unit]
    count = season.any([None, season.count(unit.machine.troopers_lost or 1)])
    return _order_repairs(season, unit, found, RepairChoice(frozenset({Work.TROOPERS}), troopers=count))


@move(2, only=(Preset.BATTLETECH,))
def change_munitions(season):
    unit = season.one(Unit.objects, job__in=AT_HAND, site__is_outreach=True)
    found = inspect(season.campaign, army=unit.army, units=[unit])[unit]
    bins = season.some(changeable_bins(unit.machine), 0.7)
    season.unless(not bins)
    choice = RepairChoice(munitions={str(c.slot): season.any(other_munitions(c)).key for c in bins})
    return _order_repairs(season, unit, found, choice)


@move(1, kinds=BUILT)
def strip(season, kind):
    unit = season.one(Unit.objects, design__kind=kind, job__in=AT_HAND)
    slots = [season.any(fitted_parts(unit.machine)).slot]
    return season.by(unit.army, stripping.strip, unit=unit, slots=slots)


@move(2.5, after=(buy_units,), kinds=BUILT)
def draft_refit(season, kind):
    season.unless(Draft.objects.filter(kind=kind).exclude(unit=None).count() >= 2)
    unit = season.one(
        Unit.objects, design__kind=kind, job="none", no_recovery=False, army__is_opposition=False
    )
    return season.by(unit.army, drafts.start_refit, unit=unit)


@move(0.5, kinds=BUILT)
def draft_fabrication(season, kind):
    season.unless(Draft.objects.filter(unit=None, kind=kind).exists())
    army = season.one(Army.objects, is_opposition=False)
    design = season.one(Design.objects, kind=kind, cost__lt=army.treasury // 2)
    return season.by(army, drafts.start_fabrication, army=army, source=design)


@move(8, after=(draft_refit,), kinds=BUILT)
def edit_draft(season, kind):
    draft = season.one(
        Draft.objects.filter(kind=kind), unit__isnull=False, revision__lte=season.any([1, 1, 1, 2])
    )
    editor = editor_for(draft)
    slot = season.any(c for c in editor.sheet.components if season.is_wild or c.role is Role.WEAPON).slot
    place = season.any(editor.sheet.sections).code
    any_edit = RANDOM_EDITS.get(kind)
    key = season.any(SMALL_WEAPONS if any_edit else sorted(choice.key for choice in editor.choices(place)))
    anything = any_edit and any_edit(editor.design, season.random)
    in_slot = {"section": slot.section, "number": slot.number}
    edits = [
        (editing.change_item, {**in_slot, "part": key}),
        (editing.change_item, in_slot),
        (editing.change_item, {**in_slot, "place": place}),
        (edit_freely, {"change": lambda _: anything})
        if any_edit
        else (editing.add_items, {"counts": {key: 1}, "place": place}),
    ]
    is_in_the_field = draft.unit and draft.unit.site != season.game.outreach
    edit, how = season.any(edits[:2] if is_in_the_field else edits)  # Only class A or B can be done there.
    return season.by(draft.army, edit, draft=draft, revision=draft.revision, **how)


@move(0.3)
def undo_edit(season):
    draft = season.one(Draft.objects, revision__gt=1)
    return season.by(draft.army, drafts.undo, draft=draft, revision=draft.revision)


@move(0.3)
def keep_draft(season):
    draft = season.one(Draft.objects.exclude(unit=None))
    seen = {"revision": draft.revision, "construction": construction_digest(draft.unit.design.blueprint)}
    return season.by(draft.army, drafts.accept_changed_unit, draft=draft, **seen)


@move(0.4)
def rule_on_class(season):
    draft = season.one(Draft.objects, unit__isnull=False, revision__gt=1)
    ruling = {"refit_class": season.any([None, *RefitClass]), "reason": "By the book"}
    return season.by_gm(drafts.override_class, draft=draft, revision=draft.revision, **ruling)


def _can_file(season, draft, count=1):
    plan = season.quietly(lambda: quotes.plan_order(season.campaign, draft, count=count), None)
    return plan and not plan.obstacles and plan.quote.total <= draft.army.treasury


def _file(season, draft, count):
    season.unless(not _can_file(season, draft, count) and season.chance(0.9))
    agreed = season.agree(lambda: quotes.plan_order(season.campaign, draft, count=count).quote)
    order = {"count": count, "agreed": agreed, "typed": season.typed_dice()}
    return season.by(draft.army, factory_orders.file, draft=draft, **order)


@move(2)
def discard_draft(season):
    draft = season.any(Draft.objects.all())
    season.unless(_can_file(season, draft) or (draft.unit and draft.revision == 1 and season.chance(0.8)))
    return season.by(draft.army, drafts.discard, draft=draft)


@move(5, after=(draft_refit, edit_draft, discard_draft), kinds=BUILT)
def refit_at_outreach(season, kind):
    at_outreach = Draft.objects.filter(kind=kind, unit__site__is_outreach=True)
    return _file(season, season.one(at_outreach, revision__gt=1), 1)


@move(5, after=(draft_refit, edit_draft, discard_draft), kinds=BUILT)
def refit_in_the_field(season, kind):
    in_the_field = Draft.objects.filter(kind=kind, unit__site__is_outreach=False)
    return _file(season, season.one(in_the_field, revision__gt=1), 1)


@move(3, after=(draft_fabrication,), kinds=BUILT)
def fabricate(season, kind):
    draft = season.any(Draft.objects.filter(kind=kind, unit=None))
    return _file(season, draft, season.count(season.any([1, 1, 2])))


@move(0.6, after=(draft_fabrication, fabricate))
def cancel_order(season):
    order = season.one(Order.objects, status__in=Order.OPEN)
    return season.by(order.army, factory_orders.cancel, order=order)


@move(0.3, after=(draft_fabrication, fabricate))
def cancel_order_by_ruling(season):
    order = season.one(Order.objects, status__in=Order.OPEN)
    return season.by_gm(factory_orders.cancel_by_ruling, order=order, reason="Filed in error")


@move(0.3, after=(draft_fabrication, fabricate))
def finish_order_early(season):
    order = season.one(Order.objects, status__in=Order.OPEN)
    return season.by_gm(factory_orders.finish_early, order=order, reason="Overtime")


@move(0.5, after=(draft_fabrication, fabricate))
def move_in_queue(season):
    order = season.one(Order.objects, status=Order.Status.WAITING)
    return season.by_gm(factory_orders.move_in_queue, order=order, position=season.count(1), reason="Urgent")


@move(15, after=(plan_battle, correct_quirk), kinds=BUILT)
def field_a_unit_with_kinks(season, kind):
    combatant = season.one(Combatant.objects, battle__status=PLANNED, has_picked=False)
    able = (each.unit for each in candidates(combatant) if not each.obstacle)
    unit = season.any(each for each in able if each.quirk and each.design.kind == kind)
    return season.by(combatant.army, battles.pick, combatant=combatant, chosen=[unit])


@move(1, after=(buy_units, correct_quirk), kinds=BUILT)
def work_out_kinks(season, kind):
    unit = season.one(_units(kind), quirk__gt="", site__is_outreach=True, job="none")
    return season.by(unit.army, kinks.try_at_outreach, unit=unit, typed=season.typed_dice())
