"""The Fixer table (F3) and the GM's price list (F6)."""

from collections.abc import Mapping

from auctions.models import Cell, Lot
from auctions.rules.sale import UNSETTLED
from auctions.rules.table import CELLS, spread, starmarines_table
from auctions.rules.terms import LARGEST_LOT
from auctions.selectors import table
from campaign.designs.plain import PlainDesign
from campaign.models import Design, Faction
from campaign.rules.presets import Preset
from campaign.rules.refusal import Refusal
from campaign.rules.words import counted
from campaign.services import library
from campaign.services.boundary import Act


def lay_out_preset(act: Act) -> None:
    if act.campaign.preset != Preset.STARMARINES:
        return
    factions = {faction.name: faction for faction in Faction.objects.filter(campaign=act.campaign)}
    listings = starmarines_table()
    designs = {
        vehicle: library.add_plain(act, plain=PlainDesign(vehicle), faction=factions[faction])
        for vehicle, faction in {listing.vehicle: listing.faction for listing in listings}.items()
    }
    _write(act, {listing.dice: (designs[listing.vehicle].pk, listing.count) for listing in listings})


def set_cell(act: Act, *, dice: tuple[int, int], design: Design, count: int) -> None:
    act.require_gm()
    design = act.load(design)
    if dice not in CELLS:
        raise Refusal("A cell is picked by two dice, each from 1 to 6.")
    if design.is_supertank:
        raise Refusal(f"{design} is a supertank, and the Fixers have none to sell. Choose another design.")
    if not 1 <= count <= LARGEST_LOT:
        raise Refusal(f"A lot holds from 1 to {LARGEST_LOT} vehicles.")
    _write(act, {dice: (design.pk, count)})
    act.log(f"Cell {dice[0]}-{dice[1]} of the Fixer table now holds {count} × {design}.")


def fill(
    act: Act,
    *,
    lightest: int | None = None,
    heaviest: int | None = None,
    latest_year: int | None = None,
    replace_all: bool = False,
) -> None:
    act.require_gm()
    taken = {} if replace_all else table.cells(act.campaign)
    gaps = [dice for dice in CELLS if dice not in taken]
    if not gaps:
        raise Refusal("The table has no empty cell. Choose to replace the filled ones too.")
    designs = table.stock(act.campaign, lightest=lightest, heaviest=heaviest, latest_year=latest_year)
    stock = list(designs.values_list("pk", flat=True))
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


def state_normal_costs(act: Act, *, costs: Mapping[Design, int | None]) -> None:
    act.require_gm()
    # All are checked first: one answer can settle a lone bid and so roll the next lot.
    checked = {act.load(design): amount for design, amount in costs.items()}
    for design, amount in checked.items():
        library.state_normal_cost(act, design=design, amount=amount)


def why_design_is_needed(act: Act, design: Design) -> str | None:
    if cell := Cell.objects.filter(design=design).first():
        return f"it is in cell {cell.first_die}-{cell.second_die} of the Fixer table, so change that first"
    if Lot.objects.filter(design=design, status__in=UNSETTLED).exists():
        return "it is on offer in an open auction"
    return None
