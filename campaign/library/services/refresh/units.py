"""A unit follows its design, and so does every record that has to go on agreeing with the unit."""

from typing import Any

from campaign.armies.services.units import set_condition
from campaign.core.boundary import Act
from campaign.designs.condition import Condition
from campaign.designs.rereading import Rereading
from campaign.library.selectors.refresh import values_of
from campaign.market.selectors.trades import unit_seal
from campaign.models import Casualty, Design, Fielding, Trade, TradeItem, Unit


def carry_over(act: Act, unit: Unit, *, old: Design, new: Design, rereading: Rereading | None) -> None:
    unit.design = old
    before, old_seal, old_state = _sheet_of(unit), unit_seal(unit), unit.state
    unit.design = new
    set_condition(unit, rereading.carried(unit.condition) if rereading else unit.condition)
    if (seal := unit_seal(unit)) != old_seal:
        on_offer = TradeItem.objects.filter(unit=unit, trade__status__in=Trade.OPEN)
        on_offer.filter(unit_seal=old_seal).update(unit_seal=seal)
    if rereading:
        _in_battles(unit, rereading, old_spec=old.seal, new_spec=new.seal)
    if _sheet_of(unit) != before and not unit.fate:
        state = "" if unit.state == old_state else f" It now counts as {unit.state}."
        act.log(
            f"The record sheet of {unit} was brought up to date with the equipment list.{state}", unit=unit
        )


def _sheet_of(unit: Unit) -> dict[str, Any]:
    """A new Battle Value alone is not worth a line in the log for every unit."""
    return values_of(unit) | {"damaged_bv": None}


def _in_battles(unit: Unit, rereading: Rereading, *, old_spec: str, new_spec: str) -> None:
    """A sheet that is being marked, a report that may be reopened, and a place on a salvage list."""

    def carried(damage: dict[str, Any]) -> dict[str, Any]:
        return rereading.carried(Condition.from_data(damage)).to_data()

    for fielding in Fielding.objects.filter(unit=unit):
        if fielding.came_out and fielding.came_out["design"] != old_spec:
            continue  # It has been refitted since.
        fielding.marked = fielding.marked and carried(fielding.marked)
        for snapshot in filter(None, (fielding.went_in, fielding.came_out)):
            snapshot.update(design=new_spec, damage=carried(snapshot["damage"]))
        fielding.save(update_fields=["marked", "went_in", "came_out"])
        for casualty in Casualty.objects.filter(fielding=fielding):
            casualty.damage = carried(casualty.damage)
            casualty.save(update_fields=["damage"])
