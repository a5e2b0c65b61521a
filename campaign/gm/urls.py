from django.urls import path

from campaign.gm.views import advance, archive, corrections, dashboard

urlpatterns = [
    path("armies/<int:army_id>/stores/<int:site_id>/correct/", corrections.stores, name="correct_stores"),
    path("armies/entries/<int:ledger_entry_id>/reverse/", corrections.reverse_entry, name="reverse_entry"),
    path("armies/pilots/<int:pilot_id>/wounds/", corrections.wounds, name="correct_wounds"),
    path("armies/units/<int:unit_id>/correct/", corrections.unit, name="correct_unit"),
    path("armies/units/<int:unit_id>/correct/condition/", corrections.condition, name="correct_condition"),
    path("armies/units/<int:unit_id>/correct/place/", corrections.place, name="correct_place"),
    path("armies/units/<int:unit_id>/correct/remove/", corrections.remove_unit, name="remove_unit"),
    path("library/<int:design_id>/grant/", corrections.grant_units, name="grant_units"),
    path("library/<int:design_id>/stand-ins/", corrections.replace_stand_ins, name="replace_stand_ins"),
    path("gm/", dashboard.dashboard, name="dashboard"),
    path("gm/schedule/", dashboard.schedule, name="schedule"),
    path("gm/welcome/", dashboard.welcome, name="write_welcome"),
    path("gm/starting-week/", dashboard.starting_week, name="starting_week"),
    path("gm/house-rules/", dashboard.house_rules, name="house_rules"),
    path("gm/delete-sample/", dashboard.delete_sample, name="delete_sample"),
    path("gm/advance/", advance.advance, name="advance"),
    path("gm/archive/", archive.archive, name="archive"),
    path("gm/bring-back/", archive.bring_back, name="bring_back"),
]
