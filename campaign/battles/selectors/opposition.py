"""V4: proposing an opposition. Nothing here is stored, so a proposal leaves no trace."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property, partial
from random import Random

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from campaign.battles.selectors.battles import candidates, enemy_factions
from campaign.designs.kinds import kinds
from campaign.designs.machine import State
from campaign.library.selectors import library
from campaign.models import Combatant, Design, RolledUnit, Unit
from campaign.rules.battles.force_value import unit_value
from campaign.rules.battles.limits import ForceMeasure, gauge
from campaign.rules.battles.opposition import is_near, roll_force
from campaign.rules.economy.pilots import Skills
from campaign.rules.factions import is_enemy_vehicle
from campaign.rules.refusal import Refusal

_SCALE = {ForceMeasure.BV: 1, ForceMeasure.TONS: 1000}  # A roll adds up whole numbers.
_LARGEST_UNIT = 1_000_000  # On that scale. The work of a roll grows with it.


def _likely_force(combatant: Combatant) -> list[Unit | RolledUnit]:
    roster = candidates(combatant)
    if combatant.has_picked:
        return [
            *(each.unit for each in roster if each.is_picked),
            *combatant.rolled_units.select_related("design"),
        ]
    able = [each for each in roster if not each.obstacle]
    # With none, it is probably still on its way to the site.
    return [each.unit for each in able or roster if each.unit.state in (State.READY, State.DAMAGED)]


class OtherSide:
    """The opposition's enemies. An army that has yet to pick counts as all that it could field."""

    def __init__(self, opposition: Combatant) -> None:
        self._limits = opposition.battle.limits
        self._combatants = list(
            opposition.battle.combatants.exclude(side=opposition.side).select_related("army__faction")
        )
        self.undecided = [each.army for each in self._combatants if not each.has_picked]

    @cached_property
    def _forces(self) -> dict[Combatant, list[Unit | RolledUnit]]:
        return {each: _likely_force(each) for each in self._combatants}

    def total(self, measure: ForceMeasure) -> Decimal | int:
        totals = ((each, gauge(measure, force).total) for each, force in self._forces.items())
        limit = self._limits.on(measure)
        return sum(min(total, limit) if limit and not each.has_picked else total for each, total in totals)

    @property
    def usual_kind(self) -> str:
        kinds = Counter(unit.design.kind for force in self._forces.values() for unit in force)
        return max(kinds, key=kinds.__getitem__, default="")


@dataclass(frozen=True)
class OppositionRecipe:
    measure: ForceMeasure
    target: int
    count: int
    skills: Skills
    search: library.Search
    without_one_offs: bool = False


@dataclass(frozen=True)
class ProposedForce:
    recipe: OppositionRecipe
    units: Sequence[RolledUnit]  # Not saved.

    @property
    def total(self) -> Decimal | int:
        return gauge(self.recipe.measure, self.units).total

    @property
    def is_on_target(self) -> bool:
        return is_near(self.total, self.recipe.target)

    @property
    def summary(self) -> str:
        words, target = self.recipe.measure.in_words, self.recipe.target
        return f"{words(self.total)} is {self.total / target:.0%} of the target, {words(target)}."


def unsaved_unit(design: Design, skills: Skills) -> RolledUnit:
    return RolledUnit(design=design, tag="", gunnery=skills.gunnery, piloting=skills.piloting)


def faction_bar(opposition: Combatant) -> Callable[[str | None], bool]:
    """F7 holds for a rolled unit too. It answers whether a design of that faction is barred."""
    enemies = enemy_factions(opposition, opposition.battle.combatants.select_related("army__faction"))
    return cache(partial(is_enemy_vehicle, own=opposition.army.faction_name, enemies=enemies))


def propose(
    opposition: Combatant,
    recipe: OppositionRecipe,
    *,
    random: Random,
    shown: Sequence[int] = (),
    reroll: int | None = None,
) -> ProposedForce:
    """A new force. With `reroll`, it is the designs `shown`, but for another at that place in the list."""
    every = library.designs(opposition.campaign)
    before = _in_order(every, shown) if reroll is not None else []
    slots = [None if place == reroll else design for place, design in enumerate(before)][: recipe.count]
    slots += [None] * (recipe.count - len(slots))
    rolled = iter(
        roll_force(
            _values(opposition, recipe),
            count=slots.count(None),
            target=recipe.target * _SCALE[recipe.measure],
            random=random,
            kept=[
                _value(recipe, each.kind, each.bv, each.fixed_piloting, each.tons) for each in slots if each
            ],
            unwanted=shown,
        )
    )
    designs = _in_order(every, [design.pk if design else next(rolled) for design in slots])
    return ProposedForce(recipe, [unsaved_unit(design, recipe.skills) for design in designs if design])


def _in_order(designs: QuerySet[Design], ids: Sequence[int]) -> list[Design | None]:
    found = designs.in_bulk(ids)
    return [found.get(pk) for pk in ids]


def _values(opposition: Combatant, recipe: OppositionRecipe) -> dict[int, int]:
    """By id, for each design that could be rolled. There are thousands, so none is read whole."""
    rows = library.search(opposition.campaign, recipe.search).values_list(
        "pk", "model", "faction__name", "kind", Coalesce("own_bv", "stated_bv"), "fixed_piloting", "tons"
    )
    is_barred = faction_bar(opposition)
    values = {
        pk: _value(recipe, kind, *figures)
        for pk, model, faction, kind, *figures in rows
        if not is_barred(faction) and not (recipe.without_one_offs and kinds()[kind].is_one_off(model))
    }
    if usable := {pk: value for pk, value in values.items() if 0 < value <= _LARGEST_UNIT}:
        return usable
    figure = "a Battle Value" if recipe.measure is ForceMeasure.BV else "a weight"
    raise Refusal(
        f"The library has no design with {figure} that matches these filters and can fight this enemy. "
        "Change the filters, or add designs to the library."
    )


def _value(
    recipe: OppositionRecipe, kind: str, bv: int | None, fixed_piloting: int | None, tons: Decimal | None
) -> int:
    if recipe.measure is ForceMeasure.TONS:
        return int((tons or 0) * _SCALE[recipe.measure])
    return (
        unit_value(bv, State.READY, recipe.skills if kinds()[kind].needs_pilot else None, fixed_piloting) or 0
    )
