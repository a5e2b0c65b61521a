"""Accepting a rolled opposition (V4), and lending the opposition to a player (W9)."""

from typing import Annotated

from annotated_types import Len

from campaign.armies.services import pilots
from campaign.battles.selectors.opposition import faction_bar
from campaign.battles.services.battles import clear_pick, require_planned
from campaign.core.boundary import Act
from campaign.core.commands import GM, command
from campaign.models import Combatant, Design, Membership
from campaign.rules.battles.opposition import MOST_ROLLED_UNITS
from campaign.rules.economy.pilots import Skills
from campaign.rules.refusal import Refusal


@command(GM)
def accept(
    act: Act,
    *,
    combatant: Combatant,
    designs: Annotated[list[Design], Len(1, MOST_ROLLED_UNITS)],
    skills: Skills,
) -> None:
    """It replaces whatever the army had picked or rolled. This is preparation, so it is not logged."""
    _require_opposition(combatant, "rolled")
    require_planned(combatant.battle)
    is_barred = faction_bar(combatant)
    for design in designs:
        if design.built_for_id:
            raise Refusal(
                f"{design} is an army’s custom design. A random force can use only designs from the library."
            )
        if is_barred(design.faction_name):
            raise Refusal(
                f"{design} is a {design.faction} vehicle, and cannot be used against its own faction."
            )
    clear_pick(combatant)
    names = pilots.unused_names(combatant.army)
    for design in designs:
        combatant.rolled_units.create(
            campaign=act.campaign,
            design=design,
            pilot_name=next(names) if design.unit_kind.needs_pilot else "",
            gunnery=skills.gunnery,
            piloting=skills.piloting,
        )
    combatant.has_picked = True
    combatant.save(update_fields=["has_picked"])


@command(GM)
def lend(act: Act, *, combatant: Combatant, borrower: Membership | None) -> None:
    """With no borrower, the GM takes it back."""
    army, battle = combatant.army, combatant.battle
    _require_opposition(combatant, "lent")
    if not battle.is_open:
        raise Refusal(f"{battle} has ended, so its opposition can no longer be lent to a player.")
    if borrower == combatant.lent_to:
        return
    combatant.lent_to = borrower
    combatant.save(update_fields=["lent_to"])
    act.log(f"{borrower or 'The GM'} will play {army} in {battle}.", army=army)


def _require_opposition(combatant: Combatant, verb: str) -> None:
    if not combatant.army.is_opposition:
        raise Refusal(f"Only the opposition can be {verb}, and {combatant.army} is not an opposition army.")
