"""The ways into a quick auction, which lie outside any campaign."""

from django.urls import path

from auctions.views import quick

urlpatterns = [
    path("", quick.start, name="quick_auction"),
    path("join/<str:token>/", quick.join, name="join_quick_auction"),
    path("seat/<str:token>/", quick.resume, name="resume_quick_auction"),
]
