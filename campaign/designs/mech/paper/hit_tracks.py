"""The boxes for hits on a 'Mech's engine, gyro and other systems."""

from campaign.designs.mech import placement
from campaign.designs.mech.anatomy import BuiltIn
from campaign.designs.mech.heat import HEAT_OF_AN_ENGINE_HIT
from campaign.designs.mech.state import MechState
from campaign.designs.paper.layout import HitTrack
from campaign.designs.paper.weapon_table import signed

_OUT = "Out"


def sensor_modifiers(mech: MechState) -> tuple[int, ...]:
    """To hit, after each hit that its sensors survive."""
    return (2, 4) if mech.design.cockpit == "torso-mounted" else (2,)


def hit_tracks(mech: MechState) -> list[HitTrack]:
    """One for each system that it has."""
    design = mech.design
    engine = (signed(HEAT_OF_AN_ENGINE_HIT), signed(2 * HEAT_OF_AN_ENGINE_HIT), _OUT)
    boxes = {
        BuiltIn.ENGINE: (("", "", _OUT), "") if placement.lacks_reactor(design) else (engine, "heat"),
        BuiltIn.GYRO: (("+1", "+3", _OUT) if design.gyro == "heavy-duty" else ("+3", _OUT), "piloting"),
        BuiltIn.SENSORS: ((*map(signed, sensor_modifiers(mech)), _OUT), "to hit"),
        BuiltIn.LIFE_SUPPORT: ((_OUT,), ""),
        BuiltIn.AVIONICS: (("", "", _OUT), ""),
        BuiltIn.LANDING_GEAR: (("", "", ""), ""),
    }
    fitted = {mount.fitting.item for mount in mech.mounts}
    return [
        HitTrack(system.label, labels, mech.slots_out(system), remark)
        for system, (labels, remark) in boxes.items()
        if system in fitted
    ]
