"""W6: what is written about a pilot by hand."""

from typing import Annotated, Any

from annotated_types import MaxLen
from pydantic import StringConstraints

from campaign.core import field_edits
from campaign.core.boundary import Act
from campaign.core.commands import GM, command, player_of
from campaign.core.parameters import columns_of
from campaign.designs.mul.abilities import ABILITY_PATTERN, LONGEST_ABILITY, MOST_ABILITIES
from campaign.models import Pilot
from campaign.rules.inputs import Distinct
from campaign.rules.words import listed

FOR_THE_PLAYER = ("callsign", "notes")
FOR_THE_GM = ("experience", "earlier_games", "earlier_kills")

Ability = Annotated[str, StringConstraints(max_length=LONGEST_ABILITY, pattern=ABILITY_PATTERN)]


@command(player_of("pilot.army"), fields=columns_of(Pilot, *FOR_THE_PLAYER, *FOR_THE_GM))
def edit(act: Act, /, *, pilot: Pilot, **values: Any) -> None:
    if values.keys() & FOR_THE_GM:
        act.require_gm()
    notes = values.pop("notes", pilot.notes).replace("\r\n", "\n")
    changes = [field_edits.apply(pilot, values)]
    if field_edits.apply(pilot, {"notes": notes}):
        changes.append("the notes")  # They are too long to quote in the log.
    if any(changes):
        act.log(f"{pilot} of {pilot.army} changed: {'; '.join(filter(None, changes))}.", army=pilot.army)
        act.mention([pilot])


@command(GM)
def set_abilities(
    act: Act, *, pilot: Pilot, abilities: Annotated[Distinct[Ability], MaxLen(MOST_ABILITIES)]
) -> None:
    if sorted(abilities) == sorted(pilot.abilities):
        return
    pilot.abilities = sorted(abilities)
    pilot.save(update_fields=["abilities"])
    titles = listed(pilot.ability_titles) or "no special abilities"
    act.log(f"{pilot} of {pilot.army} now has {titles}.", army=pilot.army)
    act.mention([pilot])
