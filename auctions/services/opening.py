"""Opening an auction (F1 to F3) and settling its bidding order (F4)."""

from collections.abc import Iterable, Mapping, Sequence

from auctions.models import Auction, Bidder, StandingOrders
from auctions.rules.clock import Clock
from auctions.rules.turn_order import Call, highest_first, still_to_roll
from auctions.selectors import table
from auctions.selectors.auction_state import AuctionState, state_of
from auctions.services import lots, selling
from auctions.services.clock import AllowedClock, start_turn
from campaign.core.boundary import Act
from campaign.core.commands import GM, command, player_of
from campaign.market.selectors.market import outreach
from campaign.models import Army, Battle
from campaign.rules.inputs import Faces
from campaign.rules.refusal import Refusal
from campaign.rules.topics import Topic
from campaign.rules.words import counted, listed


@command(GM)
def open_for_battle(
    act: Act, *, battle: Battle, clock: AllowedClock | None = None, self_bidding: bool = False
) -> Auction:
    """`clock` replaces that of the house rules. `self_bidding` is for the armies that have no player."""
    if not battle.is_planned:
        raise Refusal(
            f"{battle} is already {battle.status}. An auction must be opened before its battle starts."
        )
    if Auction.objects.filter(battle=battle, stage__in=Auction.OPEN).exists():
        raise Refusal(f"{battle} already has an open auction.")
    combatants = list(battle.combatants.select_related("army__faction"))
    enemies = {
        own.army: {
            other.army.faction.name for other in combatants if other.side != own.side and other.army.faction
        }
        for own in combatants
        if not own.army.is_hidden
    }
    if len(enemies) < 2:
        raise Refusal(
            f"{battle} has fewer than two armies that can bid, because hidden opposition does not bid. "
            "Open an auction with no battle instead."
        )
    return _open(act, enemies, battle, clock, self_bidding)


@command(GM)
def open_among(
    act: Act, *, armies: list[Army], clock: AllowedClock | None = None, self_bidding: bool = False
) -> Auction:
    """With no battle nobody is about to fight anyone, so F7 forfeits nothing."""
    enemies: dict[Army, set[str]] = {army: set() for army in armies}
    if hidden := [army for army in enemies if army.is_hidden]:
        raise Refusal(f"Bidding would reveal {listed(hidden)} to the players. Leave hidden opposition out.")
    if len(enemies) < 2:
        raise Refusal("An auction needs at least two armies.")
    return _open(act, enemies, None, clock, self_bidding)


def _open(
    act: Act, enemies: Mapping[Army, set[str]], battle: Battle | None, clock: Clock | None, self_bidding: bool
) -> Auction:
    campaign = act.campaign
    _require_customers(enemies)
    if gaps := table.gap_count(campaign):
        raise Refusal(
            f"The Fixer table has {counted(gaps, 'empty cell')}. Fill the table first, from the Fixers page."
        )
    clock = clock or Clock(campaign.turn_limit, campaign.quiet_from, campaign.quiet_until)
    auction = Auction.objects.create(
        campaign=campaign,
        name=f"Auction for {battle}" if battle else f"Week {campaign.week} auction",
        battle=battle,
        site=battle.site if battle else outreach(campaign),
        week=campaign.week,
        step=campaign.bid_step,
        reserve_percent=campaign.reserve_percent,
        lots_one_at_a_time=campaign.lots_one_at_a_time,
        has_guarantee=campaign.has_guarantee,
        lot_dice=act.dice.roll("How many lots the Fixers bring").faces,
        stage=Auction.Stage.CALL if len(enemies) == 2 else Auction.Stage.ROLL_OFF,
        time_zone=campaign.time_zone,
        **vars(clock),
    )
    # The first seat makes the call, and a player would rather make it than watch the GM.
    armies = sorted(enemies, key=lambda army: army.player_id is None)
    bidders = Bidder.objects.bulk_create(
        Bidder(
            campaign=campaign,
            auction=auction,
            army=army,
            faction=army.faction_name or "",
            enemies=sorted(enemies[army]),
            seat=seat,
            opening_funds=army.treasury,
            funds=army.treasury,
        )
        for seat, army in enumerate(armies)
    )
    StandingOrders.objects.bulk_create(
        StandingOrders(campaign=campaign, bidder=bidder, bids_by_itself=True)
        for bidder in bidders
        if self_bidding and bidder.army.player_id is None
    )
    state = state_of(auction)
    act.log(
        f"{auction}: the Fixers came to {listed(armies)} with {auction.lot_count} lots.",
        topic=Topic.AUCTION,
        subject=auction,
    )
    if not auction.lots_one_at_a_time:
        for _ in range(auction.lot_count):
            lots.show_next(act, state)
    if auction.stage == Auction.Stage.CALL:
        selling.wait_for(state, [0])
    else:
        _continue_roll_off(act, state)
    run_automatic_moves(act, state)
    return auction


def _require_customers(armies: Iterable[Army]) -> None:
    """F1."""
    for army in armies:
        if not army.uses_vehicles or not army.has_drivers:
            lack = "has nobody to drive vehicles" if army.uses_vehicles else "uses no vehicles"
            raise Refusal(
                f"{army} {lack}, so the auction cannot open. A GM can change that on the army or its faction."
            )


@command(player_of("army"), for_guests_too=True)
def call(act: Act, *, auction: Auction, army: Army, called: Call, typed: Faces | None = None) -> None:
    state, caller = _awaited(act, auction, army, Auction.Stage.CALL)
    _call(act, state, caller, called, typed)
    run_automatic_moves(act, state)


def _call(
    act: Act, state: AuctionState, caller: Bidder, called: Call, typed: Sequence[int] | None = None
) -> None:
    roll = act.dice.roll(f"First bid: {called} was called", count=1, army=caller.army, typed=typed)
    caller.call, caller.rolls = called, [roll.faces]
    caller.save(update_fields=["call", "rolls"])
    act.log(f"{caller} called {called} and rolled {roll.total}.", army=caller.army)
    _begin(act, state, [0, 1] if called.is_right(roll.total) else [1, 0])


@command(player_of("army"))
def roll_off(act: Act, *, auction: Auction, army: Army, typed: Faces | None = None) -> None:
    state, bidder = _awaited(act, auction, army, Auction.Stage.ROLL_OFF)
    _roll_for_order(act, bidder, typed)
    _continue_roll_off(act, state)
    run_automatic_moves(act, state)


def run_automatic_moves(act: Act, state: AuctionState) -> None:
    """From any stage, do all that needs nobody."""
    with act.unattended():
        while not state.auction.is_paused and state.auction.stage != Auction.Stage.SELLING:
            if not (absent := [bidder for bidder in state.awaited if _has_left_it_to_orders(state, bidder)]):
                break
            settle_order_for(act, state, absent)
    selling.run_automatic_moves(act, state)


def settle_order_for(act: Act, state: AuctionState, absent: Sequence[Bidder]) -> None:
    """Make the call, or the rolls, of armies that are not there to. Odd is as good a call as even."""
    if state.auction.stage == Auction.Stage.CALL:
        _call(act, state, absent[0], Call.ODD)
        return
    for bidder in absent:
        _roll_for_order(act, bidder)
    _continue_roll_off(act, state)


def _has_left_it_to_orders(state: AuctionState, bidder: Bidder) -> bool:
    orders = bidder.orders
    return orders.bids_by_itself or len(orders.maximums) == state.auction.lot_count


def _awaited(act: Act, auction: Auction, army: Army, stage: Auction.Stage) -> tuple[AuctionState, Bidder]:
    state, bidder = selling.seat_at(auction, army)
    if state.auction.stage != stage or not bidder.is_awaited:
        raise Refusal(
            f"{bidder} cannot {'call' if stage == Auction.Stage.CALL else 'roll'} now. {state.situation}"
        )
    selling.require_running(act, state)
    return state, bidder


def _roll_for_order(act: Act, bidder: Bidder, typed: Sequence[int] | None = None) -> None:
    roll = act.dice.roll("Bidding order: highest first", army=bidder.army, typed=typed)
    bidder.rolls.append(roll.faces)
    bidder.is_awaited = False
    bidder.save(update_fields=["rolls", "is_awaited"])
    act.log(f"{bidder} rolled {roll.total} for the bidding order.", army=bidder.army)


def _continue_roll_off(act: Act, state: AuctionState) -> None:
    """Armies are waited for only if they might want to roll real dice."""
    while seats := still_to_roll([bidder.totals for bidder in state.bidders]):
        if act.campaign.typed_dice:
            if any(not state.bidders[seat].is_awaited for seat in seats):
                start_turn(state.auction)  # A tie gets its own time.
            selling.wait_for(state, seats)
            return
        for seat in seats:
            _roll_for_order(act, state.bidders[seat])
    _begin(act, state, highest_first([bidder.totals for bidder in state.bidders]))


def _begin(act: Act, state: AuctionState, order: Sequence[int]) -> None:
    state.bidders = [state.bidders[seat] for seat in order]
    for seat, bidder in enumerate(state.bidders):
        bidder.seat = seat
        bidder.opening_funds = bidder.funds = bidder.army.treasury
    Bidder.objects.bulk_update(state.bidders, ["seat", "opening_funds", "funds"])
    selling.set_stage(state.auction, Auction.Stage.SELLING)
    act.log(f"{state.auction}: the bidding order is {listed(state.bidders, 'then')}.")
