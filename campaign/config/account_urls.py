"""Only those of allauth's pages that this site uses, so that none is reached in allauth's own look."""

from allauth.account import views as allauth
from allauth.socialaccount.providers.discord import views as discord
from django.urls import include, path, re_path

from campaign.people.views import contact, sign_in

urlpatterns = [
    path("", contact.account, name="account"),
    path("signup/", allauth.signup, name="account_signup"),
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("reauthenticate/", allauth.reauthenticate, name="account_reauthenticate"),
    path("email/", contact.EmailView.as_view(), name="account_email"),
    path("confirm-email/<str:key>/", contact.confirm_email, name="account_confirm_email"),
    path("password/", allauth.password_change, name="account_change_password"),
    path("password/set/", allauth.password_set, name="account_set_password"),
    path("password/reset/", sign_in.PasswordResetView.as_view(), name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
    path("social/", include("allauth.socialaccount.urls")),
    path("discord/login/", sign_in.needs_discord(discord.oauth2_login), name="discord_login"),
    path("discord/login/callback/", sign_in.needs_discord(discord.oauth2_callback), name="discord_callback"),
]
