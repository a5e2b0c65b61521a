"""The campaign's designs, and the prices the GM gives them."""

from collections.abc import Mapping
from typing import Any

from django.db.models import RestrictedError

from campaign.armies.selectors.armies import units_built_to
from campaign.armies.services import units
from campaign.core import field_edits, registry
from campaign.core.boundary import Act
from campaign.core.commands import GM, command
from campaign.core.parameters import columns_of
from campaign.core.registry import Moment
from campaign.designs.catalogue.equipment import NO_APPRAISALS, catalogue
from campaign.designs.condition import Condition
from campaign.designs.kinds import kind_of
from campaign.designs.names import simplified
from campaign.designs.summary import DesignSummary
from campaign.designs.tech_base import is_clan_goods
from campaign.designs.unit_kind import Blueprint
from campaign.library.selectors.library import designs, item_figures
from campaign.models import Army, Campaign, Construction, Design, Faction, ItemPrice
from campaign.models.library import MOST_NAME_LENGTH, Figures, tons_column, weapon_index
from campaign.rules.inputs import Amount, Key
from campaign.rules.refusal import Refusal
from campaign.rules.words import counted, listed

TERMS = columns_of(Design, "stated_cost", "stated_unarmed_cost", "stated_bv", "faction", "is_supertank")
ITEM_FIGURES = columns_of(ItemPrice, "price", "slots", "tons", "per_ton")


def design_row(campaign: Campaign, blueprint: Blueprint, figures: Figures) -> Design:
    """An unsaved design. It reads nothing, so an import can prepare its rows before it takes the lock."""
    design = Design(campaign=campaign, kind=kind_of(blueprint).key)
    describe(design, blueprint, figures)
    return design


def describe(design: Design, blueprint: Blueprint, figures: Figures) -> None:
    """Fill in every derived column. A refresh calls this too, so a new column reaches stored designs."""
    kind = kind_of(blueprint)
    costing = kind.cost(blueprint, NO_APPRAISALS)
    design.spec = blueprint.to_data()
    design.name, design.chassis, design.model = blueprint.name, blueprint.chassis, blueprint.model
    design.simple_name = simplified(blueprint.name)[:MOST_NAME_LENGTH]
    design.fingerprint = design.seal if kind.file else ""
    design.tons = tons_column(blueprint)
    design.year = blueprint.year
    design.tech_base = blueprint.tech_base or ""
    design.is_clan = is_clan_goods(blueprint.tech_base)
    design.cost, design.normal_cost = costing.total, costing.unarmed
    design.own_bv = kind.battle_value(blueprint, Condition()).total
    design.fixed_piloting = kind.fixed_piloting(blueprint)
    _summarise(design, kind.summary(blueprint))
    design.unlisted = [{"key": item.key, "name": item.name, "kind": item.kind} for item in costing.unknown]
    design.appraised = {key: figures[key] for key in costing.items if key in figures}
    if design.appraised or (design.stated_cost, design.stated_unarmed_cost) != (None, None):
        _work_out_cost(design)


def _summarise(design: Design, summary: DesignSummary) -> None:
    design.armor, design.damage, design.role = summary.armor, summary.damage, summary.role
    design.walk_mp, design.run_mp, design.jump_mp = summary.walk_mp, summary.run_mp, summary.jump_mp
    design.weapons, design.weapon_index = list(summary.weapons), weapon_index(summary.weapons)


def appraise(design: Design, figures: Figures) -> bool:
    """Bring an unsaved change in the GM's item prices into the design. False if none concerns it."""
    keys = [*(item["key"] for item in design.unlisted), *design.appraised]
    appraised = {key: figures[key] for key in keys if key in figures}
    if appraised == design.appraised:
        return False
    design.appraised = appraised
    _work_out_cost(design)
    return True


def _work_out_cost(design: Design) -> None:
    if not design.unit_kind.is_priced_from_parts:
        design.cost = design.normal_cost = design.stated_cost
        return
    costing = design.unit_kind.cost(design.blueprint, design.appraisals)
    design.cost = costing.total if design.stated_cost is None else design.stated_cost
    design.normal_cost = costing.unarmed if design.stated_unarmed_cost is None else design.stated_unarmed_cost


def add_plain(act: Act, *, plain: Blueprint, faction: Faction | None = None, **terms: Any) -> Design:
    """Add a plain design without a word in the log, as presets do by the dozen."""
    design = Design(campaign=act.campaign, kind=kind_of(plain).key, faction=faction, **terms)
    write_plain(design, plain)
    return design


def add_custom(
    act: Act, blueprint: Blueprint, *, army: Army, like: Design | None, cost: int | None
) -> Design:
    """A design of the army's own. It is priced from its parts, unless `cost` differs from that."""
    design = design_row(act.campaign, blueprint, item_figures(act.campaign))
    if cost not in (None, design.cost):
        design.stated_cost = cost
        _work_out_cost(design)
    design.built_for = army
    if like:
        design.faction, design.is_supertank = like.faction, like.is_supertank
        design.price_is_made_up = like.price_is_made_up
    design.save()
    return design


def write_plain(design: Design, plain: Blueprint) -> None:
    others = designs(design.campaign).filter(faction=design.faction).exclude(pk=design.pk)
    # A stand-in keeps its name when the real design is uploaded beside it.
    is_new_name = not design.pk or plain.name != design.name
    if is_new_name and not design.built_for_id and others.filter(name__iexact=plain.name).exists():
        raise Refusal(f"The library already has a design called {plain.name}. Choose another name.")
    describe(design, plain, {})
    design.save()


@command(GM, fields=TERMS)
def set_terms(act: Act, /, *, design: Design, **values: Any) -> None:
    """What the GM says about a design of any kind: its faction, stated figures and supertank mark."""
    write_terms(act, design, values)
    announce_prices(act)


def announce_prices(act: Act) -> None:
    registry.at[Moment.PRICES_CHANGED](act)


def write_terms(act: Act, design: Design, values: Mapping[str, Any]) -> None:
    if values.get("is_supertank") and not design.is_supertank:
        _require_unneeded(design, "marked as a supertank")
    stated_before = design.stated_cost
    if changed := field_edits.apply(design, values):
        design.price_is_made_up &= design.stated_cost == stated_before
        _work_out_cost(design)
        design.save()
        act.log(f"{design} changed: {changed}.", army=design.built_for)


def state_normal_cost(act: Act, *, design: Design, amount: int | None) -> None:
    """F6: the cost unarmed of a design that is priced from its parts, and the price of any other."""
    field = "stated_unarmed_cost" if design.unit_kind.is_priced_from_parts else "stated_cost"
    set_terms(act, design=design, **{field: amount})


def import_normal_costs(act: Act, *, costs: Mapping[Design, int]) -> None:
    """As `state_normal_cost`, for thousands of designs that were read under this lock."""
    if not costs:
        raise Refusal("There is nothing to change.")
    for design, amount in costs.items():
        design.normal_cost = amount
        if design.unit_kind.is_priced_from_parts:
            design.stated_unarmed_cost = amount
        else:
            design.cost = design.stated_cost = amount
            design.price_is_made_up = False
    for from_parts, fields in (
        (True, ["stated_unarmed_cost"]),
        (False, ["cost", "stated_cost", "price_is_made_up"]),
    ):
        rows = [design for design in costs if design.unit_kind.is_priced_from_parts == from_parts]
        Design.objects.bulk_update(rows, ["normal_cost", *fields], batch_size=200)
    act.log(f"A price list was imported, with a new normal cost for {counted(len(costs), 'design')}.")
    announce_prices(act)


@command(GM, fields=ITEM_FIGURES)
def price_item(act: Act, /, *, key: Key, name: Key, price: Amount, **values: Any) -> None:
    if key in catalogue():
        raise Refusal(f"{name} already has a list price, so you cannot set one.", field="key")
    item, _ = ItemPrice.objects.update_or_create(
        campaign=act.campaign, key=key, defaults={"name": name, "price": price, **values}
    )
    act.log(f"{name} was priced at {act.campaign.money(item.price)}.")
    apply_item_prices(act)


def apply_item_prices(act: Act) -> None:
    figures = item_figures(act.campaign)
    for design in Design.objects.filter(campaign=act.campaign).exclude(unlisted=[], appraised={}):
        if appraise(design, figures):
            design.save(update_fields=["appraised", "cost", "normal_cost"])
            for unit in units_built_to(design):
                units.set_condition(unit, unit.condition)
    announce_prices(act)


@command(GM)
def remove(act: Act, *, design: Design) -> None:
    if design.units.exists():
        raise Refusal(f"{design} cannot be removed while an army owns one.")
    _require_unneeded(design, "removed")
    try:
        design.delete()
    except RestrictedError as kept:
        kinds = sorted({str(row._meta.verbose_name_plural) for row in kept.restricted_objects})
        owners = sorted(
            {str(army) for row in kept.restricted_objects if (army := getattr(row, "army", None))}
        )
        whose = f" They belong to {listed(owners)}." if owners else ""
        raise Refusal(
            f"{design} cannot be removed: there are {listed(kinds)} that refer to it.{whose}"
        ) from kept
    Construction.objects.clear_away([design.construction_id])
    act.log(f"{design} was removed from the library.", army=design.built_for)


def _require_unneeded(design: Design, change: str) -> None:
    for obstacle in registry.obstacles_to(design):
        raise Refusal(f"{design} cannot be {change}: {obstacle.text}.")
