from django.urls import include, path

from campaign.discord import views as discord
from campaign.home.views import samples, welcome
from campaign.hosting import views as hosting
from campaign.people.views import contact, invitations
from campaign.web import health
from campaign.web.limits import API_ROOT

handler500 = "campaign.web.outage.server_error"

urlpatterns = [
    path("", welcome.welcome, name="welcome"),
    path("healthz", health.health, name="health"),
    path("server/", hosting.server, name="server"),
    path("server/samples/", hosting.offer_samples, name="offer_samples"),
    path("first-account/<slug:token>/", hosting.open_first_account_link, name="first_account"),
    path("start/", welcome.start_campaign, name="start"),
    path("load/", welcome.load_campaign, name="load"),
    path("sample/", samples.make, name="sample"),
    path("join/<slug:token>/", invitations.join, name="join"),
    path("accounts/", include("campaign.config.account_urls")),
    path("mail/confirm/<str:token>/", contact.old_confirmation_link, name="confirm_email"),
    path("mail/stop/<str:token>/", contact.stop_email, name="stop_email"),
    path(API_ROOT.removeprefix("/"), include("campaign.config.api_urls")),
    path("discord/interactions/", discord.interactions, name="discord_interactions"),
    path("show/", include("campaign.showcase.public_urls")),
    path("quick/", include("auctions.quick_urls")),
    path("c/<int:campaign_id>/fixers/", include("auctions.urls")),
    path("c/<int:campaign_id>/workshop/", include("workshop.urls")),
    path("c/<int:campaign_id>/", include("campaign.urls")),
]
