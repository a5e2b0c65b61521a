"""W9: grouping a roster into named lances."""

from campaign.armies.selectors import lances
from campaign.core.boundary import Act
from campaign.core.commands import command, player_of
from campaign.models import Army, Unit
from campaign.rules.inputs import Distinct, Name, OptionalName
from campaign.rules.refusal import Refusal
from campaign.rules.words import listed


@command(player_of("army"))
def arrange(act: Act, *, army: Army, name: Name, units: Distinct[Unit], replaces: OptionalName = "") -> None:
    """Form a lance, or change the one called `replaces`. With no units, that one is disbanded."""
    if stranger := next((unit for unit in units if unit.army_id != army.pk), None):
        raise Refusal(f"{stranger} does not belong to {army}.")
    if (namesake := lances.named(army, name)) and namesake != replaces:
        raise Refusal(f"{army} already has a lance called {namesake}. Choose another name.", field="name")
    former = army.units.filter(lance=replaces).exclude(lance="")
    if not units and not former.exists():
        raise Refusal("Tick at least one unit for the lance.", field="units")
    former.update(lance="")
    army.units.filter(pk__in=[unit.pk for unit in units]).update(lance=name)
    if units:
        act.log(f"{army} formed {name} from {listed(units)}.", army=army)
    else:
        act.log(f"{army} disbanded {replaces}.", army=army)
