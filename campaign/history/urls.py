from django.urls import path

from campaign.history.views import charts, digests, records

urlpatterns = [
    path("log/", records.log, name="log"),
    path("dice/", records.dice, name="dice"),
    path("dice/reveal/", records.reveal_seed, name="reveal_seed"),
    path("rules/", records.rules, name="rules"),
    path("digests/", digests.digest, name="digest"),
    path("digests/<int:week>/", digests.digest, name="digest"),
    path("charts/", charts.charts, name="charts"),
]
