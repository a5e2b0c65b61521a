"""What a battle left on the field, and who has a claim to it (W4, F11)."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet

from campaign.battles.selectors.results import BattleResults
from campaign.battles.selectors.unlisted_enemies import UnlistedEnemy, all_in, fallen
from campaign.core.prepared import prepared
from campaign.core.registry import Panel
from campaign.designs.condition import Condition
from campaign.market.selectors import contracts
from campaign.models import Army, Battle, Casualty, Contract, Fielding, Membership, Unit
from campaign.rules.battles.salvage import SalvageOutcome, SalvageRights, turns_to_claim
from campaign.rules.economy.selling import cost_as_it_stands

Verdict = Army | SalvageOutcome  # An army stands for an award to it.


@dataclass(frozen=True)
class Loss:
    """A casualty that waits for the GM, and what has happened to it meanwhile."""

    casualty: Casualty
    unit: Unit
    why_it_stays: str | None

    @property
    def has_been_worked_on(self) -> bool:
        return self.unit.condition != Condition.from_data(self.casualty.damage)

    @property
    def worth(self) -> int:
        """W5: its cost on arrival, were it awarded now."""
        return cost_as_it_stands(self.unit.machine, cost=self.unit.design.cost or 0)


def casualties(battle: Battle) -> QuerySet[Casualty]:
    return Casualty.objects.filter(fielding__combatant__battle=battle).select_related(
        "fielding__combatant__army", "fielding__unit__design", "fielding__unit__army", "awarded_to"
    )


def losses(battle: Battle) -> list[Loss]:
    undecided, fought_since = casualties(battle).filter(outcome=""), _fought_since(battle)
    return [
        Loss(each, each.fielding.unit, _why_it_stays(each.fielding, battle, fought_since))
        for each in undecided
    ]


def listable(battle: Battle) -> dict[str, Fielding | UnlistedEnemy]:
    """The units that came through, and that the GM could still put on the salvage list, each under a key."""
    battle_results = BattleResults(battle)
    standing = (enemy for enemy in all_in(battle_results) if enemy.remains and not enemy.misfortune)
    return {
        **{each.tag: each for each in unlisted(battle_results)},
        **{each.reported_unit.key: each for each in standing},
    }


def unlisted(battle_results: BattleResults) -> list[Fielding]:
    """Those that have been reported, are not on the salvage list, and could still be taken."""
    battle, fought_since = battle_results.battle, _fought_since(battle_results.battle)
    listed = set(casualties(battle).values_list("fielding", flat=True))
    return [
        f
        for f in battle_results.fieldings
        if f.pk not in listed and not _why_it_stays(f, battle, fought_since)
    ]


def _fought_since(battle: Battle) -> set[int]:
    """The ids of its units that have been in a later battle."""
    later = Fielding.objects.filter(
        unit=OuterRef("unit"), pk__gt=OuterRef("pk"), combatant__battle__week__isnull=False
    )
    return set(
        Fielding.objects.filter(Exists(later), combatant__battle=battle).values_list("unit", flat=True)
    )


def _why_it_stays(fielding: Fielding, battle: Battle, fought_since: Collection[int]) -> str | None:
    unit = fielding.unit
    if unit.fate:
        return f"it was {unit.fate}"
    if unit.army_id != fielding.combatant.army_id:
        return f"it now belongs to {unit.army}"
    if unit.pk in fought_since:
        return "it has fought again"
    if unit.site_id != battle.site_id:
        return f"it has been shipped from {battle.site}"
    return f"it is {unit.occupation}" if unit.occupation else None


def armies_in(battle: Battle) -> list[Army]:
    return [combatant.army for combatant in battle.combatants.select_related("army")]


def rights_in(battle: Battle) -> dict[Contract, list[Army]]:
    """The contracts that this battle counted for, each with the armies that fought under it."""
    held: dict[Contract, list[Army]] = {}
    for game in contracts.games_in(battle):
        held.setdefault(game.engagement.contract, []).append(game.combatant.army)
    return held


def suggestions(
    battle: Battle, waiting: Iterable[Loss | UnlistedEnemy]
) -> dict[Casualty | UnlistedEnemy, Verdict]:
    """An army keeps its own. The opposition's are dealt out by the salvage rights, dearest first."""
    games = [
        game for game in contracts.games_in(battle) if game.engagement.contract.rights != SalvageRights.NONE
    ]
    turns: dict[int, Iterator[Army | None]] = {}
    suggested: dict[Casualty | UnlistedEnemy, Verdict] = {}
    for loss in sorted(waiting, key=lambda loss: -loss.worth):
        subject = loss.casualty if isinstance(loss, Loss) else loss
        if (side := _side_that_forfeits(loss)) is None:
            suggested[subject] = SalvageOutcome.KEPT
            continue
        if side not in turns:
            enemies = [game for game in games if game.combatant.side != side]
            is_full = all(game.engagement.contract.rights is SalvageRights.FULL for game in enemies)
            rights = SalvageRights.FULL if is_full else SalvageRights.SHARED
            turns[side] = turns_to_claim(rights, [game.combatant.army for game in enemies])
        suggested[subject] = next(turns[side]) or SalvageOutcome.FIXERS
    return suggested


def _side_that_forfeits(loss: Loss | UnlistedEnemy) -> int | None:
    if isinstance(loss, UnlistedEnemy):
        return loss.owner.side if loss.remains else None
    is_forfeit = loss.casualty.owner.is_opposition and not loss.why_it_stays
    return loss.casualty.fielding.combatant.side if is_forfeit else None


def claims_on(units: Sequence[Unit]) -> dict[int, str]:
    """By unit id, for those that the GM may yet take from their army. Completes “It is …”."""
    battles = dict(_undecided(units[0].campaign_id)) if units else {}
    return {
        unit.pk: f"on the salvage list of {battles[unit.pk]}, until the GM closes that battle"
        for unit in units
        if unit.pk in battles
    }


@prepared
def _undecided(campaign_id: int) -> QuerySet[Casualty, tuple[int, str]]:
    undecided = Casualty.objects.filter(campaign=campaign_id, outcome="")
    return undecided.values_list("fielding__unit", "fielding__combatant__battle__name")


def battle_panel(member: Membership, battle: Battle) -> Panel | None:
    if not battle.is_over:
        return None
    lost, found = list(casualties(battle)), fallen(BattleResults(battle)) if battle.awaits_closing else []
    if not lost and not battle.awaits_closing and not member.is_gm:
        return None
    return Panel("campaign/battles/parts/salvage_panel.html", {"casualties": lost, "unlisted_enemies": found})
