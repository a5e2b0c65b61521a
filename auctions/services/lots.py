"""Where a lot comes from (F3, F11), and the units that it becomes (F9)."""

from collections.abc import Sequence

from auctions.models import Cell, Lot, Wreck
from auctions.selectors import wrecks
from auctions.selectors.auction_state import AuctionState
from campaign.armies.services import units
from campaign.core.boundary import Act
from campaign.designs.machine import unarmed
from campaign.models import Design, Unit
from campaign.rules.money import shares


def show_next(act: Act, state: AuctionState) -> Lot:
    """Until now the lot has not been rolled, so there was nothing to peek at."""
    if wreck := _next_wreck(act, state):
        return _show(act, state, wreck.unit.design, wreck=wreck)
    first, second = act.dice.roll(f"Lot {len(state.lots) + 1} on the Fixer table").faces
    cells = Cell.objects.select_related("design__faction")
    cell = cells.get(campaign=act.campaign, first_die=first, second_die=second)
    return _show(act, state, cell.design, count=cell.count, dice=cell.dice)


def _next_wreck(act: Act, state: AuctionState) -> Wreck | None:
    """Once the table has been rolled on, the rest come from it."""
    is_their_turn = act.campaign.wrecks_return and all(lot.wreck_id for lot in state.lots)
    return wrecks.next_to_offer(act.campaign) if is_their_turn else None


def _show(
    act: Act,
    state: AuctionState,
    design: Design,
    *,
    count: int = 1,
    dice: Sequence[int] = (),
    wreck: Wreck | None = None,
) -> Lot:
    lot = state.auction.lots.create(
        campaign=act.campaign,
        number=len(state.lots) + 1,
        dice=list(dice),
        wreck=wreck,
        design=design,
        vehicle=design.name,
        faction=design.faction_name or "",
        count=count,
        normal_cost=design.normal_cost,
        cost_is_made_up=design.price_is_made_up,
    )
    state.lots.append(lot)
    return lot


def deliver(act: Act, state: AuctionState, lot: Lot) -> None:
    """F9: in working order, with no weapons or ammunition."""
    if lot.buyer is None or lot.price is None or lot.design is None:
        raise ValueError(f"Lot {lot.number} has not been sold.")
    for share in shares(lot.price, lot.count):
        unit = units.commission(
            act,
            lot.buyer.army,
            lot.design,
            site=state.auction.site,
            origin=Unit.Origin.FIXERS,
            paid=share,
            condition=unarmed(lot.design.sheet),
        )
        lot.deliveries.create(campaign=act.campaign, unit=unit, week=act.campaign.week)
        act.mention([unit])
