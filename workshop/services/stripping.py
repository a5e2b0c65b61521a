from campaign.armies.services import parts_paid, units
from campaign.core.boundary import Act
from campaign.core.commands import command, player_of
from campaign.designs.sheet import Slot
from campaign.models import Unit
from campaign.rules.inputs import Parsed
from campaign.rules.refusal import Refusal
from workshop.rules import stripping
from workshop.selectors.quotes import describe_parts
from workshop.selectors.repair_sites import why_no_stripping
from workshop.services import contract_repairs


@command(player_of("unit.army"))
def strip(act: Act, *, unit: Unit, slots: list[Parsed[Slot]]) -> None:
    """R5: move intact parts from a unit into its army's stores where it stands."""
    if (bar := why_no_stripping(unit)) or unit.site is None:
        raise Refusal(f"{unit} cannot be stripped: {bar.reason if bar else 'it is at no site'}.")
    before = unit.machine
    condition, parts = stripping.strip(before, slots)
    parts_paid.move_to_stores(act, unit, unit.site, parts)
    units.set_condition(unit, condition)
    contract_repairs.note_stripped(unit, before=before)
    units.note_use(unit, "stripped")
    what = describe_parts(parts)
    act.log(f"{unit.army} stripped {what} from {unit} into the stores at {unit.site}.", unit=unit)
