"""The API, put together from each app's routers."""

from django.urls import path

from auctions.api import views as auctions
from campaign.api.root import api
from campaign.api.views import armies, battles, campaigns, library, reference
from workshop.api import views as workshop

for views in (campaigns, armies, library, battles, auctions, workshop):
    api.add_router("", views.router)

urlpatterns = [
    path("", reference.readable, name="api_reference"),
    path("openapi.json", reference.openapi, name="api_schema"),
    path("", api.urls),
]
