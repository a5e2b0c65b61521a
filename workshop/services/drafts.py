"""Drafts: nothing here touches a unit or a treasury."""

from collections.abc import Callable

from campaign.core.boundary import Act
from campaign.core.commands import GM, command, player_of
from campaign.designs.errors import EditRefused
from campaign.designs.identity import construction_digest
from campaign.designs.kinds import kind_of
from campaign.designs.machine import State
from campaign.designs.unit_kind import Blueprint
from campaign.models import Army, Design, Unit
from campaign.rules.inputs import Key, Number, Parsed, Reason
from campaign.rules.refusal import Refusal
from workshop.models import Draft
from workshop.rules.editors import Editor
from workshop.rules.kinds import rules_for
from workshop.rules.refits import RefitClass, plan_refit
from workshop.rules.refits.plan import WRECK_REFUSAL
from workshop.selectors.drafts import editor_for, stated_twin

MOST_DRAFTS = 50
MOST_UNDONE = 20


@command(player_of("unit.army"))
def start_refit(act: Act, *, unit: Unit, source: Design | Parsed[Blueprint] | None = None) -> Draft:
    blueprint = source.blueprint if isinstance(source, Design) else source
    if unit.state == State.WRECK:
        raise Refusal(WRECK_REFUSAL)
    old = unit.design.blueprint
    plan_refit(old, blueprint or old)  # Refuses another tonnage or chassis now, not after the editing.
    base = stated_twin(act.campaign, blueprint or old, like=unit.design) or unit.design
    return _start(unit.army, blueprint or old, unit=unit, base=base)


@command(player_of("army"))
def start_fabrication(act: Act, *, army: Army, source: Design | Parsed[Blueprint]) -> Draft:
    if not isinstance(source, Design):
        return _start(army, source, unit=None, base=stated_twin(act.campaign, source, like=None))
    return _start(army, source.blueprint, unit=None, base=source)


def _start(army: Army, blueprint: Blueprint, *, unit: Unit | None, base: Design | None) -> Draft:
    """Opening the editor again goes back to a draft that was never touched."""
    rules_for(blueprint)  # Refuses a kind that the workshop does not build.
    for untouched in army.drafts.filter(unit=unit, base=base, revision=1, name=blueprint.name):
        if untouched.blueprint == blueprint and not untouched.unit_has_changed:
            return untouched
    if army.drafts.count() >= MOST_DRAFTS:
        raise Refusal(f"An army can keep at most {MOST_DRAFTS} drafts. Discard one from the workshop page.")
    return create(army, blueprint, unit=unit, base=base)


def create(army: Army, blueprint: Blueprint, *, unit: Unit | None, base: Design | None) -> Draft:
    construction = construction_digest(unit.design.blueprint) if unit else ""
    draft = Draft(
        campaign_id=army.campaign_id, army=army, unit=unit, base=base, unit_construction=construction
    )
    return _write(draft, blueprint)


def drop_for(act: Act, unit: Unit) -> None:
    unit.drafts.all().delete()


def edit(draft: Draft, revision: int, change: Callable[[Editor], Blueprint]) -> list[str]:
    """Returns what else the change did to the design, for the player to be told."""
    _require_current(draft, revision)
    editor = editor_for(draft)
    try:
        changed = change(editor)
    except EditRefused as refusal:
        raise Refusal(str(refusal)) from refusal
    if changed != editor.design:
        draft.earlier_specs = [*draft.earlier_specs, draft.spec][-MOST_UNDONE:]
        _revise(draft, changed)
    return editor.side_effects(changed)


@command(player_of("draft.army"))
def undo(act: Act, *, draft: Draft, revision: Number) -> None:
    _require_current(draft, revision)
    if not draft.earlier_specs:
        raise Refusal("There is no change left to undo.")
    draft.spec = draft.earlier_specs.pop()
    _revise(draft, draft.blueprint)


@command(player_of("draft.army"))
def accept_changed_unit(act: Act, *, draft: Draft, revision: Number, construction: Key) -> None:
    """Go on with a draft whose unit has changed. `construction` is the unit's, as the page showed it."""
    _require_current(draft, revision)
    if draft.unit is None or construction != construction_digest(draft.unit.design.blueprint):
        raise Refusal("The unit has changed again since that page was loaded. Look at the draft once more.")
    draft.unit_construction = construction
    _revise(draft, draft.blueprint)


def _require_current(draft: Draft, revision: int) -> None:
    if revision != draft.revision:
        raise Refusal(
            "The draft has changed since that page was loaded, so nothing was done. Try again from here."
        )


def _revise(draft: Draft, blueprint: Blueprint) -> None:
    draft.revision += 1
    draft.ruled_class = draft.ruling_reason = ""  # The GM ruled on what it was.
    _write(draft, blueprint)


@command(player_of("draft.army"))
def discard(act: Act, *, draft: Draft) -> None:
    draft.delete()


@command(GM)
def override_class(
    act: Act, *, draft: Draft, revision: Number, refit_class: RefitClass | None, reason: Reason
) -> None:
    """C1. The ruling holds until the draft is edited."""
    if draft.unit is None:
        raise Refusal("Only a refit has a class.")
    if revision != draft.revision:
        raise Refusal(
            "The draft has changed since that page was loaded. "
            "Look at it again before you override its class."
        )
    draft.ruled_class, draft.ruling_reason = refit_class or "", reason
    draft.save(update_fields=["ruled_class", "ruling_reason"])
    verdict = f"was set to class {refit_class}" if refit_class else "is back to its normal class"
    act.log(f"The refit drafted for {draft.unit} {verdict}: {reason}", unit=draft.unit)


def _write(draft: Draft, blueprint: Blueprint) -> Draft:
    draft.kind = kind_of(blueprint).key
    draft.spec, draft.name = blueprint.to_data(), blueprint.name
    draft.save()
    return draft
