"""Finding designs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from django.db.models import (
    Case,
    Count,
    Exists,
    Expression,
    F,
    Func,
    OrderBy,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Value,
    When,
)
from django.db.models.functions import Coalesce, NullIf

from campaign.core.prepared import prepared
from campaign.designs.catalogue.equipment import Appraisals
from campaign.designs.catalogue.shorthand import spelled_out
from campaign.designs.kinds import keys_where
from campaign.designs.names import simplified, sought_words
from campaign.designs.tonnage import WEIGHT_CLASSES
from campaign.models import (
    Army,
    Campaign,
    Design,
    DesignImport,
    DueWork,
    Faction,
    ItemPrice,
    Membership,
    Unit,
)
from campaign.models.library import Figures, appraisals_from, weapon_index

BV = Coalesce("own_bv", "stated_bv")  # As `Design.bv`.
# By the name that `Search.order` gives it, with a minus sign in front for the other way round.
ORDERS: dict[str, tuple[F | Func, ...]] = {
    "name": (F("name"),),
    "tons": (F("tons"),),
    "speed": (F("walk_mp"), F("jump_mp")),
    "armor": (F("armor"),),
    "damage": (F("damage"),),
    "role": (NullIf("role", Value("")),),
    "year": (F("year"),),
    "bv": (BV,),
    "cost": (F("cost"),),
}
# The fields of `Search` that are simply a test of one column.
_LOOKUPS = {
    "kind": "kind",
    "faction": "faction",
    "tech_base": "tech_base",
    "role": "role",
    "least_speed": "walk_mp__gte",
    "least_jump": "jump_mp__gte",
    "least_armor": "armor__gte",
    "least_damage": "damage__gte",
    "least_tons": "tons__gte",
    "most_tons": "tons__lte",
    "earliest_year": "year__gte",
    "latest_year": "year__lte",
    "least_bv": "known_bv__gte",
    "most_bv": "known_bv__lte",
    "least_cost": "cost__gte",
    "most_cost": "cost__lte",
}


@dataclass(frozen=True)
class Search:
    """A design must pass every filter that is set. One that lacks a figure passes no filter of it."""

    words: str = ""
    _: KW_ONLY
    weapon: str = ""  # A weapon's whole name finds that one alone. Anything else finds the names it is in.
    kind: str = ""
    faction: Faction | None = None
    weight: str = ""
    tech_base: str = ""
    role: str = ""
    least_speed: int | None = None
    least_jump: int | None = None
    least_armor: int | None = None
    least_damage: int | None = None
    least_tons: int | None = None
    most_tons: int | None = None
    earliest_year: int | None = None
    latest_year: int | None = None
    least_bv: int | None = None
    most_bv: int | None = None
    least_cost: int | None = None
    most_cost: int | None = None
    availability: str = ""
    affordable_by: Army | None = None  # It is on sale, and this army has the money.
    order: str = ""


def designs(campaign: Campaign) -> QuerySet[Design]:
    """The library, which leaves out the armies' custom designs."""
    return Design.objects.filter(campaign=campaign, built_for=None).select_related("faction")


def visible_designs(member: Membership) -> QuerySet[Design]:
    every = Design.objects.filter(campaign_id=member.campaign_id).select_related("faction")
    if member.is_gm:
        return every
    # Salvage or a gift brings a hidden army's design into the open.
    in_sight = Unit.all_objects.filter(design=OuterRef("pk"), army__is_hidden=False)
    return every.filter(~Q(built_for__is_hidden=True) | Exists(in_sight))


def search(campaign: Campaign, wanted: Search) -> QuerySet[Design]:
    values = {lookup: getattr(wanted, field) for field, lookup in _LOOKUPS.items()}
    tests = [Q((lookup, value)) for lookup, value in values.items() if value not in (None, "")]
    if wanted.words:
        tests += map(_is_in_its_name, sought_words(wanted.words))
    if wanted.weapon:
        tests.append(_carries(campaign, wanted.weapon))
    if wanted.weight:
        lightest, heaviest = WEIGHT_CLASSES[wanted.weight]
        tests.append(Q(tons__gte=lightest, tons__lt=heaviest + 1))
    if wanted.availability:
        tests.append(Q(cost=None) if wanted.availability == "unpriced" else _on_sale(campaign))
    if wanted.affordable_by:
        tests.append(_on_sale(campaign) & Q(cost__lte=wanted.affordable_by.treasury))
    found = designs(campaign).alias(known_bv=BV).filter(*tests)
    return found.order_by(*_ordering(campaign, wanted.order), "name", "pk")


def _is_in_its_name(word: str) -> Q:
    # A design from an older release has no simple name until its refresh, which waits while it is archived.
    return Q(simple_name__contains=simplified(word)) | Q(simple_name="", name__icontains=word)


def _carries(campaign: Campaign, weapon: str) -> Q:
    """So “AC/2” does not find an AC/20, “gauss” finds every Gauss rifle, and “RAC” every rotary one."""
    in_full = spelled_out(weapon)
    readings = (weapon_index([weapon]), weapon_index([in_full]), simplified(in_full), simplified(weapon))
    *closer, loosest = (Q(weapon_index__contains=each) for each in dict.fromkeys(readings))
    return next((test for test in closer if designs(campaign).filter(test).exists()), loosest)


def _ordering(campaign: Campaign, order: str) -> list[Expression]:
    if not order:
        return [Case(When(_on_sale(campaign), then=0), default=1)]
    figures = ORDERS[order.removeprefix("-")]
    return [OrderBy(figure, descending=order.startswith("-"), nulls_last=True) for figure in figures]


def for_listing(ids: Sequence[int]) -> list[Design]:
    """In the order of the ids, and without what only a design's own page needs."""
    found = Design.objects.select_related("faction").defer("spec").order_by().in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]


def variants_of(design: Design) -> QuerySet[Design]:
    """The library's other designs of the same chassis."""
    alike = Design.objects.filter(
        campaign=design.campaign_id, built_for=None, kind=design.kind, chassis=design.chassis
    )
    # Until its refresh, a design from an older release has no chassis.
    return alike.exclude(pk=design.pk).exclude(chassis="").only("name", "model")


def _on_sale(campaign: Campaign) -> Q:
    test = Q(cost__isnull=False)
    if not campaign.clan_goods:
        test &= Q(is_clan=False)
    if campaign.latest_year:
        test &= Q(year=None) | Q(year__lte=campaign.latest_year)
    return test


def libraries_to_copy(member: Membership) -> QuerySet[Campaign]:
    """The other campaigns in which they are a GM, newest first, each with its `design_count`."""
    run_by_them = Membership.objects.filter(user=member.user_id, is_gm=True).values("campaign")
    held = Design.objects.filter(campaign=OuterRef("pk"), built_for=None).order_by().values("campaign")
    others = Campaign.objects.filter(pk__in=run_by_them).exclude(pk=member.campaign_id)
    counted = others.annotate(design_count=Subquery(held.annotate(count=Count("*")).values("count")))
    return counted.filter(design_count__gt=0).order_by("-pk")


def recent_imports(campaign: Campaign) -> QuerySet[DesignImport]:
    """With every unfinished one, so that it can be cancelled."""
    jobs = DesignImport.objects.filter(campaign=campaign).defer("skipped", "designs_to_copy")
    return jobs.filter(Q(is_finished=False) | Q(pk__in=jobs.values("pk")[:5]))


def is_stalled(job: DesignImport) -> bool:
    due = DueWork.objects.filter(campaign_id=job.campaign_id, kind=DesignImport.DUE_KIND, subject=job.pk)
    return not job.is_finished and due.filter(failures__gt=0).exists()


@prepared
def _priced_items(campaign: Campaign) -> QuerySet[ItemPrice]:
    return ItemPrice.objects.filter(campaign=campaign)


def item_figures(campaign: Campaign) -> Figures:
    return {item.key: item.figures for item in _priced_items(campaign)}


def appraisals(campaign: Campaign) -> Appraisals:
    return appraisals_from(item_figures(campaign))


def item_prices(campaign: Campaign) -> dict[str, int]:
    """By key. A price that the GM gave to an item before it was listed holds."""
    return {item.key: item.price for item in _priced_items(campaign)}


def item_price(campaign: Campaign, key: str) -> ItemPrice | None:
    return ItemPrice.objects.filter(campaign=campaign, key=key).first()


@dataclass(frozen=True)
class UnpricedItem:
    key: str
    name: str
    example: Design
    designs_blocked: int


def unpriced_items(campaign: Campaign) -> list[UnpricedItem]:
    """What keeps designs off the market, the item that blocks most first."""
    blocked: Counter[str] = Counter()
    examples: dict[str, tuple[str, Design]] = {}
    from_parts = keys_where(lambda kind: kind.is_priced_from_parts)
    for design in designs(campaign).filter(kind__in=from_parts, cost=None).defer("spec"):
        for item in design.unpriced:
            blocked[item["key"]] += 1
            examples.setdefault(item["key"], (item["name"], design))
    return [UnpricedItem(key, *examples[key], count) for key, count in blocked.most_common()]
