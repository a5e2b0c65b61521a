"""How allauth behaves here: who may make an account, its mail, its lock-out and its words."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import filter_users_by_username
from allauth.core import ratelimit
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse

from campaign.home.services import visitors
from campaign.hosting import first_account
from campaign.models import User
from campaign.notices.services import account_mail, contact
from campaign.people.selectors import people
from campaign.people.services import passwords
from campaign.rules.refusal import Refusal
from campaign.web import guest_sessions

INVITATION_IN_SESSION = "invitation"


def may_sign_up(request: HttpRequest) -> bool:
    """Every way of making an account must ask this, whether by password, by Discord or from a guest."""
    if people.has_no_accounts():
        return first_account.may_be_made_by(request)
    token = request.session.get(INVITATION_IN_SESSION)
    return settings.OPEN_SIGNUP or bool(token and people.open_invitation(token))


def site_abilities(request: HttpRequest) -> dict[str, object]:
    """A context processor, since allauth's own views draw most of the pages that need these."""
    return {
        "sends_mail": settings.SENDS_MAIL,
        "offers_discord": "discord" in settings.SOCIALACCOUNT_PROVIDERS,
        "has_no_accounts": people.has_no_accounts,  # Not called here, since few pages ask.
    }


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "duplicate_email": "That address is already on your account.",
        "enter_current_password": "That is not your current password.",
        "incorrect_password": "That is not your password.",
        "too_many_login_attempts": f"Too many failed sign-ins. Wait {settings.LOCK_OUT_MINUTES} minutes and "
        "try again. If you have forgotten your password, resetting it ends the wait.",
        "username_password_mismatch": "The username or the password is not correct.",
        "username_taken": "That username is taken. If the account is yours, sign in to it.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request)

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> Any:
        user.is_superuser = people.has_no_accounts()  # The first account owns the server.
        return super().save_user(request, user, form, commit)

    def post_login(self, request: HttpRequest, user: User, **details: Any) -> Any:
        for guest in guest_sessions.all_guests(request):
            if guest.is_visitor:
                visitors.keep(guest, by=user)
                guest_sessions.forget(request, guest.campaign_id)
                messages.success(request, f"The {guest.campaign} that you were trying is now yours to keep.")
        return super().post_login(request, user, **details)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def set_password(self, user: User, password: str) -> None:
        super().set_password(user, password)
        passwords.revoke_api_tokens(user)

    def is_reauthentication_required(self, **_: Any) -> bool:
        """A new address or Discord account is a new way in, so a borrowed phone must not be enough."""
        return bool(self.request.user.has_usable_password())

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        """Failures count against the present password, so any way of changing it lifts the lock-out."""
        name = credentials.get("username", "")
        password_hash = filter_users_by_username(name).values_list("password", flat=True).first()
        return f"{name.lower()}:{password_hash}"

    # Links in mail start with the configured address, since a visitor chooses the request's host.

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: EmailConfirmationHMAC, signup: bool
    ) -> None:
        if not ratelimit.consume(request, action="confirmation_mail"):
            raise Refusal(
                f"At most {settings.CONFIRMATIONS_AN_HOUR} links are sent in an hour. Try again later."
            )
        address = emailconfirmation.email_address
        link = settings.SITE_URL + reverse("account_confirm_email", args=[emailconfirmation.key])
        account_mail.send_confirmation(address.user, address.email, link=link)

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        path = reverse("account_reset_password_from_key", args=[context["uid"], context["key"]])
        account_mail.send_password_reset(user, email, link=settings.SITE_URL + path)

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        if is_confirmed := bool(super().confirm_email(request, email_address)):
            contact.tell_of_waiting_turns(email_address.user)
        return is_confirmed


class DiscordAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultSocialAccountAdapter.error_messages | {
        "no_password": "Discord is your only way to sign in. Set a password before you disconnect it."
    }

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: SocialAccount) -> str:
        return reverse("account")
