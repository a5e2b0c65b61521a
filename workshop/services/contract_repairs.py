"""W4: an employer's share of repairs. Each point of a battle's damage is paid for once at most."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from campaign.armies.services import parts_paid
from campaign.core.boundary import Act
from campaign.designs.machine import Machine
from campaign.market.services import expenses
from campaign.models import Engagement, LedgerEntry, Unit
from campaign.rules.money import percent_paid_out
from workshop.rules.repairs.faults import faults_of
from workshop.selectors import contract_damage


def claim(
    act: Act, unit: Unit, *, before: Machine, paid: Mapping[str, int], payment: LedgerEntry | None
) -> None:
    """After a repair. `paid` is what the parts for each task cost, whether bought now or for the stores."""
    mended = faults_of(before) - faults_of(unit.machine)
    for engagement, faults in _settle(unit, mended).items():
        if engagement.army_id == unit.army_id:
            cost = sum(paid.get(key, 0) * size // mended[key] for key, size in faults.items())
            percent = engagement.contract.repair_percent
            expenses.note(act, engagement, f"Repairs to {unit}", cost=cost, percent=percent, payment=payment)
            # W5: or selling the unit would bring in the employer's money a second time.
            parts_paid.note_fitted(unit, -percent_paid_out(cost, percent))


def note_stripped(unit: Unit, *, before: Machine) -> None:
    """A part that can be stripped is sound, whatever a report once said of it."""
    _settle(unit, faults_of(unit.machine) - faults_of(before))


def _settle(unit: Unit, faults: Counter[str]) -> dict[Engagement, Counter[str]]:
    """Strike them off the unit's battles, oldest first. Returns those that each contract answers for."""
    settled = defaultdict[Engagement, Counter[str]](Counter)
    for fielding in contract_damage.battles_of(unit):
        if its_own := faults & contract_damage.outstanding(fielding, unit):
            fielding.settled_faults = Counter(fielding.settled_faults) + its_own
            fielding.save(update_fields=["settled_faults"])
            settled[fielding.combatant.contract_game.engagement] += its_own
            faults = faults - its_own
    return settled
