"""Giving the real design to units that a plain design stood in for."""

from typing import Annotated

from annotated_types import MinLen

from campaign.armies.services import units
from campaign.core import registry
from campaign.core.boundary import Act
from campaign.core.commands import GM, command
from campaign.designs.condition import Condition
from campaign.gm.selectors import corrections
from campaign.gm.services.corrections import told
from campaign.models import Design, Unit
from campaign.rules.inputs import Reason
from campaign.rules.refusal import Refusal


@command(GM)
def replace_stand_ins(
    act: Act, *, design: Design, chosen: Annotated[list[Unit], MinLen(1)], reason: Reason
) -> None:
    """Each keeps its own name, its crew and its history. No damage can be carried to another sheet."""
    if design.unit_kind.is_typed_in or design.built_for_id:
        raise Refusal(f"{design} was not uploaded from a MegaMek file. Choose a design that was.")
    for unit in chosen:
        if not unit.design.unit_kind.is_typed_in:
            raise Refusal(
                f"{unit} cannot be replaced, because it does not have a plain design.", field="chosen"
            )
        if why_not := corrections.why_not_removable(unit):
            raise Refusal(why_not, field="chosen")
        change = f"{unit}, which was a {unit.design}, is now an undamaged {design}"
        units.rebuild(unit, design, Condition())
        if unit.pilot:
            unit.pilot.kind = design.crew_kind or unit.pilot.kind
            unit.pilot.save(update_fields=["kind"])
        registry.stand_in_replaced(act, unit)
        act.log(told(change, reason), unit=unit)
