"""What the public page may show: a part of what every player can see, and nothing about any account."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Count, F, Prefetch, Q, QuerySet, Value
from django.db.models.functions import NullIf

from campaign.armies.selectors.readiness import force_totals
from campaign.battles.selectors import stories
from campaign.models import Army, Battle, Campaign, Combatant, PublicPage, Unit
from campaign.rules.battles.force_value import ForceTotal
from campaign.rules.battles.story import ArmyStanding, BattleStory

_IN_A_LINE_UP = 6


@dataclass(frozen=True)
class ShownArmy:
    army: Army
    standing: ArmyStanding | None
    unit_count: int
    total: ForceTotal
    line_up: list[Unit]  # Its heaviest few.


@dataclass(frozen=True)
class ShownBattle:
    battle: Battle
    story: BattleStory
    sides: list[list[Army]]  # Without hidden armies.

    @property
    def armies(self) -> list[Army]:
        return [army for side in self.sides for army in side]


def public_page_of(campaign: Campaign) -> PublicPage | None:
    return PublicPage.objects.filter(campaign=campaign).first()


def armies_in_sight(campaign: Campaign) -> QuerySet[Army]:
    """Retired ones too, since the standings and the stories still name them."""
    return Army.all_objects.filter(campaign=campaign, is_hidden=False).select_related("faction")


def active_armies(campaign: Campaign) -> QuerySet[Army]:
    return armies_in_sight(campaign).filter(retired_week=None)


def standings(campaign: Campaign) -> list[tuple[Army, ArmyStanding]]:
    by_name = {army.name: army for army in armies_in_sight(campaign)}
    table = stories.standings(campaign, with_hidden=False)
    return [(by_name[row.army], row) for row in table if row.army in by_name]


def shown_armies(armies: QuerySet[Army], table: Iterable[tuple[Army, ArmyStanding]]) -> list[ShownArmy]:
    heaviest = Unit.objects.select_related("design").order_by(F("design__tons").desc(nulls_last=True), "pk")
    rows = (
        armies.annotate(unit_count=Count("units", filter=Q(units__fate="")))
        .prefetch_related(Prefetch("units", heaviest[:_IN_A_LINE_UP], to_attr="line_up"))
        .order_by("is_opposition", "pk")
    )
    totals, standing_of = force_totals(rows), dict(table)
    return [
        ShownArmy(army, standing_of.get(army), army.unit_count, totals[army.pk], army.line_up)
        for army in rows
    ]


def roster(army: Army) -> QuerySet[Unit]:
    """Lance by lance."""
    units = army.units.select_related("design", "pilot")
    return units.order_by(NullIf("lance", Value("")).asc(nulls_last=True), "pk")


def battles_fought(campaign: Campaign) -> QuerySet[Battle]:
    """The latest first."""
    in_sight = Combatant.objects.filter(army__is_hidden=False).select_related("army")
    return (
        Battle.objects.filter(campaign=campaign, status=Battle.Status.OVER)
        .select_related("site")
        .prefetch_related(Prefetch("combatants", in_sight))
        .order_by("-week", "-pk")
    )


def shown_battles(battles: Iterable[Battle]) -> list[ShownBattle]:
    """Of some from `battles_fought`, in the same order."""
    battles = list(battles)
    told = stories.stories(Battle.objects.filter(pk__in=[each.pk for each in battles]), with_hidden=False)
    story_at = {story.path: story for story in told}
    return [ShownBattle(each, story_at[each.get_absolute_url()], _sides(each)) for each in battles]


def _sides(battle: Battle) -> list[list[Army]]:
    sides = groupby(battle.combatants.all(), key=lambda each: each.side)
    return [[each.army for each in allies] for _, allies in sides]
