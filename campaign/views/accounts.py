"""Who may make an account: the first visitor, anyone invited, or everyone if the operator says so."""

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest

from campaign.selectors import people

INVITATION_IN_SESSION = "invitation"


def may_sign_up(request: HttpRequest) -> bool:
    token = request.session.get(INVITATION_IN_SESSION)
    return settings.OPEN_SIGNUP or people.has_no_accounts() or bool(token and people.open_invitation(token))


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return str(self.get_login_redirect_url(request))
