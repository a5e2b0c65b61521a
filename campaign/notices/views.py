"""A campaign's notifications: each member's mail, the GM's webhook, and the count in the tab's title."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from campaign.discord import selectors as discord
from campaign.home.selectors import waiting
from campaign.models import Membership
from campaign.notices import selectors as notices
from campaign.notices.forms import MailForm, WebhookForm
from campaign.notices.services import outlets
from campaign.web.access import gm_view, member_view, needs_account
from campaign.web.pages import Link, absolute_url, live_page, url
from campaign.web.submitting import form_page, perform, posted, submit


def _back(member: Membership) -> Link:
    return Link("Notifications", url(member, "campaign:notifications"))


@never_cache
@member_view
def waiting_count(request: HttpRequest, member: Membership) -> HttpResponse:
    """A request of its own, so that no page pays for it."""
    return JsonResponse({"count": len(waiting.on(member)), "version": member.campaign.version})


@member_view
@needs_account
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    everyones = {outlet.member: outlet for outlet in notices.with_backlog(member.campaign)}
    mailbox = everyones.get(member)
    form = MailForm(posted(request), initial={"kinds": mailbox.kinds if mailbox else []})
    if done := submit(request, member, form, outlets.choose_mail, then=request.path):
        messages.success(request, "Your email settings are saved.")
        return done
    return live_page(
        request,
        member,
        "campaign/notices/notifications.html",
        form=form,
        mailbox=mailbox,
        webhook=everyones.get(None),
        can_be_mentioned=bool(notices.discord_ids([member.user])[member.user]),
        channel=discord.channel_of(member.campaign) if discord.has_application() else None,
        is_connected=bool(notices.discord_sign_ins([member.user])),
        failing=[
            outlet
            for owner, outlet in everyones.items()
            if member.is_gm and owner not in (None, member) and outlet.problem
        ],
    )


@member_view
def test_mail(request: HttpRequest, member: Membership) -> HttpResponse:
    return perform(request, member, outlets.test_mail, then=_back(member).url)


@sensitive_post_parameters("address")
@gm_view
@needs_account
def webhook(request: HttpRequest, member: Membership) -> HttpResponse:
    form = WebhookForm(posted(request), outlet=notices.webhook(member.campaign))
    origin = absolute_url(request, "/").removesuffix("/")
    return form_page(
        request,
        member,
        form,
        outlets.set_webhook.given(origin=origin),
        then=_back(member).url,
        template="campaign/notices/webhook.html",
        title="Post to Discord",
        intro="Everyone in the channel reads these, so hidden armies are left out.",
        button="Save",
        back=_back(member),
        links_lead_to=settings.SITE_URL or origin,
    )


@gm_view
def test_webhook(request: HttpRequest, member: Membership) -> HttpResponse:
    return perform(request, member, outlets.test_webhook, then=_back(member).url)


@gm_view
def remove_webhook(request: HttpRequest, member: Membership) -> HttpResponse:
    return perform(request, member, outlets.remove_webhook, then=_back(member).url)
