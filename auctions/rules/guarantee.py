"""F10: when the Fixers take a lot back."""

from collections import Counter
from dataclasses import dataclass

from campaign.designs.machine import Machine
from campaign.designs.sheet import Part

DAYS = 30
WEEKS = DAYS // 7  # Four advances are 28 days, and five are 35.


@dataclass(frozen=True)
class Guarantee:
    week: int
    sold_week: int
    battle: str | None  # The one that the auction was held for.
    battle_is_over: bool
    voided_by: str | None  # Such as “Rommel was fielded”.
    held_up_by: str | None  # Such as “Rommel is picked for a battle”.

    @property
    def last_week(self) -> int:
        return self.sold_week + WEEKS

    @property
    def why_lapsed(self) -> str | None:
        """For good. Like `why_not_yet`, it completes “It cannot be returned: …”."""
        if self.voided_by:
            return f"{self.voided_by}, which ended the guarantee"
        return f"the guarantee ran out after week {self.last_week}" if self.week > self.last_week else None

    @property
    def why_not_yet(self) -> str | None:
        """The wait keeps points from being spent twice on one battle."""
        if self.battle and not self.battle_is_over:
            return f"you must wait until {self.battle} is over"
        if not self.battle and self.week == self.sold_week:
            return f"you must wait until week {self.sold_week + 1}"
        return self.held_up_by

    @property
    def obstacle(self) -> str | None:
        return self.why_lapsed or self.why_not_yet


def armament(machine: Machine) -> Counter[Part]:
    """What the owner has fitted. The stores keep whole tons, so half-ton bins count in pairs."""
    halves = Counter[Part]()
    for component in machine.sheet.components:
        if component.is_armament and not machine.is_absent(component):
            halves[component.part] += 1 if component.half_ton else 2
    return +Counter({part: count // 2 for part, count in halves.items()})
