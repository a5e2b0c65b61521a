"""What the workshop hands over to the campaign."""

from campaign.core import registry
from campaign.core.registry import HouseRuleGroup, Moment, WeekStep
from campaign.discord import registry as discord
from campaign.models import Army, Battle, Campaign, Design, Unit
from campaign.rules.weeks import Stage
from workshop import discord as repair_command
from workshop.selectors import contract_damage, obstacles, repairs, week_preview
from workshop.selectors import kinks as kinks_selectors
from workshop.services import drafts, factory_queue, kinks, known_items, renamed_parts, sample, structure
from workshop.views import factory_panels, panels

HOUSE_RULES = [
    HouseRuleGroup(
        5,
        "Repairs",
        [
            "repair_target",
            "repair_by_tech_rating",
            "repair_by_quality",
            "repair_by_component",
            "vehicle_part_rate",
        ],
    ),
    HouseRuleGroup(
        6,
        "The factory",
        [
            "refit_fee_percent",
            "first_unit_percent",
            "other_units_percent",
            "fabrication_weeks",
            "bays",
            "bar_classes_e_and_f",
            "failed_refit_ends_deployment",
        ],
    ),
]


def register() -> None:
    registry.house_rule_groups += HOUSE_RULES
    registry.week_steps |= {
        Stage.DELIVERIES: WeekStep(factory_queue.deliver_due, week_preview.deliveries),
        Stage.STRUCTURE_REPAIR: WeekStep(structure.mend_at_factories, week_preview.structure_repairs),
        Stage.BACK_IN_ACTION: WeekStep(factory_queue.finish_field_refits, week_preview.field_refits),
        Stage.QUEUED_WORK: WeekStep(factory_queue.run_queue, week_preview.queued_work),
    }

    registry.at[Moment.HOUSE_RULES_CHANGED].add(factory_queue.run_queue)
    registry.at[Moment.SAMPLE_BEFORE_BATTLE].add(sample.fabricate_a_spare)
    registry.at[Moment.SAMPLE_AFTER_BATTLE].add(sample.repair_the_rival)
    registry.at[Moment.SAMPLE_TODAY].add(sample.busy_the_factory)
    registry.battle_started.add(kinks.roll_for_game)
    registry.battle_reported.add(kinks.count_game)
    registry.units_at_rest.add(structure.mend, factory_queue.finish_field_refits)
    registry.unit_leaving.add(drafts.drop_for)
    registry.stand_in_replaced.add(drafts.drop_for, kinks.follow_stand_in)
    registry.part_renamed.add(renamed_parts.follow)
    registry.items_became_known.add(known_items.follow)

    discord.slash_commands.append(repair_command.COMMAND)
    discord.controls += [repair_command.show_quote, repair_command.file]

    registry.chores.add(repairs.waiting, kinks_selectors.waiting)
    registry.awaiting_covered_repairs.add(contract_damage.awaiting_repairs)
    registry.game_notes.add(kinks_selectors.game_notes)
    registry.obstacles[Army].add(obstacles.open_orders)
    registry.panels[Campaign].add(factory_panels.for_dashboard)
    registry.panels[Army].add(panels.for_army, factory_panels.for_army)
    registry.panels[Unit].add(panels.for_unit, panels.munitions, factory_panels.for_unit)
    registry.panels[Battle].add(factory_panels.for_battle)
    registry.panels[Design].add(factory_panels.for_design)
    registry.comparison_panels.add(factory_panels.for_comparison)
