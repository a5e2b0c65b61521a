from django.urls import path

from auctions.views import fixers, price_files, purchases, quick, room, rulings, standing_orders, summary

app_name = "auctions"

urlpatterns = [
    path("", fixers.index, name="index"),
    path("new/", fixers.open_auction, name="open"),
    path("table/", fixers.show_table, name="table"),
    path("table/fill/", fixers.fill_table, name="fill"),
    path("table/replace/", fixers.replace_table, name="replace_table"),
    path("table/restore/", fixers.restore_table, name="restore_table"),
    path("table/<int:first>-<int:second>/", fixers.edit_cell, name="cell"),
    path("prices/", fixers.price_list, name="prices"),
    path("prices/export/", price_files.export_prices, name="export_prices"),
    path("prices/import/", price_files.import_prices, name="import_prices"),
    path("<int:auction_id>/", room.room, name="room"),
    path("<int:auction_id>/call/", room.call, name="call"),
    path("<int:auction_id>/roll/", room.roll_off, name="roll_off"),
    path("<int:auction_id>/move/", room.move, name="move"),
    path("<int:auction_id>/costs/", room.give_costs, name="give_costs"),
    path("<int:auction_id>/orders/<int:army_id>/", standing_orders.standing_orders, name="orders"),
    path("<int:auction_id>/pause/", rulings.pause, name="pause"),
    path("<int:auction_id>/resume/", rulings.resume, name="resume"),
    path("<int:auction_id>/take-back/", rulings.take_back, name="take_back"),
    path("<int:auction_id>/cancel/", rulings.cancel, name="cancel"),
    path("<int:auction_id>/clock/", rulings.set_clock, name="clock"),
    path("lots/<int:lot_id>/", purchases.purchase, name="purchase"),
    path("lots/<int:lot_id>/void/", rulings.void, name="void"),
    path("quick/", quick.to_the_room, name="quick"),
    path("quick/one-device/", quick.share_device, name="share_device"),
    path("quick/two-devices/", quick.stop_sharing_device, name="stop_sharing_device"),
    path("<int:auction_id>/agree/", room.agree_costs, name="agree_costs"),
    path("<int:auction_id>/summary/", summary.summary, name="summary"),
    path("<int:auction_id>/transcript/", summary.transcript, name="transcript"),
]
