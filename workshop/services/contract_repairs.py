"""W4: an employer's share of repairs. Each point of a battle's damage is paid for once at most."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from campaign.core.boundary import Act
from campaign.designs.machine import Machine
from campaign.market.services import expenses
from campaign.models import Engagement, Fielding, LedgerEntry, Unit
from campaign.rules.money import percent_paid_out
from workshop.rules.repairs.faults import faults_of
from workshop.selectors import contract_damage


def claim(
    act: Act,
    before: Mapping[Unit, Machine],
    *,
    paid: Mapping[Unit, Mapping[str, int]],
    payment: LedgerEntry | None,
) -> None:
    """After a repair. `paid` is what the parts for each task cost, whether bought now or for the stores.

    It lowers each unit's `fitted`, which the caller saves.
    """
    mended = {unit: faults_of(machine) - faults_of(unit.machine) for unit, machine in before.items()}
    claimed = []
    for (unit, engagement), faults in _settle(mended).items():
        if engagement.army_id == unit.army_id:
            cost = sum(paid[unit].get(key, 0) * size // mended[unit][key] for key, size in faults.items())
            label, percent = f"Repairs to {unit}", engagement.contract.repair_percent
            claimed.append(
                expenses.share_of(act, engagement, label, cost=cost, percent=percent, payment=payment)
            )
            # W5: or selling the unit would bring in the employer's money a second time.
            unit.fitted -= percent_paid_out(cost, percent)
    expenses.note(*claimed)


def note_stripped(unit: Unit, *, before: Machine) -> None:
    """A part that can be stripped is sound, whatever a report once said of it."""
    _settle({unit: faults_of(unit.machine) - faults_of(before)})


def _settle(faults: Mapping[Unit, Counter[str]]) -> dict[tuple[Unit, Engagement], Counter[str]]:
    """Strike them off each unit's battles, oldest first. Returns those that each contract answers for."""
    units, left = {unit.pk: unit for unit in faults}, dict(faults)
    settled, changed = defaultdict[tuple[Unit, Engagement], Counter[str]](Counter), []
    for fielding in contract_damage.battles_of(list(faults)):
        unit = units[fielding.unit_id]
        if its_own := left[unit] & contract_damage.outstanding(fielding, unit):
            fielding.settled_faults = Counter(fielding.settled_faults) + its_own
            changed.append(fielding)
            settled[unit, fielding.combatant.contract_game.engagement] += its_own
            left[unit] = left[unit] - its_own
    Fielding.objects.bulk_update(changed, ["settled_faults"])
    return settled
