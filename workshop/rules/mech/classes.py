"""C1: every change between two 'Mechs, with its class."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from campaign.designs.catalogue import systems
from campaign.designs.mech import placement
from campaign.designs.mech.design import MechDesign
from campaign.designs.sheet import Role
from workshop.rules.mech.pieces import is_built_in, may_be_pod
from workshop.rules.refits.armor import armor_change
from workshop.rules.refits.bins import split_off_changes
from workshop.rules.refits.changes import RefitChange, RefitClass, Wording, change
from workshop.rules.refits.equipment import pod_changes
from workshop.rules.refits.matching import PieceMatching
from workshop.rules.refits.pieces import Piece
from workshop.rules.refits.readings import lowest_reading

_COCKPIT_ROLES = (Role.COCKPIT, Role.SENSORS, Role.LIFE_SUPPORT)


def mech_changes(
    old: MechDesign, new: MechDesign, matching: PieceMatching, words: Wording
) -> Iterator[RefitChange]:
    staying, rest = split_off_changes(matching)
    frame_changes = [*_system_changes(old, new, rest), *_armor_change(old, new, words)]
    yield from frame_changes
    if old.is_omni and new.is_omni:
        old_pieces = {*matching.removed, *(before for before, _ in matching.kept)}

        def is_pod(piece: Piece) -> bool:
            # Files often forget a mark, and Solaris Skunk Werks writes none.
            unmarkable = piece.in_engine or is_built_in(piece)
            is_unknown = not (old if piece in old_pieces else new).marks_pods
            return may_be_pod(piece) and (not frame_changes or piece.fitting.pod or unmarkable or is_unknown)

        yield from pod_changes(rest.take(is_pod), words)
    yield from lowest_reading(replace(rest, kept=[*rest.kept, *staying]), words, slotless=False)


def _system_changes(old: MechDesign, new: MechDesign, rest: PieceMatching) -> Iterator[RefitChange]:
    def system(
        refit_class: RefitClass, noun: str, was: str, now: str, taken: PieceMatching, why: str = "type"
    ) -> RefitChange:
        before = [*taken.removed, *(piece for piece, _ in taken.kept)]
        after = [*taken.added, *(piece for _, piece in taken.kept)]
        text = f"Change the {noun} from {was} to {now}"
        return change(refit_class, text, f"another {why} of {noun}", before, after)

    if (old.is_omni, old.clan_chassis) != (new.is_omni, new.clan_chassis):
        text = f"Rebuild the chassis as {'a Clan' if new.clan_chassis else 'an Inner Sphere'} "
        text += "OmniMech" if new.is_omni else "BattleMech"
        yield RefitChange(RefitClass.F, text, "another type of structure", new.section_codes)
    if old.heat_sink_type != new.heat_sink_type:
        sinks = rest.take(lambda piece: piece.role is Role.HEAT_SINK)
        yield system(RefitClass.D, "heat sinks", old.heat_sink_label, new.heat_sink_label, sinks)
    for noun, table, refit_class, wanted in _TYPED_SYSTEMS:
        if (was := getattr(old, noun)) != (now := getattr(new, noun)):
            names = systems.type_name(table, was), systems.type_name(table, now)
            yield system(refit_class, noun, *names, rest.take(wanted))
    if (old.engine, old.engine_rating) != (new.engine, new.engine_rating):
        refit_class, why = (RefitClass.D, "rating") if old.engine == new.engine else (RefitClass.F, "type")
        yield system(refit_class, "engine", old.engine_label, new.engine_label, _take_engine(rest), why)


def _take_engine(rest: PieceMatching) -> PieceMatching:
    """The engine, and what only follows it: the gyro's and MASC's size, and the heat sinks it holds."""
    resized = {p.fitting.item for p in rest.removed} & {p.fitting.item for p in rest.added}
    followers = {
        *(piece for pair in rest.kept if any(piece.in_engine for piece in pair) for piece in pair),
        *(
            p
            for p in (*rest.removed, *rest.added)
            if placement.is_masc(key := p.fitting.item) and key in resized
        ),
    }
    return rest.take(lambda piece: piece.role in (Role.ENGINE, Role.GYRO) or piece in followers)


_TYPED_SYSTEMS: tuple[
    tuple[str, Mapping[str, systems.SystemType], RefitClass, Callable[[Piece], bool]], ...
] = (
    ("structure", systems.STRUCTURES, RefitClass.F, lambda piece: piece.key.startswith("structure:")),
    ("myomer", systems.MYOMERS, RefitClass.E, lambda piece: piece.key.startswith("myomer:")),
    ("gyro", systems.GYROS, RefitClass.F, lambda piece: piece.role is Role.GYRO),
    ("cockpit", systems.COCKPITS, RefitClass.F, lambda piece: piece.role in _COCKPIT_ROLES),
)


def _armor_change(old: MechDesign, new: MechDesign, words: Wording) -> Iterator[RefitChange]:
    codes = tuple(
        was.code
        for was, now in zip(old.sections, new.sections, strict=True)
        if (was.armor, was.rear_armor) != (now.armor, now.rear_armor)
    )
    return armor_change(old, new, words, changed=codes, every=new.section_codes)
