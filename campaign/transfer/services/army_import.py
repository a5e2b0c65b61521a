"""Bringing in an army from a MUL or a MekHQ save. Nothing is charged."""

from collections.abc import Mapping

from campaign.armies.services import armies, pilots, units
from campaign.core.boundary import Act
from campaign.core.commands import GM, command
from campaign.designs.unit_kind import Blueprint
from campaign.library.services import library
from campaign.market.selectors import market
from campaign.models import Army, Design, Faction, Pilot, Site, Unit, User
from campaign.rules.inputs import Balance, Key, Name, Parsed, Seal
from campaign.rules.refusal import Refusal
from campaign.rules.words import counted
from campaign.spreadsheets.reader import ParsedRows
from campaign.transfer.army_files.contents import ArmyFile
from campaign.transfer.selectors import army_preview
from campaign.transfer.selectors.army_preview import NewUnit


@command(GM)
def bring_in_army(
    act: Act,
    *,
    file: Parsed[ArmyFile],
    answers: Mapping[Key, Key],
    agreed: Seal,
    name: Name,
    player: User | None = None,
    faction: Faction | None = None,
    is_opposition: bool = False,
    treasury: Balance | None = None,
    site: Site | None = None,
) -> Army:
    """With no `treasury` it gets the starting funds, and with no `site` it arrives at Outreach."""
    preview = army_preview.compare(act.campaign, file, answers).require_agreed(ParsedRows(), agreed)
    if not preview.added:
        raise Refusal("Nothing in this file can be brought in yet.")
    army = armies.found(
        act, name=name, player=player, faction=faction, is_opposition=is_opposition, brings=treasury
    )
    arrivals = _Arrivals(act, army, site or market.outreach(act.campaign))
    for change in preview.added:
        unit, pilot = arrivals.take(change.item)
        act.log(f"From {file.source}: {unit or pilot} joined {army}.", army=army, unit=unit)
        act.mention([pilot] if pilot else [])
    tally = f"{counted(army.units.count(), 'unit')} and {counted(army.pilots.count(), 'pilot')}"
    act.log(f"{army} was brought in from {file.source}, with {tally}.", army=army)
    return army


class _Arrivals:
    def __init__(self, act: Act, army: Army, site: Site) -> None:
        self._act, self._army, self._site = act, army, site
        self._customs: list[tuple[Blueprint, Design]] = []

    def take(self, item: NewUnit | Pilot) -> tuple[Unit | None, Pilot | None]:
        if isinstance(item, Pilot):
            return None, self._enlist(item)
        design = item.design if isinstance(item.design, Design) else self._custom(item.design)
        unit = units.commission(
            self._act,
            self._army,
            design,
            site=self._site,
            origin=Unit.Origin.GRANTED,
            paid=design.cost or 0,
            name=item.name,
            condition=item.condition,
        )
        unit.lance, unit.pilot = item.lance, item.pilot and self._enlist(item.pilot)
        unit.save(update_fields=["lance", "pilot"])
        return unit, unit.pilot

    def _enlist(self, pilot: Pilot) -> Pilot:
        pilot.army, pilot.site = self._army, self._site
        pilot.name = pilot.name or next(pilots.unused_names(self._army))
        pilot.save()
        return pilot

    def _custom(self, blueprint: Blueprint) -> Design:
        """Units that carry the same design share it."""
        if not (design := next((made for known, made in self._customs if known == blueprint), None)):
            design = library.add_custom(self._act, blueprint, army=self._army, like=None, cost=None)
            self._customs.append((blueprint, design))
        return design
