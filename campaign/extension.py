"""The campaign's own week steps and due work, handed over the way the other apps hand over theirs."""

from datetime import timedelta

from campaign.armies.selectors import arming
from campaign.armies.services import armies, pilots, running_costs, travel
from campaign.battles.selectors import salvage
from campaign.core import distant_deadlines, registry
from campaign.core.registry import DueHandler, HouseRuleGroup, Moment, WeekStep
from campaign.core.task_queues import TaskQueue
from campaign.discord import linking, slash_commands
from campaign.discord import registry as discord
from campaign.discord.services import inbox, live_messages
from campaign.gm.selectors import week_preview
from campaign.gm.services import deletion, weeks
from campaign.home.selectors import waiting
from campaign.home.services import visitors
from campaign.library.services import imports
from campaign.library.services.refresh import steps as refresh
from campaign.market.selectors import contracts as contract_selectors
from campaign.market.selectors import trades as trade_selectors
from campaign.market.services import contracts, trades
from campaign.models import (
    Battle,
    Campaign,
    DeferredInteraction,
    DesignImport,
    DiscordChannel,
    Outlet,
    Refresh,
    Unit,
)
from campaign.notices import selectors as notices
from campaign.notices.services import outbox, sending, wrong_clock
from campaign.rules.weeks import Stage

HOUSE_RULES = [
    HouseRuleGroup(
        1, "The campaign", ["name", "currency", "starting_funds", "armies_per_player", "typed_dice"]
    ),
    HouseRuleGroup(4, "Battles", ["gm_confirms_reports"]),
    HouseRuleGroup(
        7,
        "The market",
        [
            "freight_per_ton",
            "sells_equipment",
            "clan_goods",
            "latest_year",
            "year_limits_parts",
        ],
    ),
    HouseRuleGroup(
        8,
        "Selling and trading",
        [
            "outreach_buys",
            "sound_unit_percent",
            "lame_unit_percent",
            "immobile_unit_percent",
            "wreck_percent",
            "loose_equipment_percent",
            "gm_approves_trades",
        ],
    ),
    HouseRuleGroup(9, "Running costs", ["upkeep_per_ton", "salary"]),
    HouseRuleGroup(
        10,
        "Pilots and companies",
        [
            "offers_companies",
            "training_steps",
            "training_price",
            "uses_experience",
            "experience_per_game",
            "experience_per_kill",
            "experience_per_step",
        ],
    ),
]


def register() -> None:
    registry.house_rule_groups += HOUSE_RULES
    registry.week_steps |= {
        Stage.RUNNING_COSTS: WeekStep(running_costs.pay, week_preview.running_costs),
        Stage.ARRIVALS: WeekStep(travel.land_arrivals, week_preview.arrivals),
        Stage.PILOTS_HEAL: WeekStep(pilots.heal, week_preview.healing),
        Stage.DEPARTURES: WeekStep(travel.start_waiting_trips, week_preview.departures),
        Stage.GRANTS: WeekStep(armies.pay_weekly_grants, week_preview.grants),
    }
    registry.due_handlers |= {
        Campaign.DUE_KIND: DueHandler(TaskQueue.WEEKS, weeks.advance_when_due, weeks.DEADLINE_CHECK),
        DesignImport.DUE_KIND: DueHandler(
            TaskQueue.IMPORTS, imports.run, distant_deadlines.at_most(timedelta())
        ),
        Refresh.DUE_KIND: DueHandler(TaskQueue.IMPORTS, refresh.run, distant_deadlines.at_most(timedelta())),
        deletion.DUE_KIND: DueHandler(
            TaskQueue.IMPORTS, deletion.clear_away, distant_deadlines.at_most(timedelta())
        ),
        visitors.DUE_KIND: DueHandler(
            TaskQueue.WEEKS, visitors.expire, distant_deadlines.at_most(visitors.LIFE)
        ),
        Outlet.DUE_KIND: DueHandler(TaskQueue.NOTICES, sending.send_when_due, wrong_clock.DEADLINE_CHECK),
        # A press may be a move against the clock, so it must not wait behind a slow mail server.
        DeferredInteraction.DUE_KIND: DueHandler(
            TaskQueue.TURNS, inbox.answer_when_due, inbox.DEADLINE_CHECK
        ),
        DiscordChannel.DUE_KIND: DueHandler(
            TaskQueue.NOTICES, live_messages.update_when_due, live_messages.DEADLINE_CHECK
        ),
    }

    registry.at[Moment.STARTED].add(refresh.note_new_campaign)
    registry.at[Moment.LOADED].add(weeks.reset_schedule, refresh.schedule_if_outdated)
    registry.at[Moment.ARCHIVE_CHANGED].add(
        weeks.reset_schedule, outbox.empty, inbox.empty, refresh.schedule_if_outdated
    )
    registry.at[Moment.ACT_ENDING].add(outbox.write, live_messages.note_change)
    registry.battle_started.add(contracts.count_game)
    registry.unit_leaving.add(trades.lapse_for)

    discord.slash_commands += slash_commands.COMMANDS
    discord.controls += [linking.link, slash_commands.show_army]
    discord.live_messages["greeting"] = linking.greeting

    registry.waiting.add(waiting.for_battles, trade_selectors.waiting, notices.waiting)
    registry.chores.add(arming.waiting)
    registry.ending_this_week.add(week_preview.ending_offers)
    registry.panels[Unit].add(arming.unit_panel)
    registry.panels[Battle].add(salvage.battle_panel, contract_selectors.battle_panel)
