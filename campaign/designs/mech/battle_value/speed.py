"""A 'Mech's movement as Battle Value counts it: at its best, with every booster engaged."""

from typing import NamedTuple

from campaign.designs.catalogue.traits import Trait
from campaign.designs.mech import movement
from campaign.designs.mech.state import MechState


class Speeds(NamedTuple):
    run: int
    jump: int
    underwater: int
    flight: int


def speeds(mech: MechState) -> Speeds:
    walk = movement.walking_mp(mech)
    if walk and mech.count(Trait.TSM) and not movement.is_hobbling(mech):
        walk += 1
    return Speeds(
        run=movement.running_mp(mech, walk, boosted=True),
        jump=movement.jumping_mp(mech),
        underwater=movement.underwater_mp(mech),
        flight=movement.airmech_mp(mech),
    )
