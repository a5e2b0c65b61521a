"""Your account, its email address, and the pages that links in mail lead to."""

from http import HTTPStatus
from typing import Any

from allauth.account import views as allauth_views
from allauth.account.models import EmailConfirmationHMAC
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.csrf import csrf_exempt

from campaign.notices import selectors as notices
from campaign.notices.services import contact, mail_links
from campaign.people.forms.accounts import AddEmailForm, DiscordIdForm
from campaign.people.selectors import people
from campaign.rules.refusal import Refusal
from campaign.web.access import signed_in_user
from campaign.web.submitting import posted


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    signs_in_by_discord = bool(notices.discord_sign_ins([user]))
    form = DiscordIdForm(posted(request), user=user, signs_in_by_discord=signs_in_by_discord)
    if form.is_valid():
        contact.set_discord_id(user, form.cleaned_data["discord_id"])
        messages.success(request, "Your Discord user ID is saved.")
        return redirect("account")
    kinds = {outlet.member_id: outlet.kinds for outlet in notices.mailboxes_of(user)}
    context = {
        "form": form,
        "email_form": AddEmailForm(user),
        "campaigns": [(each.campaign, kinds.get(each.pk)) for each in people.memberships_of(user)],
    }
    return render(request, "account/settings.html", context)


class EmailView(allauth_views.EmailView):  # type: ignore[misc]
    form_class = AddEmailForm
    success_url = reverse_lazy("account")

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.SENDS_MAIL:
            messages.error(request, "This site cannot send email.")
            return redirect("account")
        try:
            return super().post(request, *args, **kwargs)
        except Refusal as refusal:
            messages.error(request, f"Your address is saved. {refusal}")
            return redirect("account")


# Opening a link changes nothing until its button is pressed, since mail scanners open links too.


def confirm_email(request: HttpRequest, key: str) -> Any:
    if not EmailConfirmationHMAC.from_key(key):
        return _dead_link(request)
    return allauth_views.confirm_email(request, key=key)


def old_confirmation_link(request: HttpRequest, token: str) -> HttpResponse:
    if not (address := mail_links.read_old_confirmation_link(token)):
        return _dead_link(request)
    return redirect("account_confirm_email", EmailConfirmationHMAC(address).key)


@csrf_exempt  # A mail reader's own Unsubscribe button posts here (RFC 8058). The signature is the proof.
def stop_email(request: HttpRequest, token: str) -> HttpResponse:
    if not (found := mail_links.read_stop_link(token)):
        return _dead_link(request)
    address, campaign_id = found
    member = people.memberships_of(address.user).filter(campaign=campaign_id).first() if campaign_id else None
    is_done = request.method == "POST"
    if is_done and member:
        contact.stop_campaign_mail(member)
    elif is_done and campaign_id is None:
        address.remove()
    what = f"from {member.campaign if member else 'that campaign'}" if campaign_id else "to this address"
    context = {"what": what, "is_done": is_done, "removes_address": campaign_id is None}
    return render(request, "account/stop_email.html", context)


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "account/dead_link.html", status=HTTPStatus.NOT_FOUND)
