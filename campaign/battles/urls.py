from django.urls import path

from campaign.battles.views import battles, kills, opposition, reports, results, salvage, stories

urlpatterns = [
    path("battles/", battles.index, name="battles"),
    path("battles/new/", battles.plan, name="plan_battle"),
    path("battles/<int:battle_id>/", battles.detail, name="battle"),
    path("battles/<int:battle_id>/change/", battles.amend, name="amend_battle"),
    path("battles/<int:battle_id>/sides/", battles.change_sides, name="change_sides"),
    path("battles/<int:battle_id>/calendar/", battles.add_to_calendar, name="battle_calendar"),
    path("battles/<int:battle_id>/start/", battles.start, name="start_battle"),
    path("battles/<int:battle_id>/call-off/", battles.call_off, name="call_off_battle"),
    path("battles/forces/<int:combatant_id>/pick/", battles.pick, name="pick"),
    path("battles/forces/<int:combatant_id>/recovery/", battles.set_no_recovery, name="set_no_recovery"),
    path("battles/forces/<int:combatant_id>/roll/", opposition.roll, name="roll_opposition"),
    path("battles/forces/<int:combatant_id>/accept/", opposition.accept, name="accept_opposition"),
    path("battles/forces/<int:combatant_id>/lend/", opposition.lend, name="lend_opposition"),
    path("battles/<int:battle_id>/over/", reports.declare_over, name="declare_over"),
    path("battles/forces/<int:combatant_id>/report/", reports.report, name="report"),
    path("battles/forces/<int:combatant_id>/reopen/", reports.reopen, name="reopen_report"),
    path("battles/sheets/<int:fielding_id>/", reports.mark_damage, name="mark_damage"),
    path("battles/sheets/<int:fielding_id>/kills/", kills.edit, name="kills"),
    path("battles/<int:battle_id>/close/", salvage.close, name="close_battle"),
    path("battles/<int:battle_id>/salvage/add/", salvage.add, name="add_to_salvage"),
    path("battles/<int:battle_id>/winner/", stories.give_result, name="give_result"),
    path("battles/forces/<int:combatant_id>/note/", stories.write_note, name="after_action_note"),
    path("battles/forces/<int:combatant_id>/mul/", results.download_force, name="download_force"),
    path(
        "battles/forces/<int:combatant_id>/designs/", results.download_designs, name="download_force_designs"
    ),
    path("battles/forces/<int:combatant_id>/results/", results.upload, name="results"),
    path("battles/results/<int:result_file_id>/take-back/", results.take_back, name="take_back_file"),
    path("battles/sheets/<int:fielding_id>/identify/", results.identify, name="identify"),
]
