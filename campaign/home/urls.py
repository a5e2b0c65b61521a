from django.urls import path

from campaign.home.views import home, samples

urlpatterns = [
    path("", home.home, name="home"),
    path("more/", home.more, name="more"),
    path("keep/", samples.keep, name="keep_sample"),
]
