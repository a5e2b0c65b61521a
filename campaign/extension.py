"""The campaign's own week steps and due work, handed over the way the other apps hand over theirs."""

from datetime import timedelta

from django.apps import apps

from campaign import upgrades
from campaign.lanes import Lane
from campaign.models import Campaign, DesignImport, DueWork, Invitation, Notice, Outlet, Receipt
from campaign.registry import DueHandler, Extension
from campaign.rules.weeks import Stage
from campaign.selectors import arming, notices, outlook, salvage, waiting
from campaign.selectors import contracts as contract_selectors
from campaign.selectors import trades as trade_selectors
from campaign.services import armies, contracts, distant_deadlines, imports, pilots, trades, travel, weeks
from campaign.services.notices import outbox, sending

EXTENSION = Extension(
    rules_template="campaign/rules_of_the_week.html",
    never_exported=[DesignImport, DueWork, Invitation, Receipt],
    campaign_loaded=weeks.reset_schedule,
    week_steps={
        Stage.ARRIVALS: travel.land_arrivals,
        Stage.PILOTS_HEAL: pilots.heal,
        Stage.DEPARTURES: travel.start_waiting_trips,
        Stage.GRANTS: armies.pay_weekly_grants,
    },
    week_previews={
        Stage.ARRIVALS: outlook.arrivals,
        Stage.PILOTS_HEAL: outlook.healing,
        Stage.DEPARTURES: outlook.departures,
        Stage.GRANTS: outlook.grants,
    },
    due_work={
        Campaign.DUE_KIND: DueHandler(Lane.WEEKS, weeks.advance_when_due, distant_deadlines.OF_THE_ADVANCE),
        DesignImport.DUE_KIND: DueHandler(Lane.IMPORTS, imports.run, distant_deadlines.at_most(timedelta())),
    },
    archive_changed=weeks.reset_schedule,
    waiting=waiting.for_battles,
    battle_panel=salvage.battle_panel,
)

ECONOMY = Extension(
    rules_template="campaign/rules_of_the_economy.html",
    campaign_loaded=lambda act: upgrades.link_payments(apps, act.campaign.pk),
    ending_this_week=outlook.ending_offers,
    battle_started=contracts.count_game,
    unit_leaving=trades.lapse_for,
    waiting=trade_selectors.waiting,
    battle_panel=contract_selectors.battle_panel,
)

NOTICES = Extension(
    never_exported=[Notice, Outlet],
    due_work={Outlet.DUE_KIND: DueHandler(Lane.NOTICES, sending.send_when_due, distant_deadlines.OF_NOTICES)},
    before_commit=outbox.write,
    archive_changed=outbox.empty,
    waiting=notices.waiting,
)

ARMING = Extension(chores=arming.waiting, unit_panel=arming.unit_panel)
