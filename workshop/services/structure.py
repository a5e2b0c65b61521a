"""R4: a factory mends internal structure, unasked and free."""

from collections.abc import Iterable

from campaign.armies.services.units import set_condition
from campaign.core.boundary import Act
from campaign.models import Unit
from campaign.rules.words import counted
from workshop.rules.repairs.mending import with_structure_mended
from workshop.rules.repairs.tasks import structure_lost
from workshop.selectors import repairs


def mend_at_factories(act: Act) -> None:
    mend(act, repairs.in_need_at_factories(act.campaign))


def mend(act: Act, units: Iterable[Unit]) -> None:
    for unit in units:
        if repairs.gets_structure_mended(unit) and (lost := structure_lost(unit.machine)):
            set_condition(unit, with_structure_mended(unit.condition))
            act.log(
                f"{unit} had {counted(lost, 'point')} of structure repaired for free at {unit.site}.",
                unit=unit,
            )
