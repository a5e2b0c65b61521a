"""What the auctions add to a campaign."""

from auctions.discord import board, maximums, moves
from auctions.models import Auction, QuickAuction
from auctions.selectors import auctions, obstacles, purchases
from auctions.selectors import wrecks as wreck_selectors
from auctions.services import clock, quick, repricing, rulings, sample, seats, table, timeouts, wrecks
from campaign.core import distant_deadlines, registry
from campaign.core.registry import DueHandler, HouseRuleGroup, Moment
from campaign.core.task_queues import TaskQueue
from campaign.discord import registry as discord
from campaign.models import Army, Battle, Campaign, Design, Site, Unit

HOUSE_RULES = [
    HouseRuleGroup(
        2, "Auctions", ["bid_step", "reserve_percent", "lots_one_at_a_time", "has_guarantee", "wrecks_return"]
    ),
    HouseRuleGroup(3, "Auction time limits", ["turn_limit", "quiet_from", "quiet_until"]),
]


def register() -> None:
    registry.house_rule_groups += HOUSE_RULES
    registry.due_handlers |= {
        Auction.DUE_KIND: DueHandler(TaskQueue.TURNS, timeouts.sweep_when_due, clock.DEADLINE_CHECK),
        QuickAuction.DUE_KIND: DueHandler(
            TaskQueue.WEEKS, quick.expire, distant_deadlines.at_most(QuickAuction.LIFE)
        ),
    }

    registry.at[Moment.STARTED].add(table.lay_out_preset)
    registry.at[Moment.LOADED].add(rulings.pause_all_clocks)
    registry.at[Moment.ARCHIVE_CHANGED].add(timeouts.follow_archive)
    registry.at[Moment.PRICES_CHANGED].add(repricing.update_open_auctions)
    registry.at[Moment.SAMPLE_BEFORE_BATTLE].add(sample.hold_past_auction)
    registry.at[Moment.SAMPLE_TODAY].add(sample.open_todays_auction)
    registry.army_changed.add(seats.follow_army)
    registry.faction_renamed.add(seats.follow_faction)
    registry.fell_into_debt.add(timeouts.look_again_soon)
    registry.unit_abandoned.add(wrecks.take_in)

    discord.slash_commands.append(board.COMMAND)
    discord.controls += [moves.move, moves.bid_amount, moves.call, moves.roll, maximums.leave]
    discord.prompt_openers += [moves.ask_amount, maximums.ask]
    discord.live_messages["auction"] = board.live_messages

    registry.waiting.add(auctions.waiting)
    registry.ending_this_week.add(purchases.ending_guarantees)
    registry.obstacles[Army].add(obstacles.open_auctions)
    registry.obstacles[Site].add(obstacles.open_auctions)
    registry.obstacles[Battle].add(obstacles.auction_before)
    registry.obstacles[Design].add(obstacles.uses_of)
    registry.panels[Campaign].add(auctions.dashboard_panel)
    registry.panels[Unit].add(purchases.unit_panel, wreck_selectors.unit_panel)
    registry.panels[Battle].add(auctions.battle_panel)
