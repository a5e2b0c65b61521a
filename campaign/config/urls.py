from allauth.account import views as account_views
from django.urls import include, path

from campaign.views import contact, health, invitations, welcome

handler500 = "campaign.views.outage.server_error"

urlpatterns = [
    path("", welcome.welcome, name="welcome"),
    path("healthz", health.health, name="health"),
    path("start/", welcome.start_campaign, name="start"),
    path("load/", welcome.load_campaign, name="load"),
    path("sample/", welcome.make_sample, name="sample"),
    path("join/<slug:token>/", invitations.join, name="join"),
    path("accounts/", contact.account, name="account"),
    path("mail/confirm/<str:token>/", contact.confirm_email, name="confirm_email"),
    path("mail/stop/<str:token>/", contact.stop_email, name="stop_email"),
    # Only these of allauth's pages: the rest need email, which accounts here need not have.
    path("accounts/signup/", account_views.signup, name="account_signup"),
    path("accounts/login/", account_views.login, name="account_login"),
    path("accounts/logout/", account_views.logout, name="account_logout"),
    path("accounts/password/", account_views.password_change, name="account_change_password"),
    path("accounts/password/set/", account_views.password_set, name="account_set_password"),
    path("accounts/inactive/", account_views.account_inactive, name="account_inactive"),
    path("accounts/social/", include("allauth.socialaccount.urls")),
    path("accounts/", include("allauth.socialaccount.providers.discord.urls")),
    path("quick/", include("auctions.quick_urls")),
    path("c/<int:campaign_id>/", include("campaign.urls")),
    path("c/<int:campaign_id>/fixers/", include("auctions.urls")),
    path("c/<int:campaign_id>/workshop/", include("workshop.urls")),
]
