from django.urls import path

from campaign.showcase.views import publishing

urlpatterns = [
    path("gm/public-page/", publishing.index, name="publishing"),
    path("gm/public-page/publish/", publishing.publish, name="publish"),
    path("gm/public-page/take-down/", publishing.take_down, name="take_down"),
]
