"""V1 and V2: the Battle Value of a 'Mech, new or as it stands."""

from collections.abc import Iterator
from fractions import Fraction

from campaign.designs.battle_value.statement import BattleValue, ValueLine
from campaign.designs.catalogue import systems
from campaign.designs.catalogue.traits import Trait
from campaign.designs.condition import Condition
from campaign.designs.mech.battle_value.defense import defensive_rating
from campaign.designs.mech.battle_value.offense import offensive_rating
from campaign.designs.mech.battle_value.speed import speeds
from campaign.designs.mech.design import MechDesign
from campaign.designs.mech.state import MechState

_DRONE_FACTOR = Fraction("0.95")


def value_mech(design: MechDesign, condition: Condition | None = None) -> BattleValue:
    """As in MegaMek, the same sum is done on whatever is left, so even a wreck has a value."""
    mech = MechState(design, condition or Condition())
    if mech.unknown:
        return BattleValue(unknown=mech.unknown)
    speed = speeds(mech)
    return BattleValue(defensive_rating(mech, speed), offensive_rating(mech, speed), tuple(_factors(mech)))


def _factors(mech: MechState) -> Iterator[ValueLine]:
    cockpit = systems.COCKPITS[mech.design.cockpit]
    if cockpit.bv_factor != 1:
        yield ValueLine(f"{cockpit.name} cockpit", cockpit.bv_factor)
    elif mech.count(Trait.DRONE):
        yield ValueLine("Drone", _DRONE_FACTOR)
    if systems.HEAT_SINK_KIT in mech.design.extras:
        kit = systems.EXTRAS[systems.HEAT_SINK_KIT]
        yield ValueLine(kit.name, kit.bv_factor)
