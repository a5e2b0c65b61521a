from django.urls import path

from workshop.views import index, repairs, stripping

app_name = "workshop"

urlpatterns = [
    path("", index.index, name="index"),
    path("armies/<int:army_id>/repair/", repairs.for_army, name="repair_army"),
    path("units/<int:unit_id>/repair/", repairs.for_unit, name="repair_unit"),
    path("units/<int:unit_id>/strip/", stripping.strip, name="strip"),
    path("repairs/<int:order_id>/", repairs.result, name="repair_order"),
]
