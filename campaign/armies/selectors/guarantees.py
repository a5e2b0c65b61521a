"""F10: warnings for an action that would end the Fixers' guarantee on a unit."""

from collections.abc import Iterable

from campaign.models import Campaign, Unit
from campaign.rules.words import listed


def unused_from_the_fixers(campaign: Campaign, units: Iterable[Unit]) -> list[Unit]:
    """Their guarantee may have run out already. Only the auctions app knows."""
    if not campaign.has_guarantee:
        return []
    return [unit for unit in units if unit.origin == Unit.Origin.FIXERS and not unit.first_use]


def guarantee_warnings(campaign: Campaign, units: Iterable[Unit]) -> tuple[str, ...]:
    if not (unused := unused_from_the_fixers(campaign, units)):
        return ()
    return (
        f"This ends any Fixer guarantee on {listed(unused)}, and on the other units of the same "
        "auction lot (F10).",
    )
