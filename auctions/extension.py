"""What the auctions add to a campaign."""

from auctions.models import Auction, ProposedCost, QuickAuction, StandingOrders
from auctions.selectors import auctions, purchases, retirement
from auctions.selectors import yard as yard_selectors
from auctions.services import clock, quick, repricing, rulings, sample, seats, selling, table, timeouts, yard
from campaign.core import distant_deadlines
from campaign.core.registry import DueHandler, Extension, NavItem, SampleMoment
from campaign.core.task_queues import TaskQueue

EXTENSION = Extension(
    nav=[NavItem("Fixers", "auctions:index", "gavel")],
    rules_template="auctions/rules.html",
    quick_rules_template="auctions/quick/rules.html",
    welcome_template="auctions/quick/welcome.html",
    price_list="auctions:prices",
    new_campaign=table.lay_out_preset,
    never_exported=[ProposedCost, QuickAuction, StandingOrders],
    campaign_loaded=rulings.pause_all_clocks,
    sample_steps={
        SampleMoment.BEFORE_FIRST_BATTLE: sample.hold_past_auction,
        SampleMoment.TODAY: sample.open_todays_auction,
    },
    due_work={
        Auction.DUE_KIND: DueHandler(TaskQueue.TURNS, timeouts.sweep_when_due, clock.DEADLINE_CHECK),
        QuickAuction.DUE_KIND: DueHandler(
            TaskQueue.WEEKS, quick.expire, distant_deadlines.at_most(QuickAuction.LIFE)
        ),
    },
    ending_this_week=purchases.ending_guarantees,
    archive_changed=timeouts.follow_archive,
    check_faction_can_change=seats.require_not_bidding,
    army_changed=seats.follow_army,
    faction_renamed=seats.follow_faction,
    fell_into_debt=timeouts.look_again_soon,
    check_battle_can_move_on=selling.require_no_open_auction,
    obstacles_to_removal=retirement.open_auctions,
    why_design_is_needed=table.why_design_is_needed,
    prices_changed=repricing.update_open_auctions,
    waiting=auctions.waiting,
    dashboard_panel=auctions.dashboard_panel,
    unit_panel=purchases.unit_panel,
    battle_panel=auctions.battle_panel,
)

YARD = Extension(unit_abandoned=yard.take_in, unit_panel=yard_selectors.unit_panel)
