"""A 'Mech's movement points in each form that it can take, as it stands and when whole."""

from math import ceil

from campaign.designs.machine import Machine
from campaign.designs.mech.design import Body
from campaign.designs.mech.movement import Movement, jet_mp, movement, movement_left
from campaign.designs.mech.state import MechState
from campaign.designs.paper.layout import Speed

_TRACKS, _WHEELS = "tracks", "quadvee-wheels"


def speeds(mech: MechState, machine: Machine) -> list[Speed]:
    new = MechState(mech.design)
    whole = _in_each_form(new, movement(new), is_disabled=False)
    now = _in_each_form(mech, movement_left(machine, mech.design), is_disabled=bool(machine.why_disabled))
    return [Speed(label, now.get(label, "0"), figure) for label, figure in whole.items()]


def _in_each_form(mech: MechState, moves: Movement, *, is_disabled: bool) -> dict[str, str]:
    body = mech.design.body
    figures = {
        "Walk": str(moves.walk),
        "Run": f"{moves.run} [{moves.boosted_run}]" if moves.boosted_run else str(moves.run),
        "Jump": str(moves.jump),
    }
    if moves.underwater:
        figures["Swim"] = str(moves.underwater)
    if is_disabled:
        return figures
    if body is Body.LAM:
        figures["AirMech"] = _cruise_and_flank(3 * _thrust(mech))
    if body in (Body.LAM, Body.BIMODAL_LAM):
        figures["Thrust"] = _cruise_and_flank(_thrust(mech))
    if body is Body.QUADVEE:
        figures["As a vehicle"] = _cruise_and_flank(_driving_mp(mech))
    return figures


def _cruise_and_flank(mp: int) -> str:
    return f"{mp}/{ceil(mp * 3 / 2)}"


def _thrust(mech: MechState) -> int:
    """A LAM cannot fly without both its side torsos."""
    return jet_mp(mech) if mech.is_attached("LT") and mech.is_attached("RT") else 0


def _driving_mp(mech: MechState) -> int:
    """Wheels add one. Each leg that has lost its track or wheel halves it."""
    drives = [mount for mount in mech.mounts if mount.item.formula in (_TRACKS, _WHEELS)]
    whole = mech.design.walk_mp + any(drive.item.formula == _WHEELS for drive in drives)
    sound = {slot.section for drive in drives for slot in drive.slots if slot not in mech.broken_slots}
    return whole >> (mech.design.leg_count - len(sound)) if sound else 0
