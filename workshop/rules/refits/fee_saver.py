"""The fee saver: the one or two changes that make a factory order of what would be class A or B."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from campaign.designs.errors import EditRefused
from campaign.designs.mech.anatomy import ARM_ACTUATORS
from campaign.designs.mech.design import MechDesign
from campaign.designs.mech.editing.layout import SlotLayout
from campaign.designs.plain.design import PlainDesign
from campaign.designs.sheet import Role
from workshop.rules.refits.changes import RefitChange, RefitClass
from workshop.rules.refits.pieces import Piece
from workshop.rules.refits.plan import Design, Refit, plan_refit

_MOST_LEFT_OUT = 2


@dataclass(frozen=True)
class FeeSaver:
    """Leaving them out saves the whole fee, the wait and the kinks, and the parts that only they need."""

    leave_out: tuple[RefitChange, ...]
    refit_class: RefitClass
    refit: Refit | None  # The refit without them. None if its design would not be legal as it stands.


def fee_saver(refit: Refit) -> FeeSaver | None:
    costly = tuple(change for change in refit.changes if change.refit_class.needs_factory)
    rest = [change for change in refit.changes if not change.refit_class.needs_factory]
    if not rest or not 1 <= len(costly) <= _MOST_LEFT_OUT:
        return None
    if design := _with_only(refit, [*rest, *refit.reloads]):
        smaller = plan_refit(refit.old, design, refit.condition_before, refit.appraisals)
        if smaller.refit_class and not smaller.refit_class.needs_factory and not smaller.problems:
            return FeeSaver(costly, smaller.refit_class, smaller)
    return FeeSaver(costly, rest[0].refit_class, None)


def _with_only(refit: Refit, changes: Sequence[RefitChange]) -> Design | None:
    """The old design with just these changes made, under the new one's name."""
    before = [piece for change in changes for piece in change.before]
    after = [piece for change in changes for piece in change.after]
    match refit.old, refit.new:
        case PlainDesign() as old_plain, PlainDesign() as new_plain:
            return _plain_with(old_plain, new_plain, before, after)
        case MechDesign() as old, MechDesign() as new:
            with suppress(EditRefused):
                return _mech_with(old, new, before, after)
    return None


def _mech_with(old: MechDesign, new: MechDesign, before: list[Piece], after: list[Piece]) -> MechDesign:
    def sinks(pieces: list[Piece]) -> int:
        return sum(piece.role is Role.HEAT_SINK for piece in pieces)

    layout = SlotLayout(old, without=(slot for piece in before for slot in piece.slots))
    layout.design = replace(
        old,
        chassis=new.chassis,
        clan_name=new.clan_name,
        model=new.model,
        year=new.year,
        heat_sinks=old.heat_sinks + sinks(after) - sinks(before),
        extras=tuple(extra for extra in old.extras if extra in new.extras),
    )
    for piece in after:
        item = piece.fitting.item
        for code, count in Counter(slot.section for slot in piece.slots).items():
            at = [*map(str, ARM_ACTUATORS)].index(item) if item in ARM_ACTUATORS else None
            layout.put(code, [piece.fitting] * count, name=piece.name, at=at)
    return layout.finish()


def _plain_with(old: PlainDesign, new: PlainDesign, before: list[Piece], after: list[Piece]) -> PlainDesign:
    gone, coming = {piece.slots[0] for piece in before}, {piece.slots[0] for piece in after}
    design = replace(old, name=new.name, components=tuple(c for c in old.components if c.slot not in gone))
    for component in new.components:
        if component.slot in coming:
            design = design.with_component(replace(component, number=design.next_number))
    return design
