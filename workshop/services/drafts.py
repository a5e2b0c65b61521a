"""Drafts: nothing here touches a unit or a treasury."""

from collections.abc import Callable

from campaign.designs.errors import EditRefused
from campaign.designs.mech import MechDesign
from campaign.models import Army, Design, Unit
from campaign.rules.refusal import Refusal
from campaign.services.boundary import Act
from workshop.models import Draft
from workshop.rules.editors import Editor
from workshop.rules.refits import Design as Blueprint
from workshop.rules.refits import RefitClass, plan_refit
from workshop.selectors.drafts import editor_for

MOST_DRAFTS = 50


def start_refit(act: Act, *, unit: Unit, blueprint: Blueprint | None = None) -> Draft:
    unit = act.command_unit(unit)
    old = unit.design.blueprint
    plan_refit(old, blueprint or old)  # Refuses another tonnage or chassis now, not after the editing.
    _require_room(unit.army)
    return write(Draft(campaign=act.campaign, army=unit.army, unit=unit, base=unit.design), blueprint or old)


def start_fabrication(act: Act, *, army: Army, source: Design | MechDesign) -> Draft:
    army = act.command(army)
    _require_room(army)
    if isinstance(source, MechDesign):
        return write(Draft(campaign=act.campaign, army=army), source)
    base = act.load(source)
    return write(Draft(campaign=act.campaign, army=army, base=base), base.blueprint)


def drop_for(act: Act, unit: Unit) -> None:
    unit.drafts.all().delete()


def edit(act: Act, *, draft: Draft, revision: int, change: Callable[[Editor], Blueprint]) -> None:
    draft = commanded(act, draft)
    if revision != draft.revision:
        raise Refusal(
            "The draft has changed since that page was loaded, so nothing was done. Try again from here."
        )
    editor = editor_for(draft)
    try:
        changed = change(editor)
    except EditRefused as refusal:
        raise Refusal(str(refusal)) from refusal
    if changed != editor.design:
        draft.revision += 1
        draft.ruled_class = draft.ruling_reason = ""  # The GM ruled on what it was.
        write(draft, changed)


def discard(act: Act, *, draft: Draft) -> None:
    commanded(act, draft).delete()


def override_class(
    act: Act, *, draft: Draft, revision: int, refit_class: RefitClass | None, reason: str
) -> None:
    """C1. The ruling holds until the draft is edited."""
    act.require_gm()
    draft = act.load(draft)
    if draft.unit is None:
        raise Refusal("Only a refit has a class.")
    if revision != draft.revision:
        raise Refusal("The draft has changed since that page was loaded. Look at it again before you rule.")
    draft.base, draft.ruled_class, draft.ruling_reason = draft.unit.design, refit_class or "", reason
    draft.save(update_fields=["base", "ruled_class", "ruling_reason"])
    verdict = f"is ruled class {refit_class}" if refit_class else "has its own class again"
    act.log(f"The refit drafted for {draft.unit} {verdict}: {reason}", unit=draft.unit)


def commanded(act: Act, draft: Draft) -> Draft:
    draft = act.load(draft)
    draft.army = act.command(draft.army)
    return draft


def write(draft: Draft, blueprint: Blueprint) -> Draft:
    draft.kind = Design.Kind.MECH if isinstance(blueprint, MechDesign) else Design.Kind.PLAIN
    draft.spec, draft.name = blueprint.to_data(), blueprint.name
    draft.save()
    return draft


def _require_room(army: Army) -> None:
    if army.drafts.count() >= MOST_DRAFTS:
        raise Refusal(f"An army keeps at most {MOST_DRAFTS} drafts. Discard one from the workshop page.")
