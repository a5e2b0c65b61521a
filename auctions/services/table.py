"""The Fixer table (F3) and the GM's price list (F6)."""

from collections.abc import Mapping
from typing import Annotated

from auctions.models import Cell, Lot
from auctions.rules.sale import ON_THE_BLOCK
from auctions.rules.table import CELLS, spread, starmarines_table
from auctions.rules.terms import LARGEST_LOT
from auctions.selectors import price_files, table
from campaign.core.boundary import Act
from campaign.core.commands import GM, command
from campaign.designs.kinds import kinds
from campaign.designs.plain.design import PlainDesign
from campaign.library.selectors import plain_designs
from campaign.library.services import library
from campaign.models import Design, Faction
from campaign.rules.inputs import Amount, Number, Parsed, Seal, within
from campaign.rules.presets import Preset
from campaign.rules.refusal import Refusal
from campaign.rules.words import counted
from campaign.spreadsheets.reader import ParsedRows

Die = Annotated[int, within(1, 6)]


def lay_out_preset(act: Act) -> None:
    if act.campaign.preset == Preset.STARMARINES:
        _write_published_table(act)


@command(GM)
def restore_published(act: Act) -> None:
    """Vehicles that are still in the library keep their prices and mounts."""
    if act.campaign.preset != Preset.STARMARINES:
        raise Refusal("Only StarMarines has a published Fixer table.")
    _write_published_table(act)
    act.log("The Fixer table was put back as it was published.")


def _write_published_table(act: Act) -> None:
    factions = {faction.name: faction for faction in Faction.objects.filter(campaign=act.campaign)}
    in_library = list(plain_designs.in_library(act.campaign).defer("spec"))

    def find_or_add(vehicle: str, faction_name: str) -> Design:
        faction = factions.get(faction_name)
        for design in in_library:
            # A faction that cannot be found has been renamed, and then the vehicle's name has to do.
            if design.name.casefold() == vehicle.casefold() and faction in (None, design.faction):
                _require_no_supertank(design)
                return design
        if faction is None:
            raise Refusal(f"The library has no {vehicle}. Add it, or a faction called {faction_name}, first.")
        in_library.append(library.add_plain(act, plain=PlainDesign(vehicle), faction=faction))
        return in_library[-1]

    listings = starmarines_table()
    _write(act, {each.dice: (find_or_add(each.vehicle, each.faction).pk, each.count) for each in listings})


def _require_no_supertank(design: Design) -> None:
    if design.is_supertank:
        raise Refusal(f"{design} is a supertank, and the Fixers do not sell supertanks.")


@command(GM)
def set_cell(
    act: Act, *, dice: tuple[Die, Die], design: Design, count: Annotated[int, within(1, LARGEST_LOT)]
) -> None:
    if design.built_for_id:
        raise Refusal(f"{design} is an army’s custom design. The Fixers sell only designs from the library.")
    if not design.unit_kind.is_dealt_in_by_fixers:
        raise Refusal(f"The Fixers sell no {design.unit_kind.label}, so {design} cannot go on their table.")
    _require_no_supertank(design)
    _write(act, {dice: (design.pk, count)})
    act.log(f"Cell {dice[0]}-{dice[1]} of the Fixer table now holds {count} × {design}.")


@command(GM)
def fill(
    act: Act,
    *,
    lightest: Number | None = None,
    heaviest: Number | None = None,
    latest_year: Number | None = None,
    without_one_offs: bool = False,
    replace_all: bool = False,
) -> None:
    taken = {} if replace_all else table.cells(act.campaign)
    gaps = [dice for dice in CELLS if dice not in taken]
    if not gaps:
        raise Refusal("The table has no empty cell. Edit a cell, or replace the whole table.")
    designs = table.stock(act.campaign, lightest=lightest, heaviest=heaviest, latest_year=latest_year)
    stock = [
        pk
        for pk, kind, model in designs.values_list("pk", "kind", "model")
        if not (without_one_offs and kinds()[kind].is_one_off(model))
    ]
    if not stock:
        raise Refusal("No design in the library fits. Widen the weights or the year, or add designs first.")
    chosen = spread(stock, len(gaps))
    _write(act, {dice: (design_id, 1) for dice, design_id in zip(gaps, chosen, strict=True)})
    filled, variety = counted(len(gaps), "cell"), counted(len(set(chosen)), "design")
    act.log(f"The Fixer table had {filled} filled, with {variety}.")


def _write(act: Act, contents: Mapping[tuple[int, int], tuple[int, int]]) -> None:
    Cell.objects.bulk_create(
        [
            Cell(campaign=act.campaign, first_die=first, second_die=second, design_id=design_id, count=count)
            for (first, second), (design_id, count) in contents.items()
        ],
        update_conflicts=True,
        unique_fields=["campaign", "first_die", "second_die"],
        update_fields=["design", "count"],
    )


@command(GM)
def state_normal_costs(act: Act, *, costs: Mapping[Design, Amount | None]) -> None:
    # A lot on the block comes last, so that the lots after it open at their new costs.
    on_the_block = Lot.objects.filter(campaign=act.campaign, status__in=ON_THE_BLOCK)
    being_sold = set(on_the_block.values_list("design", flat=True))
    for design in sorted(costs, key=lambda design: design.pk in being_sold):
        library.state_normal_cost(act, design=design, amount=costs[design])
    # The page shows the last line of the log, which should not name just one design of many.
    if len(costs) > 1 and not any(design.pk in being_sold for design in costs):
        act.log(f"The normal costs of {len(costs)} designs were saved.")


@command(GM)
def import_prices(act: Act, *, rows: Parsed[ParsedRows], agreed: Seal) -> None:
    preview = price_files.compare(act.campaign, rows).require_agreed(rows, agreed)
    costs = dict(change.item for change in (*preview.added, *preview.changed))
    library.import_normal_costs(act, costs=costs)
