"""Finding designs."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When

from campaign.designs.catalogue.equipment import Appraisals
from campaign.designs.kinds import keys_where
from campaign.designs.names import has_words
from campaign.models import Campaign, Design, DesignImport, DueWork, Faction, ItemPrice, Membership, Unit
from campaign.models.library import Figures, appraisals_from

WEIGHT_CLASSES = {"light": (0, 39), "medium": (40, 59), "heavy": (60, 79), "assault": (80, 10**6)}
ORDERS = {
    "name": F("name").asc(),
    "tons": F("tons").asc(nulls_last=True),
    "cost": F("cost").asc(nulls_last=True),
}


@dataclass(frozen=True)
class Search:
    words: str = ""
    weight: str = ""
    tech_base: str = ""
    faction: Faction | None = None
    most_cost: int | None = None
    latest_year: int | None = None
    availability: str = ""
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
    tests = []
    if wanted.words:  # Matched here, since SQLite and PostgreSQL share no way to ignore accents.
        names = designs(campaign).order_by().values_list("pk", "name")
        tests.append(Q(pk__in=[pk for pk, name in names if has_words(name, wanted.words)]))
    if wanted.weight:
        lightest, heaviest = WEIGHT_CLASSES[wanted.weight]
        tests.append(Q(tons__gte=lightest, tons__lt=heaviest + 1))
    if wanted.tech_base:
        tests.append(Q(tech_base=wanted.tech_base))
    if wanted.faction:
        tests.append(Q(faction=wanted.faction))
    if wanted.most_cost is not None:
        tests.append(Q(cost__lte=wanted.most_cost))
    if wanted.latest_year:
        tests.append(Q(year__lte=wanted.latest_year))
    if wanted.availability:
        tests.append(Q(cost=None) if wanted.availability == "unpriced" else _on_sale(campaign))
    found = designs(campaign).filter(*tests)
    on_sale_first = Case(When(_on_sale(campaign), then=0), default=1)
    return found.order_by(ORDERS[wanted.order] if wanted.order else on_sale_first, "name", "pk")


def _on_sale(campaign: Campaign) -> Q:
    test = Q(cost__isnull=False)
    if not campaign.clan_goods:
        test &= Q(is_clan=False)
    if campaign.latest_year:
        test &= Q(year=None) | Q(year__lte=campaign.latest_year)
    return test


def recent_imports(campaign: Campaign) -> QuerySet[DesignImport]:
    """With every unfinished one, so that it can be cancelled."""
    jobs = DesignImport.objects.filter(campaign=campaign).defer("skipped", "uploads")
    return jobs.filter(Q(is_finished=False) | Q(pk__in=jobs.values("pk")[:5]))


def is_stalled(job: DesignImport) -> bool:
    due = DueWork.objects.filter(campaign_id=job.campaign_id, kind=DesignImport.DUE_KIND, subject=job.pk)
    return not job.is_finished and due.filter(failures__gt=0).exists()


def item_figures(campaign: Campaign) -> Figures:
    return {item.key: item.figures for item in ItemPrice.objects.filter(campaign=campaign)}


def appraisals(campaign: Campaign) -> Appraisals:
    return appraisals_from(item_figures(campaign))


def item_prices(campaign: Campaign) -> dict[str, int]:
    """By key. A price that the GM gave to an item before it was listed holds."""
    return dict(ItemPrice.objects.filter(campaign=campaign).values_list("key", "price"))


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
