"""What a 'Mech can fire, and how hot that makes it: the figures of a library row or a record sheet."""

from dataclasses import dataclass

from campaign.designs.catalogue.traits import Trait
from campaign.designs.condition import Condition
from campaign.designs.mech import heat
from campaign.designs.mech.design import MechDesign
from campaign.designs.mech.state import MechState
from campaign.designs.weapon_figures import WeaponFigures


@dataclass(frozen=True)
class Firepower:
    """The totals are None, never a guess, while the 'Mech carries anything that is named in `unknown`."""

    weapons: tuple[WeaponFigures, ...]
    damage: int | None  # If every ranged weapon fires and hits, other than defensive ones.
    weapon_heat: int | None  # If every ranged weapon fires.
    other_heat: int | None  # From running or jumping, stealth systems and a damaged engine.
    heat_sunk: int | None
    unknown: tuple[str, ...]

    @property
    def heat_made(self) -> int | None:
        return (
            None
            if self.weapon_heat is None or self.other_heat is None
            else self.weapon_heat + self.other_heat
        )


def firepower(design: MechDesign, condition: Condition | None = None) -> Firepower:
    mech = MechState(design, condition or Condition())
    weapons = mech.weapons
    if mech.unknown:
        return Firepower(weapons, None, None, None, None, mech.unknown)
    firing = [weapon for weapon in weapons if weapon.can_fire]
    return Firepower(
        weapons,
        damage=sum(weapon.most_damage for weapon in firing if Trait.DEFENSIVE not in weapon.item.traits),
        weapon_heat=sum(weapon.most_heat for weapon in firing),
        other_heat=heat.movement_heat(mech) + heat.concealment_heat(mech) + heat.engine_damage_heat(mech),
        heat_sunk=heat.cooling(mech),
        unknown=(),
    )
