from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.hosting import checks, first_account, options, owner


@require_safe
def open_first_account_link(request: HttpRequest, token: str) -> HttpResponse:
    """A wrong or used link leads to the same page, which then says why it cannot make an account."""
    if first_account.is_token(token):
        request.session[first_account.TOKEN_IN_SESSION] = token
    return redirect("account_signup")


@login_required
@require_safe
def server(request: HttpRequest) -> HttpResponse:
    _require_owner(request)
    context = {"findings": checks.everything(request), "offers_samples": options.offers_samples()}
    return render(request, "campaign/hosting/server.html", context)


@login_required
@require_POST
def offer_samples(request: HttpRequest) -> HttpResponse:
    _require_owner(request)
    options.set_offers_samples(request.POST.get("offer") == "yes")
    return redirect(reverse("server") + "#samples")


def _require_owner(request: HttpRequest) -> None:
    if request.user != owner.account():
        raise PermissionDenied("Only the server’s owner can open this page.")
