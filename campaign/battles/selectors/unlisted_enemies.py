"""Enemies that only the result files show. They can be salvage like any other."""

import re
from dataclasses import dataclass

from campaign.battles.selectors.results import BattleResults
from campaign.designs.errors import UnreadableFile
from campaign.designs.kinds import keys_where, kind_of
from campaign.designs.machine import Machine
from campaign.designs.mul import Entity
from campaign.designs.mul.names import NameIndex
from campaign.designs.mul.remarks import remarks
from campaign.designs.mul.slots import placed_slots
from campaign.designs.names import simplified
from campaign.designs.sheet import Sheet
from campaign.designs.unit_kind import Blueprint
from campaign.library.selectors import library
from campaign.models import Combatant, Design
from campaign.rules.battles.reported_units import ReportedUnit
from campaign.rules.battles.results import as_left
from campaign.rules.battles.salvage import LISTED_BY_THE_GM, misfortune
from campaign.rules.economy.selling import cost_as_it_stands


@dataclass(frozen=True)
class Remains:
    design: Design | Blueprint  # The library's, or else the one that the file carries.
    machine: Machine
    cost: int | None


@dataclass(frozen=True, eq=False)
class UnlistedEnemy:
    reported_unit: ReportedUnit
    owner: Combatant
    remains: Remains | None
    problem: str = ""  # Why its condition cannot be read.
    is_salvage_in_a_file: bool = False
    is_listed_by_the_gm: bool = False

    def __str__(self) -> str:
        return self.reported_unit.entity.name

    @property
    def misfortune(self) -> str:
        if self.remains is None:
            return ""
        return misfortune(
            self.remains.machine.state,
            is_abandoned=self.reported_unit.entity.crew.is_out,
            is_salvage_in_a_file=self.is_salvage_in_a_file,
        ) or (LISTED_BY_THE_GM if self.is_listed_by_the_gm else "")

    @property
    def remarks(self) -> list[str]:
        return remarks(self.reported_unit.entity, self.remains.machine.sheet if self.remains else None)

    @property
    def worth(self) -> int:
        return cost_as_it_stands(self.remains.machine, cost=self.remains.cost or 0) if self.remains else 0


def all_in(battle_results: BattleResults) -> list[UnlistedEnemy]:
    """All that the GM has not yet ruled on, fallen or not."""
    unfielded = [
        each for each in battle_results.unlisted_enemies if each.key not in battle_results.battle.passed_over
    ]
    if not unfielded or (owner := battle_results.unlisted_enemy) is None:
        return []
    campaign = battle_results.battle.campaign
    possible = library.designs(campaign).filter(kind__in=keys_where(lambda kind: kind.mul))
    # Indexing every name is slow, and a namesake shares at least one word.
    words = {simplified(word) for each in unfielded for name in each.entity.names for word in name.split()}
    alike = possible.filter(simple_name__regex="|".join(map(re.escape, words)))
    names = list(alike.values_list("name", "pk", "kind"))
    indexes = {
        keys: NameIndex((name, pk) for name, pk, kind in names if kind in keys)
        for keys in {each.entity.possible_kinds for each in unfielded}
    }
    namesakes = {each.key: indexes[each.entity.possible_kinds].find(each.entity) for each in unfielded}
    designs = possible.in_bulk(filter(None, namesakes.values()))
    appraisals = library.appraisals(campaign)

    def remains_of(entity: Entity, known: Design | None) -> Remains:
        if (
            known
            and (entity.design is None or entity.design == known.blueprint)
            and not entity.design_problem
        ):
            return Remains(known, _checked_as_left(entity.taken_as(known.unit_kind), known.sheet), known.cost)
        if (carried := entity.design) is None:
            raise UnreadableFile(entity.design_problem or "Its design is not in the library.")
        kind = kind_of(carried)
        sheet = kind.sheet(carried, appraisals)
        return Remains(carried, _checked_as_left(entity, sheet), kind.cost(carried, appraisals).total)

    def enemy(seen: ReportedUnit) -> UnlistedEnemy:
        try:
            remains = remains_of(seen.entity, designs.get(namesakes[seen.key]))
        except UnreadableFile as problem:
            return UnlistedEnemy(seen, owner, None, str(problem))
        return UnlistedEnemy(
            seen,
            owner,
            remains,
            is_salvage_in_a_file=seen.key in battle_results.salvage_keys,
            is_listed_by_the_gm=seen.key in battle_results.battle.added_to_salvage,
        )

    # U4: of troops with nobody left, there is nothing to salvage.
    return [
        each for each in map(enemy, unfielded) if not (each.remains and each.remains.machine.is_wiped_out)
    ]


def _checked_as_left(entity: Entity, sheet: Sheet) -> Machine:
    placed_slots(entity, sheet)  # Refuses another version of the design, since nobody has vouched for it.
    return as_left(entity, sheet)


def fallen(battle_results: BattleResults) -> list[UnlistedEnemy]:
    """Those that wait for the GM. One that cannot be read may have fallen, so it waits too."""
    return [enemy for enemy in all_in(battle_results) if enemy.misfortune or enemy.problem]
