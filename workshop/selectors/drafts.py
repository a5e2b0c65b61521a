"""Drafts, what they can start from, and the design that one would be built as."""

import itertools
from dataclasses import dataclass, replace

from django.db.models import Q, QuerySet

from campaign.designs.cost import price_mech
from campaign.designs.equipment import Appraisals
from campaign.designs.identity import construction_digest
from campaign.designs.mech import MechDesign
from campaign.designs.plain import PlainComponent
from campaign.models import Campaign, Design, Membership, Unit
from campaign.rules.refusal import Refusal
from campaign.rules.words import listed
from campaign.selectors import armies, library
from workshop.models import Draft
from workshop.rules.editors import Editor, MechEditor, PlainEditor
from workshop.rules.refits import Design as Blueprint
from workshop.rules.refits import Refit, final_cost, plan_refit


def drafts() -> QuerySet[Draft]:
    return Draft.objects.select_related("army", "base", "unit__design", "unit__site")


def commanded_by(member: Membership) -> QuerySet[Draft]:
    return drafts().filter(army__in=armies.commanded_by(member))


def editor_for(draft: Draft) -> Editor:
    blueprint = draft.blueprint
    if isinstance(blueprint, MechDesign):
        return MechEditor(blueprint, library.appraisals(draft.campaign))
    return PlainEditor(blueprint, _plain_components(draft.campaign))


def _plain_components(campaign: Campaign) -> dict[str, PlainComponent]:
    """By part key. Where designs disagree on a price, the highest holds."""
    designs = library.designs(campaign).filter(kind=Design.Kind.PLAIN)
    priced = [c for design in designs for c in design.plain.components if c.price is not None]
    return {c.part.key: c for c in sorted(priced, key=lambda c: (c.name.casefold(), c.price))}


def variants_for(unit: Unit) -> list[tuple[Design, Refit]]:
    """The library's designs, and the army's own, that a refit could make of this unit."""
    own, appraisals = unit.design, library.appraisals(unit.campaign)
    alike = Design.objects.filter(
        _open_to(unit.army_id), campaign=unit.campaign_id, kind=own.kind, tons=own.tons
    )
    old, found = own.blueprint, []
    for design in alike.exclude(pk=own.pk):
        try:
            refit = plan_refit(old, design.blueprint, unit.condition, appraisals)
        except Refusal:
            continue
        if refit.changes:
            found.append((design, refit))
    return found


def _open_to(army_id: int) -> Q:
    return Q(built_for=None) | Q(built_for=army_id)


@dataclass(frozen=True)
class Target:
    """What a draft is built as: a design that the campaign already has, or else a new custom one."""

    blueprint: Blueprint
    like: Design | None  # Its faction and supertank mark pass on.
    known: Design | None
    cost: int | None
    why_unpriced: str = ""


def target_of(draft: Draft, blueprint: Blueprint, appraisals: Appraisals) -> Target:
    """A custom design never takes the name of a different one, here or in MegaMek."""
    like = draft.unit.design if draft.unit else draft.base
    cost, why_unpriced = _cost(blueprint, like, appraisals)
    digest = construction_digest(blueprint)
    for named in itertools.chain([blueprint], (_numbered(blueprint, n) for n in itertools.count(1))):
        namesakes = Design.objects.filter(
            _open_to(draft.army_id), campaign=draft.campaign_id, name=named.name
        )
        twins = [design for design in namesakes if construction_digest(design.blueprint) == digest]
        for twin in twins:
            if (like is None or twin.faction_id == like.faction_id) and (twin.is_mech or twin.cost == cost):
                return Target(twin.blueprint, like, twin, twin.cost, why_unpriced)
        if twins or not namesakes:
            break
    return Target(named, like, None, cost, why_unpriced)


def _numbered(blueprint: Blueprint, number: int) -> Blueprint:
    suffix = " Custom" if number == 1 else f" Custom {number}"
    if isinstance(blueprint, MechDesign):
        return replace(blueprint, model=(blueprint.model.partition(" Custom")[0] + suffix).strip())
    return replace(blueprint, name=blueprint.name.partition(" Custom")[0] + suffix)


def _cost(blueprint: Blueprint, like: Design | None, appraisals: Appraisals) -> tuple[int | None, str]:
    if isinstance(blueprint, MechDesign):
        costing = price_mech(blueprint, appraisals)
        unknown = listed(item.name for item in costing.unknown)
        return costing.total, f"There is no price for {unknown}. Ask the GM to set one."
    if like is None:
        raise ValueError("A plain draft always starts from a design.")
    try:
        return final_cost(plan_refit(like.plain, blueprint), like.cost), ""
    except Refusal as refusal:
        return None, str(refusal)
