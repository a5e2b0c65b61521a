"""Where a unit stands with its kinks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from django.db.models import QuerySet

from campaign.core.prepared import prepared
from campaign.core.registry import Waiting
from campaign.designs.machine import State
from campaign.market.selectors.market import outreach
from campaign.models import Battle, Campaign, Fielding, Unit
from campaign.rules.words import listed
from workshop.models import GameKinks, Quirk
from workshop.rules import kinks
from workshop.rules.rolls import RepairRoll
from workshop.selectors import repair_sites


def quirks(campaign: Campaign) -> QuerySet[Quirk]:
    return Quirk.objects.filter(campaign=campaign, is_worked_out=False, unit__fate="")


def proofs(campaign: Campaign) -> QuerySet[Quirk]:
    """C6: of fabricated units that have worked their kinks out, and still work."""
    working = Unit.objects.filter(campaign=campaign, state__in=[State.READY, State.DAMAGED])
    return Quirk.objects.filter(is_worked_out=True, unit__in=working).exclude(construction="")


def proving_unit(campaign: Campaign, construction: str) -> Unit | None:
    units = Unit.objects.filter(quirks__in=proofs(campaign).filter(construction=construction))
    return units.select_related("army").order_by("army__is_hidden", "pk").first()


def ruling_in_force(unit: Unit) -> kinks.Ruling:
    quirk = unit.quirks.order_by("is_worked_out").first()
    if quirk is None:
        return kinks.Ruling.NONE
    if quirk.is_worked_out:
        return kinks.Ruling.WORKED_OUT
    return kinks.Ruling.FABRICATED if quirk.construction else kinks.Ruling.REFITTED


def why_no_try(quirk: Quirk, unit: Unit, *, week: int) -> str | None:
    """K4. Completes “It cannot roll now: …”."""
    if week < quirk.next_try_week:
        return f"its next try is in week {quirk.next_try_week}"
    if unit.state == State.WRECK:
        return "it is a wreck"
    if bar := repair_sites.why_out_of_reach(unit):
        return bar.reason
    return None if unit.site and unit.site.is_outreach else f"it is at {unit.site}, and must be at Outreach"


@dataclass(frozen=True)
class KinkStatus:
    quirk: Quirk
    at_outreach: RepairRoll
    why_no_try: str | None

    @property
    def next_game(self) -> int:
        return self.quirk.games + 1

    @property
    def chance_next_game(self) -> Fraction:
        return kinks.chance_in_use(self.next_game)


def status_of(campaign: Campaign, unit: Unit) -> KinkStatus | None:
    if (quirk := quirks(campaign).filter(unit=unit).first()) is None:
        return None
    roll = repair_sites.repair_roll(campaign, army=unit.army, site=outreach(campaign), unit=unit)
    return KinkStatus(quirk, roll, why_no_try(quirk, unit, week=campaign.week))


def games() -> QuerySet[GameKinks]:
    return GameKinks.objects.select_related(
        "roll",
        "fielding__unit__army",
        "fielding__unit__design",
        "fielding__unit__pilot",
        "fielding__combatant__battle",
    )


@prepared
def being_played(battle: Battle) -> QuerySet[GameKinks]:
    """K3: once the army has reported, they are gone."""
    return games().filter(fielding__combatant__battle=battle, fielding__combatant__has_reported=False)


def game_of(unit: Unit) -> GameKinks | None:
    return GameKinks.objects.filter(fielding__unit=unit, fielding__combatant__has_reported=False).first()


def piloting_roll(game: GameKinks) -> kinks.PilotingTarget:
    unit = game.fielding.unit
    skill = unit.pilot.piloting if unit.pilot else kinks.UNNAMED_PILOTING
    return kinks.piloting_roll(unit.machine, skill, game.fielding.temporary_slots)


def game_notes(fieldings: Sequence[Fielding]) -> Iterator[tuple[int, str]]:
    for game in games().filter(fielding__in=fieldings):
        unit = game.fielding.unit
        hits = [
            kinks.describe_hit(unit.machine.sheet, slot) for slot in sorted(game.fielding.temporary_slots)
        ]
        if not hits:
            yield unit.pk, f"It rolled {game.roll.total}, and takes no critical hit in this game."
        else:
            yield unit.pk, f"It rolled {game.roll.total}. Hit for this game only, marked K: {listed(hits)}."
            yield (
                unit.pk,
                "Nothing explodes, and hit ammunition cannot be dumped. Leave these hits out of the report.",
            )
        if game.starts_shut_down:
            target = piloting_roll(game).target
            yield unit.pk, f"It starts shut down, and needs {target}+ at the end of every turn to run."


@prepared
def _at_outreach(campaign: Campaign) -> QuerySet[Quirk]:
    return (
        quirks(campaign)
        .filter(unit__site__is_outreach=True)
        .select_related("unit__army__player", "unit__site")
    )


def waiting(campaign: Campaign) -> Iterator[Waiting]:
    for quirk in _at_outreach(campaign):
        if not why_no_try(quirk, unit := quirk.unit, week=campaign.week):
            text, url = f"{unit} can try to work its kinks out", f"{unit.get_absolute_url()}#kinks"
            yield Waiting(text, "Roll", url, unit.army, holds_up_others=False)
