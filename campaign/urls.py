"""The pages of one campaign. Each feature lists its own, and they share the `campaign` namespace."""

from django.urls import include, path

app_name = "campaign"

urlpatterns = [
    path("", include("campaign.home.urls")),
    path("", include("campaign.armies.urls")),
    path("", include("campaign.market.urls")),
    path("", include("campaign.battles.urls")),
    path("", include("campaign.library.urls")),
    path("", include("campaign.people.urls")),
    path("", include("campaign.history.urls")),
    path("", include("campaign.notices.urls")),
    path("", include("campaign.api.urls")),
    path("", include("campaign.discord.urls")),
    path("", include("campaign.transfer.urls")),
    path("", include("campaign.showcase.urls")),
    path("", include("campaign.gm.urls")),
]
