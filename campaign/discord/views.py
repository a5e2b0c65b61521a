"""The address to which Discord sends interactions, and the GM's set-up page."""

from http import HTTPStatus

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from campaign.discord import dispatch, selectors, set_up
from campaign.discord.interactions import INCOMING, InteractionType, Ping, ResponseType, is_signed
from campaign.discord.messages import EPHEMERAL, Json, Message, Prompt
from campaign.discord.services import channels, inbox
from campaign.models import Membership
from campaign.rules.refusal import Refusal
from campaign.web.access import gm_view, needs_account
from campaign.web.pages import Link, page, url
from campaign.web.submitting import perform


@csrf_exempt
@require_POST
def interactions(request: HttpRequest) -> HttpResponse:
    received_at = timezone.now()
    if not selectors.has_application():
        raise Http404
    if not is_signed(
        request.body,
        signature=request.headers.get("X-Signature-Ed25519", ""),
        timestamp=request.headers.get("X-Signature-Timestamp", ""),
        public_key=settings.DISCORD_PUBLIC_KEY,
        now=received_at,
    ):
        return _error("The signature is wrong, or its time is not now.", HTTPStatus.UNAUTHORIZED)
    try:
        interaction = INCOMING.validate_json(request.body)
    except ValidationError:
        return _error("That is not an interaction that this site takes.", HTTPStatus.BAD_REQUEST)
    if isinstance(interaction, Ping):
        return JsonResponse({"type": ResponseType.PONG})
    try:
        if shown := dispatch.answer_at_once(interaction):
            return JsonResponse(_showing(shown))
        inbox.put_aside(dispatch.campaign_id_of(interaction), interaction, received_at=received_at)
    except Refusal as refusal:
        return JsonResponse(_showing(Message([str(refusal)])))
    if interaction.type is InteractionType.BUTTON:
        return JsonResponse({"type": ResponseType.ACKNOWLEDGED})
    return JsonResponse({"type": ResponseType.MESSAGE_TO_COME, "data": {"flags": EPHEMERAL}})


def _error(text: str, status: HTTPStatus) -> HttpResponse:
    return HttpResponse(text, content_type="text/plain", status=status)


def _showing(shown: Message | Prompt) -> Json:
    if isinstance(shown, Prompt):
        return {"type": ResponseType.PROMPT, "data": shown.as_json()}
    return {"type": ResponseType.MESSAGE, "data": shown.as_json() | {"flags": EPHEMERAL}}


@gm_view
@needs_account
def set_up_page(request: HttpRequest, member: Membership) -> HttpResponse:
    channel, site_steps = selectors.channel_of(member.campaign), set_up.site_steps()
    return page(
        request,
        member,
        "campaign/discord/set_up.html",
        title="Play from Discord",
        back=Link("Notifications", url(member, "campaign:notifications")),
        channel=channel,
        site_steps=site_steps,
        is_site_ready=all(step.is_done for step in site_steps),
        campaign_steps=list(set_up.campaign_steps(member, channel)) if selectors.has_application() else [],
    )


@gm_view
def try_again(request: HttpRequest, member: Membership) -> HttpResponse:
    return perform(request, member, channels.try_again, then=url(member, "campaign:discord"))


@gm_view
def unlink(request: HttpRequest, member: Membership) -> HttpResponse:
    return perform(request, member, channels.unlink, then=url(member, "campaign:discord"))
