"""Drafts, what they can start from, and the design that one would be built as."""

import itertools
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from campaign.armies.selectors import armies
from campaign.core.prepared import prepared
from campaign.designs.catalogue.equipment import Appraisals
from campaign.designs.identity import construction_digest
from campaign.designs.kinds import kind_of
from campaign.designs.names import simplified
from campaign.designs.sheet import Role
from campaign.designs.unit_kind import Blueprint
from campaign.library.selectors import armouries, library
from campaign.models import Army, Campaign, Design, Membership, Unit
from campaign.models.library import MOST_NAME_LENGTH, tons_column
from campaign.rules.armament.variants import cost_from_parts, restated_cost, with_suffix
from campaign.rules.refusal import Refusal
from campaign.rules.words import tallied
from workshop.models import Draft, Order
from workshop.rules.combat_figures import ComparedFigure, compare
from workshop.rules.editors import Editor
from workshop.rules.kinds import rules_for, why_not_built
from workshop.rules.refits import Refit, final_cost, plan_refit
from workshop.selectors import kinks

_CUSTOM = re.compile(r" Custom.*")


def drafts() -> QuerySet[Draft]:
    return Draft.objects.select_related("army", "base", "unit__design", "unit__site")


@prepared
def under(member: Membership) -> QuerySet[Draft]:
    """For a list, which opens no design."""
    rows = Draft.objects.filter(army__in=armies.commanded_by(member)).select_related("army", "unit__design")
    return rows.only("campaign", "name", "revision", "army__name", "unit__name", "unit__design__name")


def commanded_by(member: Membership) -> QuerySet[Draft]:
    return drafts().filter(army__in=armies.commanded_by(member))


@dataclass(frozen=True)
class _PriceLists:
    campaign: Campaign

    @property
    def appraisals(self) -> Appraisals:
        return library.appraisals(self.campaign)

    @property
    def components(self) -> Mapping[str, Any]:
        return armouries.priced_components(self.campaign)


def editor_for(draft: Draft) -> Editor:
    blueprint = draft.blueprint
    return rules_for(blueprint).editor(blueprint, _PriceLists(draft.campaign))


def combat_figures(draft: Draft, design: Blueprint) -> list[ComparedFigure]:
    """Against the unit's present design, or for a fabrication the one that the draft began as."""
    rules, start = rules_for(design), draft.unit.design if draft.unit else draft.base
    figures = rules.combat_figures(design)
    if start is None or start.kind != draft.kind:
        return compare(figures, {})
    before = start.blueprint
    return compare(figures, figures if before == design else rules.combat_figures(before))


def variants_for(unit: Unit) -> list[tuple[Design, Refit]]:
    """The library's designs, and the army's own, that a refit could make of this unit."""
    own, appraisals = unit.design, library.appraisals(unit.campaign)
    alike = _open_to(unit.army).filter(kind=own.kind, tons=own.tons)
    # Reading a design is slow, and hundreds weigh the same. A refit keeps at least one name of the chassis.
    names = alike.exclude(pk=own.pk).values_list("pk", "chassis", "simple_name")
    related = [
        pk
        for pk, chassis, name in names
        if _is_named_in(chassis, own.simple_name) or _is_named_in(own.chassis, name)
    ]
    old, condition, found = own.blueprint, unit.condition, []
    for design in alike.filter(pk__in=related):
        try:
            refit = plan_refit(old, design.blueprint, condition, appraisals)
        except Refusal:
            continue
        if refit.work:
            found.append((design, refit))
    return found


@dataclass(frozen=True)
class OwnDesign:
    design: Design
    is_proven: bool
    units: list[Unit]  # Those of the army that are built to it.

    @property
    def weapons(self) -> str:
        return tallied(c.name for c in self.design.sheet.components if c.role is Role.WEAPON)

    @property
    def highlights(self) -> list[str]:
        blueprint = self.design.blueprint
        return [] if why_not_built(blueprint) else rules_for(blueprint).highlights(blueprint)


def own_designs(army: Army) -> list[OwnDesign]:
    """The army's custom designs, the latest first."""
    proven = set(kinks.proofs(army.campaign).values_list("construction", flat=True))
    designs = _open_to(army).filter(built_for=army).order_by("-pk")
    units = Prefetch("units", army.units.only("name", "design", "army"), to_attr="own_units")
    return [
        OwnDesign(design, construction_digest(design.blueprint) in proven, design.own_units)
        for design in designs.prefetch_related(units)
    ]


def _open_to(army: Army) -> QuerySet[Design]:
    """The library, and the army's own designs but for those whose every order was cancelled."""
    orders = Order.objects.filter(design=OuterRef("pk"))
    is_wanted = Exists(orders.exclude(status=Order.Status.CANCELLED)) | ~Exists(orders)
    is_built = Exists(Unit.all_objects.filter(design=OuterRef("pk")))
    return Design.objects.filter(
        Q(built_for=None) | Q(is_wanted | is_built, built_for=army), campaign=army.campaign_id
    )


@dataclass(frozen=True)
class PlannedDesign:
    """What a draft is built as: a design that the campaign already has, or else a new custom one."""

    blueprint: Blueprint
    like: Design | None  # Its faction and supertank mark pass on.
    known: Design | None
    cost: int | None
    why_unpriced: str = ""


def _is_named_in(chassis: str, simple_name: str) -> bool:
    return simplified(chassis.strip("( ").partition("(")[0]) in simple_name


def target_of(draft: Draft, blueprint: Blueprint, appraisals: Appraisals) -> PlannedDesign:
    """A custom design never takes the name of a different one, here or in MegaMek."""
    like = draft.unit.design if draft.unit else draft.base
    if like:
        prices = _PriceLists(draft.campaign)
        blueprint = rules_for(blueprint).at_todays_prices(blueprint, like.blueprint, prices)
    stated = stated_twin(draft.campaign, blueprint, like=like)
    cost, why_unpriced = (stated.cost, "") if stated else _cost(blueprint, _priced_like(draft), appraisals)
    digest = construction_digest(blueprint)
    for named in itertools.chain([blueprint], (_numbered(blueprint, n) for n in itertools.count(1))):
        namesakes = _open_to(draft.army).filter(name=named.name)
        twins = [design for design in namesakes if construction_digest(design.blueprint) == digest]
        for twin in twins:
            costs_the_same = twin.unit_kind.is_priced_from_parts or twin.cost == cost
            if costs_the_same and (like is None or twin.faction_id == like.faction_id):
                is_overruled = stated and not stated.built_for_id and twin.stated_cost is None
                return PlannedDesign(
                    twin.blueprint, like, twin, cost if is_overruled else twin.cost, why_unpriced
                )
        if twins or not namesakes:
            break
    return PlannedDesign(named, like, None, cost, why_unpriced)


def _priced_like(draft: Draft) -> Design | None:
    """The design from whose cost the draft's is worked out: the one it began as, if the GM stated that."""
    if draft.unit is None or (draft.base and draft.base.stated_cost is not None):
        return draft.base
    return draft.unit.design


def _numbered(blueprint: Blueprint, number: int) -> Blueprint:
    suffix = "Custom" if number == 1 else f"Custom {number}"
    return with_suffix(blueprint, suffix, in_place_of=_CUSTOM, most_length=MOST_NAME_LENGTH)


def _cost(blueprint: Blueprint, like: Design | None, appraisals: Appraisals) -> tuple[int | None, str]:
    try:
        if kind_of(blueprint).is_priced_from_parts:
            if like and like.stated_cost is not None:
                return restated_cost(like.blueprint, blueprint, like.stated_cost, appraisals), ""
            return cost_from_parts(blueprint, appraisals), ""
        if like is None:
            raise ValueError("A draft that is not priced from its parts always starts from a design.")
        return final_cost(plan_refit(like.blueprint, blueprint), like.cost), ""
    except Refusal as refusal:
        return None, str(refusal)


def stated_twin(campaign: Campaign, blueprint: Blueprint, *, like: Design | None) -> Design | None:
    """C4: a design of the same construction whose cost the GM has stated. `like` first, then the library."""
    kind = kind_of(blueprint)
    stated = Design.objects.filter(campaign=campaign, kind=kind.key).exclude(stated_cost=None)
    if kind.is_priced_from_parts:
        stated = stated.filter(tons=tons_column(blueprint))
    else:  # A custom design's cost is then only that of the day on which it was ordered.
        stated = stated.filter(built_for=None, faction=like.faction_id if like else None)
    digest = construction_digest(blueprint)
    twins = (design for design in stated if construction_digest(design.blueprint) == digest)
    return min(twins, key=lambda twin: (twin != like, bool(twin.built_for_id)), default=None)
