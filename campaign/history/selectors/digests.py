"""A week's digest, from the log and the ledger."""

from itertools import groupby

from django.db.models import Q, Sum

from campaign.models import Campaign, Event, LedgerEntry
from campaign.rules.digest import TITLES, ArmyFinances, Digest, Flow, News, sections_of
from campaign.rules.topics import Topic


def digest(campaign: Campaign, week: int, *, with_hidden: bool) -> Digest:
    shown = Q() if with_hidden else ~Q(army__is_hidden=True)
    return Digest(week, sections_of(_news(campaign, week, shown)), _accounts(campaign, week, shown))


def _news(campaign: Campaign, week: int, shown: Q) -> list[News]:
    """What an advance delivers is logged in the new week, but is told with the week that it ends."""
    events = Event.objects.filter(shown, campaign=campaign, week__in=(week, week + 1)).exclude(topic="")
    news: list[News] = []
    for event in events.order_by("number"):
        if event.topic in TITLES:
            news.append(News(Topic(event.topic), event.subject, event.text))
        elif event.week == week:
            news.clear()
        else:
            break
    return news


def _accounts(campaign: Campaign, week: int, shown: Q) -> tuple[ArmyFinances, ...]:
    was_playing = Q(army__retired_week=None) | Q(army__retired_week__gte=week)
    totals = (
        LedgerEntry.objects.filter(shown, was_playing, campaign=campaign, week__lte=week)
        .values("army__name", "kind")
        .annotate(
            balance=Sum("amount"),
            came_in=Sum("amount", filter=Q(week=week, amount__gt=0), default=0),
            went_out=Sum("amount", filter=Q(week=week, amount__lt=0), default=0),
        )
        .order_by("army__is_opposition", "army_id", "kind")
    )
    accounts = []
    for army, group in groupby(totals, key=lambda row: row["army__name"]):
        rows = list(group)
        flows = [
            Flow(LedgerEntry.Kind(row["kind"]).label, amount)
            for row in rows
            for amount in (row["came_in"], row["went_out"])
            if amount
        ]
        flows.sort(key=lambda flow: (flow.amount < 0, -abs(flow.amount)))
        accounts.append(ArmyFinances(army, tuple(flows), sum(row["balance"] for row in rows)))
    return tuple(accounts)
