"""A save's personnel. MekHQ lists each person, where Stormcrow has one pilot or crew for each unit."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from campaign.designs.mul.abilities import is_megameks, read_abilities
from campaign.designs.mul.entities import DEAD, Crew, Entity, EntityKind
from campaign.designs.mul.markup import printable, word
from campaign.transfer.army_files.contents import ListedPilot, as_name
from campaign.transfer.army_files.mekhq.markup import number, said

_SEATS = ("gunnerId", "driverId", "vesselCrewId", "navigatorId", "techOfficerId")
_IN_SERVICE = ("", "0", "ACTIVE", "ON_LEAVE", "ON_MATERNITY_LEAVE", "STUDENT")
_UNSKILLED_GUNNERY, _UNSKILLED_PILOTING = 7, 8  # Also the usual targets, which levels count down from.
_ATTRIBUTES = ("strength", "body", "reflexes", "dexterity", "intelligence", "willpower", "charisma", "edge")
_ATTRIBUTE_MODIFIERS = (-4, -2, -1, -1, 0, 0, 0, 1, 1, 1, 2)  # By score.
_AVERAGE_ATTRIBUTE = 5
_RENAMED_SKILLS = {"Gunnery/Battlesuit": "Gunnery/BattleArmor", "Anti-Mek (Climbing)": "Anti-Mek"}


@dataclass(frozen=True)
class _Trade:
    gunnery: str
    piloting: str
    roles: tuple[str, ...] = ()  # By name, and by the number that older saves have.
    commander_option: str = ""  # The campaign option by which only the commander's skills count.


@dataclass(frozen=True)
class _SkillType:
    """What the campaign's own rules say of a skill."""

    target: int | None = None
    attributes: tuple[str, ...] = ()


def _skill_type(element: Element) -> _SkillType:
    linked = (said(element, tag).lower() for tag in ("firstAttribute", "secondAttribute"))
    target = number(element, "target") if said(element, "target") else None
    return _SkillType(target, tuple(each for each in linked if each in _ATTRIBUTES))


def _vehicle(piloting: str) -> _Trade:
    return _Trade("Gunnery/Vehicle", piloting, commander_option="onlyCommandersMatterVehicles")


_MECH = _Trade("Gunnery/Mek", "Piloting/Mek", ("MEKWARRIOR", "MECHWARRIOR", "LAM_PILOT", "1"))
_PROTOMECH = _Trade("Gunnery/ProtoMek", "Gunnery/ProtoMek", ("PROTOMEK_PILOT", "PROTOMECH_PILOT", "9"))
_SQUAD = _Trade("Gunnery/BattleArmor", "Anti-Mek", ("BATTLE_ARMOUR", "7"), "onlyCommandersMatterBattleArmor")
_PLATOON = _Trade("Small Arms", "Anti-Mek", ("SOLDIER", "8"), "onlyCommandersMatterInfantry")
_AIRCRAFT = (
    _Trade("Gunnery/Aerospace", "Piloting/Aerospace"),
    _Trade("Gunnery/Aircraft", "Piloting/Aircraft", ("CONVENTIONAL_AIRCRAFT_PILOT", "10")),
    _Trade(
        "Gunnery/Spacecraft",
        "Piloting/Spacecraft",
        ("VESSEL_PILOT", "VESSEL_GUNNER", "VESSEL_CREW", "VESSEL_NAVIGATOR", "11", "12", "13", "14"),
    ),
)
_BY_MOVEMENT = {
    "vtol": _vehicle("Piloting/VTOL"),
    **dict.fromkeys(("naval", "hydrofoil", "submarine"), _vehicle("Piloting/Naval")),
}
# An entity does not always show its kind, so its commander's role chooses among these. The first is usual.
_BY_KIND = {
    EntityKind.MECH: (_MECH, _PROTOMECH),
    EntityKind.PROTOMECH: (_PROTOMECH,),
    EntityKind.SQUAD: (_SQUAD, _PLATOON),
    EntityKind.PLATOON: (_PLATOON, _SQUAD),
    EntityKind.AIRCRAFT: _AIRCRAFT,
}


class Personnel:
    def __init__(self, save: Element) -> None:
        people = (*save.iterfind("personnel/person"), *save.iterfind("humanResources/personnel/person"))
        self._everyone = {person.get("id", ""): person for person in people}
        self._unplaced = {key: person for key, person in self._everyone.items() if _is_serving(person)}
        self._skill_types = {
            _skill_name(each, "name"): _skill_type(each) for each in save.iterfind("skillTypes/skillType")
        }
        self._kills = Counter(said(kill, "pilotId") for kill in save.iterfind("kills/kill"))
        self._options = {each.tag for each in save.iterfind("campaignOptions/*") if each.text == "true"}
        self.former = len(self._everyone) - len(self._unplaced)
        self.merged = 0  # Those who now count only as part of their commander's crew.
        self.other_abilities: set[str] = set()

    @property
    def unplaced(self) -> int:
        return len(self._unplaced)

    def crew_of(self, unit: Element, entity: Entity) -> ListedPilot | None:
        seated = {seat: [each.text or "" for each in unit.iterfind(seat)] for seat in _SEATS}
        keys = dict.fromkeys(key for seat in _SEATS for key in seated[seat])
        if not (crew := {key: self._unplaced.pop(key) for key in keys if key in self._unplaced}):
            return None
        self.merged += len(crew) - 1
        commander = max(crew.values(), key=lambda person: number(person, "rank"))
        trade = _trade(unit, entity, commander)

        def skill(name: str, seat: str, unskilled: int) -> int:
            """The average of those who do that job. A truck has no gunner, so then anyone's skill counts."""
            deciding = [commander] if trade.commander_option in self._options else []
            for people in (deciding, [crew[key] for key in seated[seat] if key in crew], [*crew.values()]):
                values = [self._skill(person, name, unskilled) for person in people]
                if trade.piloting == name == "Anti-Mek":  # Those without it hold the others back.
                    values = [unskilled if value is None else value for value in values]
                if known := [value for value in values if value is not None]:
                    return _average(known)
            return unskilled

        gunnery = skill(trade.gunnery, "gunnerId", _UNSKILLED_GUNNERY)
        return self._pilot(commander, gunnery, skill(trade.piloting, "driverId", _UNSKILLED_PILOTING))

    def spare_pilots(self) -> list[ListedPilot]:
        """Ask for these last. Anyone else without a unit is only a part of a crew."""
        keys = [key for key, person in self._unplaced.items() if said(person, "primaryRole") in _MECH.roles]
        return [self._spare_pilot(self._unplaced.pop(key)) for key in keys]

    def _spare_pilot(self, person: Element) -> ListedPilot:
        gunnery = self._skill(person, _MECH.gunnery, _UNSKILLED_GUNNERY)
        piloting = self._skill(person, _MECH.piloting, _UNSKILLED_PILOTING)
        return self._pilot(
            person,
            _UNSKILLED_GUNNERY if gunnery is None else gunnery,
            _UNSKILLED_PILOTING if piloting is None else piloting,
        )

    def _pilot(self, person: Element, gunnery: int, piloting: int) -> ListedPilot:
        abilities = read_abilities(printable(said(person, "advantages")))
        self.other_abilities.update(each for each in abilities if not is_megameks(each))
        names = (said(person, part) for part in ("givenName", "surname", "bloodname"))
        crew = Crew(
            name=as_name(" ".join(names)) or as_name(said(person, "name")),
            gunnery=gunnery,
            piloting=piloting,
            hits=_wounds(person),
            callsign=as_name(said(person, "callsign")),
            abilities=tuple(filter(is_megameks, abilities)),
        )
        return ListedPilot(crew, kills=self._kills[person.get("id", "")])

    def _skill(self, person: Element, name: str, usual_target: int) -> int | None:
        """A save has levels. The number to roll is the campaign's own target, less those and any bonus."""
        skill = next((each for each in person.iterfind("skill") if _skill_name(each, "type") == name), None)
        if skill is None:
            return None
        kind = self._skill_types.get(name, _SkillType())
        talent = sum(_attribute_modifier(person, each) for each in kind.attributes)
        target = usual_target if kind.target is None else kind.target
        return max(target - number(skill, "level") - number(skill, "bonus") - talent, 0)


def _is_serving(person: Element) -> bool:
    is_prisoner = said(person, "prisonerStatus").startswith(("PRISONER", "1"))
    return said(person, "status") in _IN_SERVICE and not is_prisoner


def _trade(unit: Element, entity: Entity, commander: Element) -> _Trade:
    movement = next(word(each, "type") for each in unit.iterfind("entity"))
    vehicle = _BY_MOVEMENT.get(movement, _vehicle("Piloting/Ground Vehicle"))
    trades = _BY_KIND.get(entity.kind, (vehicle, _PLATOON, _SQUAD))
    return next((trade for trade in trades if said(commander, "primaryRole") in trade.roles), trades[0])


def _skill_name(element: Element, tag: str) -> str:
    name = said(element, tag).replace("Protomech", "ProtoMek").replace("Mech", "Mek")
    return _RENAMED_SKILLS.get(name, name)


def _attribute_modifier(person: Element, attribute: str) -> int:
    score = max(number(person, f"atowAttributes/{attribute}", _AVERAGE_ATTRIBUTE), 0)
    return _ATTRIBUTE_MODIFIERS[score] if score < len(_ATTRIBUTE_MODIFIERS) else min(score // 3, 5)


def _wounds(person: Element) -> int:
    """Under the advanced medical rules, hits become injuries. Permanent ones would not heal as wounds do."""
    injuries = (each for each in person.iterfind("injuries/injury") if said(each, "permanent") != "true")
    return min(max(sum(number(each, "hits") for each in (person, *injuries)), 0), DEAD - 1)


def _average(values: Sequence[int]) -> int:
    """A half is rounded up."""
    return (2 * sum(values) + len(values)) // (2 * len(values))
