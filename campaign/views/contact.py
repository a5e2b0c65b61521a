"""The account's own settings, and the pages that links in mail lead to."""

from http import HTTPStatus

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt

from campaign.forms.notices import ContactForm
from campaign.models import User
from campaign.rules.refusal import Refusal
from campaign.selectors import notices, people
from campaign.services.notices import contact, mail
from campaign.views.access import signed_in_user
from campaign.views.submitting import posted


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form = ContactForm(posted(request), user=user, signs_in_by_discord=bool(notices.discord_sign_ins([user])))
    if form.is_valid():
        contact.set_discord_id(user, form.cleaned_data["discord_id"])
        contact.set_address(user, form.cleaned_data.get("email", user.email))
        wants_link = "email" in form.changed_data or "again" in request.POST
        if wants_link and user.email and not user.email_is_confirmed:
            _ask_to_confirm(request, user)
        else:
            messages.success(request, "Your settings are saved.")
        return redirect("account")
    kinds = {outlet.member_id: outlet.kinds for outlet in notices.mailboxes_of(user)}
    context = {
        "form": form,
        "sends_mail": settings.SENDS_MAIL,
        "campaigns": [(each.campaign, kinds.get(each.pk)) for each in people.memberships_of(user)],
    }
    return render(request, "account/settings.html", context)


def _ask_to_confirm(request: HttpRequest, user: User) -> None:
    try:
        contact.ask_to_confirm(user)
    except Refusal as refusal:
        messages.error(request, f"Your address is saved. {refusal}")
    else:
        messages.success(request, f"A link is on its way to {user.email}. Open it to confirm the address.")


# Opening either link changes nothing until its button is pressed, since mail scanners open links too.


def confirm_email(request: HttpRequest, token: str) -> HttpResponse:
    if not (found := mail.CONFIRM.read(token)):
        return _dead_link(request)
    owner, _ = found
    if request.method == "POST":
        contact.confirm(owner)
        return redirect(request.path)
    return render(request, "account/confirm_email.html", {"owner": owner})


@csrf_exempt  # A mail reader's own Unsubscribe button posts here (RFC 8058). The signature is the proof.
def stop_email(request: HttpRequest, token: str) -> HttpResponse:
    if not (found := mail.STOP.read(token)):
        return _dead_link(request)
    owner, campaign_id = found
    member = people.memberships_of(owner).filter(campaign=campaign_id).first() if campaign_id else None
    is_done = request.method == "POST"
    if is_done and member:
        contact.stop_campaign_mail(member)
    elif is_done and campaign_id is None:
        contact.set_address(owner, "")
    what = f"from {member.campaign if member else 'that campaign'}" if campaign_id else "to this address"
    return render(request, "account/stop_email.html", {"what": what, "is_done": is_done})


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "account/dead_link.html", status=HTTPStatus.NOT_FOUND)
