"""W8: a battle's story, and the standings. Without `with_hidden`, both are fit for anyone to read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from django.db.models import Count, F, Prefetch, Q, QuerySet

from campaign.models import Army, Battle, Campaign, Combatant, Fielding, Kill, Unit
from campaign.rules.battles.salvage import LISTED_BY_THE_GM, SalvageOutcome
from campaign.rules.battles.story import AfterActionNote, ArmyStanding, BattleStory
from campaign.rules.economy.pilots import FATAL_WOUNDS
from campaign.rules.words import listed, tallied


def stories(battles: QuerySet[Battle], *, with_hidden: bool) -> list[BattleStory]:
    """In the order in which the battles were set up."""
    fieldings = Fielding.objects.select_related("unit", "pilot", "casualty__awarded_to")
    fieldings = fieldings.prefetch_related(Prefetch("kills", Kill.objects.select_related("pilot")))
    combatants = Combatant.objects.select_related("army").prefetch_related(Prefetch("fieldings", fieldings))
    told = battles.prefetch_related(Prefetch("combatants", combatants)).order_by("pk")
    return [_story(battle, with_hidden) for battle in told]


def story_of(battle: Battle, *, with_hidden: bool) -> BattleStory:
    return stories(Battle.objects.filter(pk=battle.pk), with_hidden=with_hidden)[0]


def _story(battle: Battle, with_hidden: bool) -> BattleStory:
    everyone = list(battle.combatants.all())
    seen = [each for each in everyone if with_hidden or not each.army.is_hidden]
    return BattleStory(
        name=battle.name,
        path=battle.get_absolute_url(),
        result=result_in_words(battle, everyone, with_hidden=with_hidden),
        kills=tuple(line for each in seen for line in _kills(each)),
        losses=tuple(line for each in seen for line in _losses(each)),
        salvage=tuple(_salvage(seen, with_hidden)),
        notes=tuple(
            AfterActionNote(each.army.name, each.after_action_note) for each in seen if each.after_action_note
        ),
    )


def result_in_words(battle: Battle, combatants: Sequence[Combatant], *, with_hidden: bool) -> str:
    def names(armies: Iterable[Combatant]) -> str:
        return listed(dict.fromkeys(_name(each.army, with_hidden) for each in armies))

    if not battle.has_result:
        return ""
    if battle.is_draw:
        return f"It was a draw between {names(combatants)}."
    winners = names(each for each in combatants if each.side == battle.winning_side)
    losers = names(each for each in combatants if each.side != battle.winning_side)
    return f"Victory for {winners} over {losers}."


def _name(army: Army, with_hidden: bool) -> str:
    return army.name if with_hidden or not army.is_hidden else "an unknown force"


def _kills(combatant: Combatant) -> Iterator[str]:
    kills = (kill for fielding in combatant.fieldings.all() for kill in fielding.kills.all())
    for pilot, theirs in groupby(kills, key=lambda kill: kill.pilot):
        yield f"{pilot} of {combatant.army} destroyed {tallied(kill.victim for kill in theirs)}."


def _losses(combatant: Combatant) -> Iterator[str]:
    fieldings = combatant.fieldings.all()
    if lost := [f"{each.unit} ({fate})" for each in fieldings if (fate := _fate(each))]:
        yield f"{combatant.army} lost {listed(lost)}."
    for each in fieldings:
        if each.pilot and each.came_out and each.came_out["wounds"] >= FATAL_WOUNDS:
            yield f"{each.pilot} of {combatant.army} was killed."


def _fate(fielding: Fielding) -> str:
    """Empty for a unit that came through."""
    if casualty := getattr(fielding, "casualty", None):
        return "left behind" if casualty.misfortune == LISTED_BY_THE_GM else str(casualty.misfortune)
    died_here = fielding.came_out is not None and fielding.came_out["damage"] == fielding.unit.damage
    return "wiped out" if fielding.unit.fate == Unit.WIPED_OUT and died_here else ""


def _salvage(combatants: Iterable[Combatant], with_hidden: bool) -> Iterator[str]:
    taken: defaultdict[Army | None, list[str]] = defaultdict(list)
    for fielding in (each for combatant in combatants for each in combatant.fieldings.all()):
        casualty = getattr(fielding, "casualty", None)
        if casualty and casualty.outcome in (SalvageOutcome.AWARDED, SalvageOutcome.FIXERS):
            taken[casualty.awarded_to].append(fielding.unit.name)
    for taker, units in taken.items():
        yield f"{listed(units)} went to {_name(taker, with_hidden) if taker else 'the Fixers'}."


def standings(campaign: Campaign, *, with_hidden: bool, up_to_week: int | None = None) -> list[ArmyStanding]:
    """The best first. Only battles with a result count, so there are none until the GM has given one."""
    fought = Combatant.objects.filter(
        campaign=campaign, battle__decided_week__lte=up_to_week or campaign.week
    )
    rows = (
        (fought if with_hidden else fought.filter(army__is_hidden=False))
        .values_list("army__name")
        .annotate(
            fought=Count("pk", distinct=True),
            won=Count("pk", distinct=True, filter=Q(side=F("battle__winning_side"))),
            drawn=Count("pk", distinct=True, filter=Q(battle__is_draw=True)),
            kills=Count("fieldings__kills"),
        )
        .order_by("army__name")
    )
    table = (
        ArmyStanding(army, won, drawn, total - won - drawn, kills) for army, total, won, drawn, kills in rows
    )
    return sorted(table, key=lambda standing: standing.rank)
