"""The prices of what troops carry."""

from collections.abc import Iterable, Iterator

from campaign.designs.catalogue.equipment import Appraisals, Equipment, UnknownKind
from campaign.designs.catalogue.unknowns import appraised, repriced, unlisted_item
from campaign.designs.costing import CostLine, counted_charges


def priced(item: Equipment | None, spelling: str, appraisals: Appraisals) -> Equipment:
    """At the GM's price if there is one. What we do not know, or have no price for, waits for that."""
    if item is None:
        return unlisted_item(spelling, appraisals)
    return appraised(item, UnknownKind.ITEM, appraisals) if item.price is None else repriced(item, appraisals)


def item_lines(items: Iterable[Equipment]) -> Iterator[CostLine]:
    """Copies share a line, and what is free has none."""
    return (charge.line for charge in counted_charges(items) if charge.item.price != 0)
