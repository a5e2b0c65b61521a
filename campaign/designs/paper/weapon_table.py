"""A record sheet's weapons table: a line for each weapon, and one under it for each other way to fire it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from campaign.designs.catalogue.attacks import NO_RANGES, Attack, Ranges
from campaign.designs.catalogue.equipment import STANDARD_MUNITION, Equipment
from campaign.designs.catalogue.traits import Trait
from campaign.designs.paper.cluster_hits import cluster_rows
from campaign.designs.paper.pips import PipRows
from campaign.designs.paper.weapon_notes import notes_on
from campaign.designs.weapon_figures import CAPACITOR_DAMAGE, WeaponFigures

# A targeting computer is no help with these munitions, or with weapons of these families.
_NOT_AIMED = frozenset({"cluster", "flak", "taser"})
# A munition that is in neither of these has rules of its own, and its damage is printed as "special".
_OWN_DAMAGE = {"cluster": "1/Pellet", "inferno": "2 heat/Msl"}
_USUAL_DAMAGE = frozenset(
    {STANDARD_MUNITION, "artemis-iv", "artemis-v", "narc", "semi-guided", "extended-range", "high-explosive"}
    | {"armor-piercing", "caseless", "precision"}
)
_PULSE_MODIFIER = -2


@dataclass(frozen=True)
class PlacedWeapon:
    figures: WeaponFigures
    place: str  # As the table prints it: “RT (R)”.
    modifier: int = 0  # What the unit adds to this weapon's target number, as for a damaged arm.
    has_targeting_computer: bool = False


@dataclass(frozen=True)
class Shot:
    """One way to fire a weapon. For an item that we do not know, it has only the name."""

    name: str
    heat: int | None = None
    damage: str = ""
    ranges: Ranges = NO_RANGES
    to_hit: str = ""


@dataclass(frozen=True)
class WeaponLine:
    shot: Shot
    place: str
    fault: str = ""  # Why it cannot be used.
    other_shots: tuple[Shot, ...] = ()
    count: int = 1


@dataclass(frozen=True)
class WeaponTable:
    lines: Sequence[WeaponLine] = ()
    notes: Sequence[str] = ()
    cluster_hits: dict[int, tuple[int, ...]] = field(default_factory=dict)

    @property
    def row_count(self) -> int:
        return sum(1 + len(line.other_shots) for line in self.lines)


def weapon_table(
    weapons: Sequence[PlacedWeapon], *, unknown: Iterable[WeaponLine] = (), notes: Iterable[str] = ()
) -> WeaponTable:
    """The longest reach comes first, and weapons that are alike in every way share a line."""
    weapons = sorted(weapons, key=lambda weapon: _order(weapon.figures))
    figures = [weapon.figures for weapon in weapons]
    is_mixed = len({weapon.item.clan for weapon in figures if weapon.item.is_fired}) > 1
    alike = Counter([*(_line(weapon, names_its_side=is_mixed) for weapon in weapons), *unknown])
    own_notes = (note for weapon in figures if weapon.works for note in notes_on(weapon))
    return WeaponTable(
        _without_repeats([replace(line, count=count) for line, count in alike.items()]),
        list(dict.fromkeys([*notes, *own_notes])),
        cluster_rows(figures),
    )


def loaded_rounds(weapons: Sequence[WeaponFigures], codes: Mapping[str, str]) -> list[tuple[str, PipRows]]:
    """A pip for each one-shot weapon that works."""
    ready = (weapon for weapon in weapons if weapon.works and Trait.ONE_SHOT in weapon.item.traits)
    alike = Counter((codes[weapon.slot.section], weapon.item.name) for weapon in ready)
    return [(place, PipRows(name, count, count, count)) for (place, name), count in alike.items()]


def aiming_notes(modifiers: Mapping[str, int | None], *, is_blind: bool) -> Iterator[str]:
    """`modifiers` has what the unit adds to its weapons' target numbers, by the part that adds it."""
    if is_blind:
        yield "Its sensors are out, so it cannot fire."
    if reasons := [f"{signed(modifier)} for its {why}" for why, modifier in modifiers.items() if modifier]:
        yield f"A ranged weapon’s “To hit” includes {'; '.join(reasons)}."


def signed(modifier: int) -> str:
    return f"{modifier:+}".replace("-", "\N{MINUS SIGN}") if modifier else "0"


def _order(weapon: WeaponFigures) -> tuple[bool, int, str, bool]:
    is_in_maps = Trait.RANGE_IN_MAPS in weapon.item.traits
    return not is_in_maps, -weapon.attack.ranges.longest, weapon.item.name, weapon.rear


def _without_repeats(lines: list[WeaponLine]) -> list[WeaponLine]:
    """Of a run of lines with the same other ways to fire, only the last lists them."""
    return [
        replace(line, other_shots=()) if below and below.other_shots == line.other_shots else line
        for line, below in zip_longest(lines, lines[1:])
    ]


def _line(weapon: PlacedWeapon, *, names_its_side: bool) -> WeaponLine:
    figures = weapon.figures
    item, attachment = figures.item, figures.attachment
    name = f"Clan {item.name}" if names_its_side and item.clan else item.name
    # A capacitor or a pulse module adds its heat only when it is used, which has a line of its own.
    is_optional = _has(figures, Trait.CAPACITOR) or _has(figures, Trait.PULSE_MODULE)
    usual = Shot(
        f"{name} + {attachment.name}" if attachment else name,
        item.heat if is_optional else figures.heat,
        figures.attack.damage,
        figures.attack.ranges,
        _to_hit(weapon, figures.attack),
    )
    if not figures.works:
        return WeaponLine(usual, weapon.place, "out")
    fault = "no ammo" if figures.shots_left == 0 else ""
    return WeaponLine(usual, weapon.place, fault, tuple(_other_shots(weapon, usual)))


def _other_shots(weapon: PlacedWeapon, usual: Shot) -> Iterator[Shot]:
    figures = weapon.figures
    if _has(figures, Trait.CAPACITOR):
        damage = "/".join(str(int(points) + CAPACITOR_DAMAGE) for points in usual.damage.split("/"))
        yield replace(usual, name="charged", heat=figures.heat, damage=damage)
    if _has(figures, Trait.PULSE_MODULE):
        to_hit = _to_hit(weapon, figures.attack, extra=_PULSE_MODIFIER)
        yield replace(usual, name="pulsed", heat=figures.heat, to_hit=to_hit)
    loaded = (_with_munition(weapon, usual, munition) for munition in figures.munitions)
    yield from dict.fromkeys(shot for shot in loaded if replace(shot, name=usual.name) != usual)


def _with_munition(weapon: PlacedWeapon, usual: Shot, ammunition: Equipment) -> Shot:
    munition, attack = ammunition.munition, weapon.figures.attack_with(ammunition)
    is_guided = munition == "artemis-v" and _has(weapon.figures, Trait.ARTEMIS_V)
    extra = (munition == "armor-piercing") - is_guided
    damage = attack.damage if munition in _USUAL_DAMAGE else _OWN_DAMAGE.get(munition, "special")
    to_hit = _to_hit(weapon, attack, munition, extra)
    return Shot(f"with {ammunition.name}", usual.heat, damage, attack.ranges, to_hit)


def _to_hit(weapon: PlacedWeapon, attack: Attack, munition: str = "", extra: int = 0) -> str:
    """The whole modifier, or one for each range. Empty if there is none."""
    item = weapon.figures.item
    can_be_aimed = Trait.DIRECT_FIRE in item.traits and _NOT_AIMED.isdisjoint((munition, item.ammo_family))
    extra -= (weapon.has_targeting_computer and can_be_aimed) + _has(weapon.figures, Trait.APOLLO)
    if attack.ranges.longest:  # The rest are swung, or fire by themselves.
        extra += weapon.modifier
    modifiers = [int(own or 0) + extra for own in attack.to_hit.split("/")]
    return "/".join(map(signed, modifiers)) if any(modifiers) else ""


def _has(weapon: WeaponFigures, trait: Trait) -> bool:
    return weapon.attachment is not None and trait in weapon.attachment.traits
