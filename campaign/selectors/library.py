"""Finding designs."""

from dataclasses import dataclass

from django.db.models import F, Q, QuerySet

from campaign.designs.equipment import Appraisals
from campaign.models import Campaign, Design, DesignImport, DueWork, Faction, ItemPrice, Membership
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
    return every if member.is_gm else every.exclude(built_for__is_hidden=True)


def search(campaign: Campaign, wanted: Search) -> QuerySet[Design]:
    tests = [Q(name__icontains=word) for word in wanted.words.split()]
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
    return designs(campaign).filter(*tests).order_by(ORDERS[wanted.order or "name"], "name", "pk")


def _on_sale(campaign: Campaign) -> Q:
    test = Q(cost__isnull=False)
    if not campaign.clan_goods:
        test &= Q(is_clan=False)
    if campaign.latest_year:
        test &= Q(year=None) | Q(year__lte=campaign.latest_year)
    return test


def recent_imports(campaign: Campaign) -> QuerySet[DesignImport]:
    return DesignImport.objects.filter(campaign=campaign).defer("skipped", "uploads")[:5]


def is_stalled(job: DesignImport) -> bool:
    due = DueWork.objects.filter(campaign_id=job.campaign_id, kind=DesignImport.DUE_KIND, subject=job.pk)
    return not job.is_finished and due.filter(failures__gt=0).exists()


def item_figures(campaign: Campaign) -> Figures:
    return {item.key: item.figures for item in ItemPrice.objects.filter(campaign=campaign)}


def appraisals(campaign: Campaign) -> Appraisals:
    return appraisals_from(item_figures(campaign))


def item_price(campaign: Campaign, key: str) -> ItemPrice | None:
    return ItemPrice.objects.filter(campaign=campaign, key=key).first()
