from django.urls import path

from campaign.home.views import home

urlpatterns = [
    path("", home.home, name="home"),
]
