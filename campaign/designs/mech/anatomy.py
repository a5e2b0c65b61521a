"""What every 'Mech has in common: its eight sections and the slots that are not equipment."""

from enum import StrEnum

SECTION_CODES = ("HD", "CT", "RT", "LT", "RA", "LA", "RL", "LL")
TORSOS = ("CT", "RT", "LT")
ARMS = ("RA", "LA")
LEGS = ("RL", "LL")
# Each section's neighbour on the way to the centre torso.
INWARD = {"HD": "CT", "RT": "CT", "LT": "CT", "RA": "RT", "LA": "LT", "RL": "RT", "LL": "LT"}

_BIPED_NAMES = {
    "HD": "Head",
    "CT": "Centre torso",
    "RT": "Right torso",
    "LT": "Left torso",
    "RA": "Right arm",
    "LA": "Left arm",
    "RL": "Right leg",
    "LL": "Left leg",
}
_QUAD_NAMES = _BIPED_NAMES | {
    "RA": "Front right leg",
    "LA": "Front left leg",
    "RL": "Rear right leg",
    "LL": "Rear left leg",
}

_HEAD_STRUCTURE = 3
_HEAD_ARMOR_LIMIT = 9
# By tonnage: centre torso, side torso, arm, leg.
_STRUCTURE = {
    20: (6, 5, 3, 4),
    25: (8, 6, 4, 6),
    30: (10, 7, 5, 7),
    35: (11, 8, 6, 8),
    40: (12, 10, 6, 10),
    45: (14, 11, 7, 11),
    50: (16, 12, 8, 12),
    55: (18, 13, 9, 13),
    60: (20, 14, 10, 14),
    65: (21, 15, 10, 15),
    70: (22, 15, 11, 15),
    75: (23, 16, 12, 16),
    80: (25, 17, 13, 17),
    85: (27, 18, 14, 18),
    90: (29, 19, 15, 19),
    95: (30, 20, 16, 20),
    100: (31, 21, 17, 21),
}
TONNAGES = tuple(_STRUCTURE)


class BuiltIn(StrEnum):
    """A slot whose contents follow from the 'Mech itself. The values are stored, so they never change."""

    ENGINE = "engine"
    GYRO = "gyro"
    COCKPIT = "cockpit"
    SENSORS = "sensors"
    LIFE_SUPPORT = "life-support"
    SHOULDER = "shoulder"
    UPPER_ARM = "upper-arm-actuator"
    LOWER_ARM = "lower-arm-actuator"
    HAND = "hand-actuator"
    HIP = "hip"
    UPPER_LEG = "upper-leg-actuator"
    LOWER_LEG = "lower-leg-actuator"
    FOOT = "foot-actuator"
    STRUCTURE = "structure"
    ARMOR = "armor"
    MYOMER = "myomer"

    @property
    def label(self) -> str:
        return self.replace("-", " ").capitalize()


ARM_ACTUATORS = (BuiltIn.SHOULDER, BuiltIn.UPPER_ARM, BuiltIn.LOWER_ARM, BuiltIn.HAND)
LEG_ACTUATORS = (BuiltIn.HIP, BuiltIn.UPPER_LEG, BuiltIn.LOWER_LEG, BuiltIn.FOOT)
FILLERS = (BuiltIn.STRUCTURE, BuiltIn.ARMOR, BuiltIn.MYOMER)


def is_leg(code: str, *, quad: bool) -> bool:
    """A quad's front legs stand where a biped's arms do."""
    return code in LEGS or (quad and code in ARMS)


def section_name(code: str, *, quad: bool) -> str:
    return (_QUAD_NAMES if quad else _BIPED_NAMES)[code]


def slot_count(code: str, *, quad: bool) -> int:
    return 6 if code == "HD" or is_leg(code, quad=quad) else 12


def structure_points(code: str, tons: int, *, quad: bool) -> int:
    centre, side, arm, leg = _STRUCTURE[tons]
    if is_leg(code, quad=quad):
        return leg
    return {"HD": _HEAD_STRUCTURE, "CT": centre, "RT": side, "LT": side, "RA": arm, "LA": arm}[code]


def armor_limit(code: str, tons: int, *, quad: bool) -> int:
    """The most armor a section can carry, front and rear together."""
    return _HEAD_ARMOR_LIMIT if code == "HD" else 2 * structure_points(code, tons, quad=quad)
