"""Deferring: the request puts an interaction aside, and due work carries it out and sends the reply."""

from datetime import datetime, timedelta
from http import HTTPStatus

from campaign.core import distant_deadlines, due_work
from campaign.core.boundary import Act, bookkeeping, require_unarchived
from campaign.discord import client, dispatch
from campaign.discord.client import DiscordAnswer
from campaign.discord.interactions import FIRST_RESPONSE_WITHIN, TOKEN_LIFE, Interaction
from campaign.discord.messages import Json
from campaign.discord.services import live_messages
from campaign.models import DeferredInteraction, DueWork
from campaign.rules.refusal import Refusal

TIME_ON_THE_WIRE = timedelta(seconds=0.5)
RETRY = timedelta(seconds=3)
DEADLINE_CHECK = distant_deadlines.at_most(TOKEN_LIFE)


def put_aside(campaign_id: int, interaction: Interaction, *, received_at: datetime) -> None:
    with bookkeeping(campaign_id) as act:
        require_unarchived(act.campaign)  # Its due work would wait until it was brought back.
        if act.now - received_at > FIRST_RESPONSE_WITHIN - TIME_ON_THE_WIRE:
            # Discord is about to tell the player that it failed, so it must not count.
            raise Refusal("The site was too busy, so nothing was done. Try again.")
        row, is_new = DeferredInteraction.objects.get_or_create(
            discord_id=interaction.id,
            defaults={
                "campaign": act.campaign,
                "received_at": received_at,
                "payload": interaction.model_dump(),
            },
        )
        if is_new:
            due_work.schedule(act, DeferredInteraction.DUE_KIND, row.pk, at=act.now)


def empty(act: Act) -> None:
    """An archived campaign does no due work, and should not hold tokens meanwhile."""
    DeferredInteraction.objects.filter(campaign=act.campaign).delete()
    due_work.unschedule(act, DeferredInteraction.DUE_KIND)


def answer_when_due(due: DueWork) -> None:
    with bookkeeping(due.campaign_id) as act:
        row = _claim(act, due)
    if row is None:
        return
    interaction = Interaction.model_validate(row.payload)
    reply = row.reply or _carry_out(interaction, due.campaign_id)
    answer = _send(interaction, reply) if reply else None
    with bookkeeping(due.campaign_id) as act:
        _record(act, row, reply, answer)
    live_messages.update(due.campaign_id)  # At once, to spare the player a wait for the next tick.


def _claim(act: Act, due: DueWork) -> DeferredInteraction | None:
    """Once its token has expired it is dropped, even if undone, for nobody could be told the result."""
    if not due_work.mark_done(act, due):
        return None
    rows = DeferredInteraction.objects.filter(pk=due.subject)
    row = rows.filter(payload__isnull=False, received_at__gt=act.now - TOKEN_LIFE).first()
    if row is None:
        rows.delete()
    else:
        due_work.schedule(act, due.kind, row.pk, at=act.now + due_work.LEASE)  # In case this worker dies.
    return row


def _carry_out(interaction: Interaction, campaign_id: int) -> Json | None:
    reply = dispatch.answer(interaction, campaign_id)
    return None if reply.is_receipt and interaction.is_on_a_public_message else reply.as_json()


def _send(interaction: Interaction, reply: Json) -> DiscordAnswer:
    send = client.follow_up_privately if interaction.is_on_a_public_message else client.edit_response
    return send(interaction.token, reply)


def _record(act: Act, row: DeferredInteraction, reply: Json | None, answer: DiscordAnswer | None) -> None:
    rows, expiry = DeferredInteraction.objects.filter(pk=row.pk), row.received_at + TOKEN_LIFE
    # A quick reply can overtake the response that deferred it, and Discord does not know the token till then.
    is_early = act.now < row.received_at + FIRST_RESPONSE_WITHIN
    if answer and (answer.may_pass or (is_early and answer.status == HTTPStatus.NOT_FOUND)):
        rows.update(reply=reply)
        due_at = min(act.now + (answer.wait or max(RETRY, act.now - row.received_at)), expiry)
    else:
        rows.update(payload=None, reply=None)
        due_at = expiry
    due_work.schedule(act, DeferredInteraction.DUE_KIND, row.pk, at=due_at)
