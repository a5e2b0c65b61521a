"""A vehicle as it is drawn: from above, with its front at the top."""

from collections.abc import Sequence
from functools import cache

from campaign.designs.diagram import WIDTH, Diagram, Outline, Point
from campaign.designs.vehicle.anatomy import FRONT_TURRET, ROTOR, TURRET


def _symmetric(*left_half: Point, label_y: int) -> Outline:
    right_half = ((WIDTH - x, y) for x, y in reversed(left_half))
    return Outline((*left_half, *right_half), (WIDTH // 2, label_y))


def _turret(top: int, gun: int) -> Outline:
    barrel = ((96, top - gun), (96, top))
    return _symmetric(*barrel, (84, top), (72, top + 12), (72, top + 34), (82, top + 44), label_y=top + 17)


_HULL = {
    "BD": _symmetric((63, 53), (63, 183), label_y=163),
    "FR": _symmetric((52, 4), (24, 20), (62, 50), label_y=22),
    "RR": _symmetric((62, 186), (24, 214), (36, 226), label_y=201),
}
_SIDE = Outline(((21, 22), (60, 53), (60, 183), (21, 212), (14, 200), (14, 34)), (37, 112))
_FRONT_SIDE = Outline(((21, 22), (60, 53), (60, 116), (14, 116), (14, 34)), (37, 76))
_REAR_SIDE = Outline(((14, 119), (60, 119), (60, 183), (21, 212), (14, 200)), (37, 150))

_VTOL_SIDE = Outline(((58, 78), (80, 78), (80, 166), (70, 166), (44, 150), (44, 100)), (62, 132))
_VTOL = {
    "BD": _symmetric((83, 78), (83, 166), label_y=140),
    "FR": _symmetric((86, 34), (68, 48), (59, 75), label_y=51),
    "RS": _VTOL_SIDE.mirrored(),
    "LS": _VTOL_SIDE,
    "RR": _symmetric((72, 169), (88, 202), (92, 222), (68, 226), (68, 236), label_y=183),
    ROTOR: _symmetric((88, 82), (78, 93), (4, 90), (4, 103), (78, 103), (88, 116), label_y=95),
    TURRET: _symmetric((97, 0), (97, 4), (86, 4), (80, 12), (80, 31), label_y=18),
}


@cache
def diagram_of(codes: Sequence[str]) -> Diagram:
    """For a vehicle with those sections."""
    left = {"LS": _SIDE, "FRLS": _FRONT_SIDE, "RRLS": _REAR_SIDE}
    right = {code.replace("LS", "RS"): outline.mirrored() for code, outline in left.items()}
    turrets = {TURRET: _turret(88, gun=30)}
    if FRONT_TURRET in codes:
        turrets = {FRONT_TURRET: _turret(62, gun=18), TURRET: _turret(116, gun=7)}
    outlines = _VTOL if ROTOR in codes else _HULL | left | right | turrets
    return Diagram({code: outlines[code] for code in codes})
