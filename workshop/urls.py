from django.urls import path

from workshop.views import drafts, editor, factory_orders, index, kinks, new_draft, repairs, stripping

app_name = "workshop"

urlpatterns = [
    path("", index.index, name="index"),
    path("armies/<int:army_id>/repair/", repairs.for_army, name="repair_army"),
    path("units/<int:unit_id>/repair/", repairs.for_unit, name="repair_unit"),
    path("units/<int:unit_id>/munitions/", repairs.munitions, name="munitions"),
    path("units/<int:unit_id>/strip/", stripping.strip, name="strip"),
    path("repairs/<int:repair_order_id>/", repairs.result, name="repair_order"),
    # Drafts and their editor
    path("units/<int:unit_id>/refit/", new_draft.refit, name="refit"),
    path("units/<int:unit_id>/refit/<int:design_id>/", new_draft.refit_from, name="refit_from"),
    path("armies/<int:army_id>/fabricate/", new_draft.fabricate, name="fabricate"),
    path("armies/<int:army_id>/fabricate/<int:design_id>/", new_draft.fabricate_from, name="fabricate_from"),
    path("drafts/<int:draft_id>/", drafts.detail, name="draft"),
    path("drafts/<int:draft_id>/name/", editor.rename, name="rename_draft"),
    path("drafts/<int:draft_id>/undo/", drafts.undo, name="undo_edit"),
    path("drafts/<int:draft_id>/keep/", drafts.keep, name="keep_draft"),
    path("drafts/<int:draft_id>/mtf/", drafts.download, name="download_draft"),
    path("drafts/<int:draft_id>/save-the-fee/", drafts.save_the_fee, name="save_the_fee"),
    path("drafts/<int:draft_id>/class/", drafts.override_class, name="override_class"),
    path("drafts/<int:draft_id>/discard/", drafts.discard, name="discard_draft"),
    path("drafts/<int:draft_id>/systems/", editor.systems, name="draft_systems"),
    path("drafts/<int:draft_id>/armor/", editor.armor, name="draft_armor"),
    path("drafts/<int:draft_id>/sections/<slug:section>/add/", editor.add, name="draft_add"),
    path("drafts/<int:draft_id>/sections/<slug:section>/<int:number>/", editor.item, name="draft_item"),
    # Orders
    path("drafts/<int:draft_id>/order/", factory_orders.file, name="file_order"),
    path("orders/", factory_orders.index, name="orders"),
    path("orders/<int:order_id>/", factory_orders.detail, name="order"),
    path("orders/<int:order_id>/cancel/", factory_orders.cancel, name="cancel_order"),
    path("orders/<int:order_id>/ruling/", factory_orders.rule, name="rule_on_order"),
    # Kinks
    path("units/<int:unit_id>/kinks/", kinks.work_out, name="work_out_kinks"),
    path("units/<int:unit_id>/kinks/correct/", kinks.correct, name="correct_quirk"),
    path("games/<int:game_kinks_id>/", kinks.game_sheet, name="game_sheet"),
]
