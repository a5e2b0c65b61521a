"""A week's digest, from the log and the ledger."""

from itertools import groupby

from django.db.models import Q, Sum

from campaign.battles.selectors import stories
from campaign.models import Battle, Campaign, Event, LedgerEntry
from campaign.rules.digest import TITLES, ArmyFinances, Digest, Flow, News, sections_of
from campaign.rules.topics import Topic


def digest(campaign: Campaign, week: int, *, with_hidden: bool) -> Digest:
    shown = Q() if with_hidden else ~Q(army__is_hidden=True)
    news, accounts = _news(campaign, week, shown), _accounts(campaign, week, shown)
    battles = Battle.objects.filter(campaign=campaign)
    told = stories.stories(battles.filter(decided_week=week), with_hidden=with_hidden)
    if not told:
        return Digest(week, sections_of(news), accounts)
    # A story takes the place of its battle's lines in the log, which knows a battle only by its name.
    namesakes = battles.exclude(decided_week__lte=week).values_list("name", flat=True)
    replaced = {story.name for story in told} - set(namesakes)
    rest = (item for item in news if item.topic is not Topic.BATTLE or item.subject not in replaced)
    standings = stories.standings(campaign, with_hidden=with_hidden, up_to_week=week)
    return Digest(week, sections_of(rest), accounts, tuple(told), tuple(standings))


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
