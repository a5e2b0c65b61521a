"""The other ways in: a reset link, and Discord. Each depends on what the operator has set up."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account import views as allauth_views
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.people.forms.accounts import ResetPasswordForm
from campaign.rules.refusal import Refusal


class PasswordResetView(allauth_views.PasswordResetView):  # type: ignore[misc]
    form_class = ResetPasswordForm

    def form_valid(self, form: ResetPasswordForm) -> Any:
        if not settings.SENDS_MAIL:
            return redirect("account_reset_password")  # The page says whom to ask.
        try:
            return super().form_valid(form)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            return self.form_invalid(form)


def needs_discord(view: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """allauth's views for a provider fail with a server error when it has no client id."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if "discord" not in settings.SOCIALACCOUNT_PROVIDERS:
            raise Http404
        return view(request)

    return guarded
