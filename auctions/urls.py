from django.urls import path

from auctions.views import fixers, room

app_name = "auctions"

urlpatterns = [
    path("", fixers.index, name="index"),
    path("new/", fixers.open_auction, name="open"),
    path("table/", fixers.show_table, name="table"),
    path("table/fill/", fixers.fill_table, name="fill"),
    path("table/<int:first>-<int:second>/", fixers.edit_cell, name="cell"),
    path("prices/", fixers.price_list, name="prices"),
    path("<int:auction_id>/", room.room, name="room"),
    path("<int:auction_id>/call/", room.call, name="call"),
    path("<int:auction_id>/roll/", room.roll_off, name="roll_off"),
    path("<int:auction_id>/move/", room.move, name="move"),
    path("<int:auction_id>/costs/", room.give_costs, name="give_costs"),
    path("<int:auction_id>/end/", room.end, name="end"),
    path("<int:auction_id>/transcript/", room.transcript, name="transcript"),
]
