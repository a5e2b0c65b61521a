"""Drafts, what they can start from, and the design that one would be built as."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import Q, QuerySet

from campaign.designs.equipment import Appraisals
from campaign.designs.identity import construction_digest
from campaign.designs.mech import MechDesign
from campaign.designs.plain import PlainComponent, PlainDesign
from campaign.models import Army, Campaign, Design, Membership, Unit
from campaign.models.library import MOST_NAME_LENGTH
from campaign.rules.refusal import Refusal
from campaign.rules.variants import mech_cost, restated_cost
from campaign.selectors import armies, armouries, library
from workshop.models import Draft
from workshop.rules.editors import Editor, MechEditor, PlainEditor
from workshop.rules.refits import Design as Blueprint
from workshop.rules.refits import Refit, final_cost, plan_refit
from workshop.selectors import kinks


def drafts() -> QuerySet[Draft]:
    return Draft.objects.select_related("army", "base", "unit__design", "unit__site")


def of(commanded: Sequence[Army]) -> QuerySet[Draft]:
    """For a list, which opens no design."""
    rows = Draft.objects.filter(army__in=commanded).select_related("army", "unit__design")
    return rows.only("campaign", "name", "revision", "army__name", "unit__name", "unit__design__name")


def commanded_by(member: Membership) -> QuerySet[Draft]:
    return drafts().filter(army__in=armies.commanded_by(member))


def editor_for(draft: Draft) -> Editor:
    blueprint = draft.blueprint
    if isinstance(blueprint, MechDesign):
        return MechEditor(blueprint, library.appraisals(draft.campaign))
    return PlainEditor(blueprint, _plain_components(draft.campaign))


def _plain_components(campaign: Campaign) -> dict[str, PlainComponent]:
    """By part key. Where designs and armouries disagree on a price, the highest holds."""
    designs = library.designs(campaign).filter(kind=Design.Kind.PLAIN)
    priced = [c for design in designs for c in design.plain.components if c.price is not None]
    priced += [armament.component for armament in armouries.armaments(campaign)]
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


def own_designs(army: Army) -> list[tuple[Design, bool]]:
    """The army's custom designs, the latest first, each with whether it is proven."""
    proven = set(kinks.proofs(army.campaign).values_list("construction", flat=True))
    designs = Design.objects.filter(built_for=army).order_by("-pk")
    return [(design, construction_digest(design.blueprint) in proven) for design in designs]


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
    if like and isinstance(blueprint, PlainDesign):
        blueprint = _at_todays_prices(blueprint, like)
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
    room = MOST_NAME_LENGTH - len(suffix)
    if isinstance(blueprint, MechDesign):
        model = blueprint.model.partition(" Custom")[0][: max(room - len(blueprint.full_chassis) - 1, 0)]
        return replace(blueprint, model=(model + suffix).strip())
    return blueprint.variant(blueprint.name.partition(" Custom")[0][:room] + suffix)


def _at_todays_prices(plain: PlainDesign, like: Design) -> PlainDesign:
    """A draft copies each component with its price, and the GM may have changed that since."""
    own = {component.part.key: component for component in like.plain.components}
    is_all_own = all(component.part.key in own for component in plain.components)
    today = own if is_all_own else _plain_components(like.campaign) | own
    priced = (replace(c, price=today.get(c.part.key, c).price) for c in plain.components)
    return replace(plain, components=tuple(priced))


def _cost(blueprint: Blueprint, like: Design | None, appraisals: Appraisals) -> tuple[int | None, str]:
    try:
        if isinstance(blueprint, MechDesign):
            if like and like.stated_cost is not None:
                return restated_cost(like.mech, blueprint, like.stated_cost, appraisals), ""
            return mech_cost(blueprint, appraisals), ""
        if like is None:
            raise ValueError("A plain draft always starts from a design.")
        return final_cost(plan_refit(like.plain, blueprint), like.cost), ""
    except Refusal as refusal:
        return None, str(refusal)


def stated_twin(campaign: Campaign, mech: MechDesign) -> Design | None:
    """The same construction in the library, if the GM has stated its cost."""
    stated = library.designs(campaign).filter(kind=Design.Kind.MECH, tons=mech.tons).exclude(stated_cost=None)
    digest = construction_digest(mech)
    return next((design for design in stated if construction_digest(design.mech) == digest), None)
