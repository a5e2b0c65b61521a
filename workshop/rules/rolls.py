"""R2: the target of a repair roll, and where each of its modifiers comes from."""

from dataclasses import dataclass, replace

from campaign.designs.sheet import Component, Role
from campaign.rules.dice import Modifier, chance_of_at_least
from campaign.rules.sites import Atmosphere, Facility, Gravity

FACILITIES = {
    Facility.FIELD: 2,
    Facility.FIELD_WORKSHOP: 1,
    Facility.TRANSPORT_BAY: 0,
    Facility.MAINTENANCE: -2,
    Facility.FACTORY: -4,
}
GRAVITIES = {Gravity.NORMAL: 0, Gravity.LOW: 1, Gravity.HIGH: 2, Gravity.CRUSHING: 4}
ATMOSPHERES = {Atmosphere.NORMAL: 0, Atmosphere.EXTREME_PRESSURE: 1, Atmosphere.HOSTILE: 2}
EXTREME_TEMPERATURE = 1
ASSISTANTS = {6: 0, 5: 1, 4: 1, 3: 2, 2: 2, 1: 3, 0: 4}
TECH_RATINGS = {"A": -4, "B": -2, "C": 0, "D": 1, "E": 2, "F": 3}
QUALITIES = {"A": 3, "B": 2, "C": 1, "D": 0, "E": -1, "F": -2}

# For one hit, two hits and so on. The last figure also stands for any more.
_EQUIPMENT = (-3, -2, 0, 2)
COMPONENTS = {
    Role.ENGINE: (-1, 0, 2),
    Role.GYRO: (1, 4),
    Role.SENSORS: (0, 3),
    Role.LIFE_SUPPORT: (-1, 1),
    Role.HEAT_SINK: (-1,),
    Role.WEAPON: _EQUIPMENT,
    Role.EQUIPMENT: _EQUIPMENT,
    Role.VITAL: _EQUIPMENT,
}

_OUT_OF_DOORS = (Facility.FIELD, Facility.FIELD_WORKSHOP)


@dataclass(frozen=True)
class RepairRoll:
    base: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def target(self) -> int:
        return self.base + sum(modifier.value for modifier in self.modifiers)

    @property
    def can_succeed(self) -> bool:
        return chance_of_at_least(self.target) > 0

    def plus(self, *modifiers: Modifier) -> "RepairRoll":
        """Those that change nothing are left out."""
        return replace(self, modifiers=(*self.modifiers, *(m for m in modifiers if m.value)))


def site_modifiers(
    facility: Facility, gravity: Gravity, atmosphere: Atmosphere, *, extreme_temperature: bool
) -> list[Modifier]:
    """Gravity is felt anywhere; walls keep the air and the weather out."""
    modifiers = [
        Modifier(facility.value, FACILITIES[facility]),
        Modifier(f"gravity {gravity}", GRAVITIES[gravity]),
    ]
    if facility in _OUT_OF_DOORS:
        modifiers.append(Modifier(f"air: {atmosphere}", ATMOSPHERES[atmosphere]))
        modifiers.append(Modifier("extreme temperature", EXTREME_TEMPERATURE * extreme_temperature))
    return modifiers


def team_modifiers(*, assistants: int, teams: int) -> list[Modifier]:
    return [
        Modifier(f"{assistants} of {max(ASSISTANTS)} assistants", ASSISTANTS[assistants]),
        Modifier(f"{teams} tech teams", 1 - teams),
    ]


def quality_modifier(quality: str) -> Modifier:
    return Modifier(f"quality {quality}", QUALITIES[quality])


@dataclass(frozen=True)
class ComponentTables:
    """The optional tables that depend on what is being repaired."""

    by_tech_rating: bool = False
    by_component: bool = False

    def modifiers(self, component: Component, hits: int) -> list[Modifier]:
        modifiers = []
        if self.by_tech_rating and (rating := component.part.tech_rating) in TECH_RATINGS:
            modifiers.append(Modifier(f"tech rating {rating}", TECH_RATINGS[rating]))
        if self.by_component and (row := COMPONENTS.get(component.role)):
            kind = Role.EQUIPMENT if component.role is Role.VITAL else component.role
            label = f"{kind} with {hits} hit{'s' * (hits > 1)}"
            modifiers.append(Modifier(label, row[min(hits, len(row)) - 1]))
        return modifiers
