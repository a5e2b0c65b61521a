"""Bringing in a running campaign: armies, treasuries, units and pilots. Nothing is charged."""

from campaign.armies.services import armies, units
from campaign.core import ledger
from campaign.core.boundary import Act
from campaign.core.commands import GM, command
from campaign.models import Army, Design, Unit
from campaign.rules.inputs import Parsed, Seal
from campaign.rules.words import counted
from campaign.spreadsheets.reader import ParsedRows
from campaign.transfer.selectors import roster_preview
from campaign.transfer.selectors.roster_armies import Treasury
from campaign.transfer.selectors.roster_preview import Arrival

SOURCE = "the GM’s spreadsheet"


@command(GM)
def bring_in(act: Act, *, rows: Parsed[ParsedRows], agreed: Seal) -> None:
    preview = roster_preview.compare(act.campaign, rows).require_agreed(rows, agreed)
    changes = [*preview.added, *preview.changed]
    saved = {
        item.army.name: _set_treasury(act, item)
        for each in changes
        if isinstance(item := each.item, Treasury)
    }
    arrivals = [(each, item) for each in changes if isinstance(item := each.item, Arrival)]
    designs = Design.objects.in_bulk(item.unit.design_id for _, item in arrivals if item.unit)
    for change, item in arrivals:
        army = saved.get(item.army.name, item.army)
        unit = _arrive(act, army, item, designs)
        act.log(f"From {SOURCE}: {unit or change.label}. {change.detail}.", army=army, unit=unit)
        act.mention([item.pilot] if item.pilot else [])
    act.log(f"A spreadsheet was brought in, with {counted(len(changes), 'change')}.")


def _set_treasury(act: Act, treasury: Treasury) -> Army:
    army = treasury.army
    if army.pk is None:
        return armies.found(
            act,
            name=army.name,
            player=army.player,
            faction=army.faction,
            is_opposition=army.is_opposition,
            brings=treasury.amount,
        )
    ledger.post(
        act, army, treasury.amount - army.treasury, kind=ledger.Kind.CORRECTION, memo=f"Set from {SOURCE}"
    )
    act.log(f"From {SOURCE}: {army} has {act.campaign.money(army.treasury)}.", army=army)
    return army


def _arrive(act: Act, army: Army, arrival: Arrival, designs: dict[int, Design]) -> Unit | None:
    unit, pilot = arrival.unit, arrival.pilot
    if unit and unit.site and not unit.pk:
        design = designs[unit.design_id]
        unit = units.commission(
            act,
            army,
            design,
            site=unit.site,
            origin=Unit.Origin.GRANTED,
            paid=design.cost or 0,
            name=unit.name,
        )
    if unit and arrival.unit and arrival.unit.lance:
        unit.lance = arrival.unit.lance
        unit.save(update_fields=["lance"])
    if pilot:
        pilot.army = army
        pilot.save()
        if pilot.is_dead:
            Unit.objects.filter(pilot=pilot).update(pilot=None)
        elif unit:
            unit.pilot = pilot
            unit.save(update_fields=["pilot"])
    return unit
