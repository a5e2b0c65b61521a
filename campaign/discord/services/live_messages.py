"""Due work: make the channel's messages show the campaign as it is now.

An act only notes that something may have changed. So a burst of moves, or a wait, ends in a single edit.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from http import HTTPStatus

from campaign.core import distant_deadlines, due_work
from campaign.core.boundary import Act, bookkeeping
from campaign.discord import client, registry, selectors
from campaign.discord.client import DiscordAnswer
from campaign.discord.messages import Json
from campaign.models import DiscordChannel, DiscordMessage, DueWork
from campaign.rules.seals import seal_of

FIRST_RETRY = timedelta(seconds=2)
MOST_DOUBLINGS = 7  # A little over four minutes.
LONGEST_WAIT = timedelta(hours=1)
NONCE_LENGTH = 25
DEADLINE_CHECK = distant_deadlines.at_most(LONGEST_WAIT)


@dataclass(frozen=True)
class _MessageChange:
    row: DiscordMessage
    message: Json
    is_final: bool


def note_change(act: Act) -> None:
    """The last step of every act. On a site with no application it makes no query."""
    if (
        selectors.has_application()
        and (act.is_announced or act.events)
        and selectors.channel_of(act.campaign)
    ):
        due_work.schedule(act, DiscordChannel.DUE_KIND, 0, at=act.now)


def update_when_due(due: DueWork) -> None:
    update(due.campaign_id)


def update(campaign_id: int) -> None:
    """Each change is chosen under the lock, and sent outside it."""
    while True:
        with bookkeeping(campaign_id) as act:
            change = _claim(act)
        if change is None:
            return
        answer = _send(change)
        with bookkeeping(campaign_id) as act:
            if not _record(act, change, answer):
                return


def _claim(act: Act) -> _MessageChange | None:
    """Marking the channel busy is what keeps two workers from sending its edits out of order."""
    channel, change = selectors.channel_of(act.campaign), None
    if channel and channel.busy_until and act.now < channel.busy_until <= act.now + LONGEST_WAIT:
        due_work.schedule(act, DiscordChannel.DUE_KIND, 0, at=channel.busy_until)
    elif channel and selectors.has_application() and (change := next(_changes(act, channel), None)):
        _hold(act, channel, due_work.LEASE)
    else:
        due_work.unschedule(act, DiscordChannel.DUE_KIND)
    return change


def _changes(act: Act, channel: DiscordChannel) -> Iterator[_MessageChange]:
    for kind, describe in registry.live_messages.items():
        unfinished = channel.messages.filter(kind=kind, is_final=False).values_list("subject", flat=True)
        for live in describe(act.campaign, list(unfinished)):
            message = live.message.as_json()
            row, _ = channel.messages.get_or_create(
                campaign=act.campaign, kind=kind, subject=live.subject, defaults={"seal": seal_of(message)}
            )
            if not row.discord_id or (row.seal, row.is_final) != (seal_of(message), live.is_final):
                yield _MessageChange(row, message, live.is_final)


def _send(change: _MessageChange) -> DiscordAnswer:
    row, channel_id = change.row, change.row.channel.discord_id
    if row.discord_id:
        return client.edit_message(channel_id, row.discord_id, change.message)
    return client.post_message(channel_id, change.message, nonce=seal_of([row.pk, row.seal])[:NONCE_LENGTH])


def _record(act: Act, change: _MessageChange, answer: DiscordAnswer) -> bool:
    """Whether to go on. What only a person can put right is left until the campaign next changes."""
    row = DiscordMessage.objects.filter(pk=change.row.pk).select_related("channel").first()
    if row is None:
        return True  # The channel was unlinked meanwhile.
    channel, wait, may_go_on = row.channel, answer.wait, True
    if answer.is_success:
        # A post that is tried again may be answered with the first try's message, whose seal the row has.
        row.seal = seal_of(change.message) if row.discord_id else row.seal
        row.is_final = change.is_final and row.seal == seal_of(change.message)
        row.discord_id = answer.body["id"]
        row.save()
        channel.failures, channel.problem = 0, ""
    elif answer.error_code == client.UNKNOWN_MESSAGE:
        row.discord_id, row.seal = "", seal_of([row.discord_id])  # Somebody deleted it, so it is posted anew.
        row.save()
    elif answer.status != HTTPStatus.TOO_MANY_REQUESTS:
        wait, may_go_on = FIRST_RETRY * 2**channel.failures, answer.may_pass
        channel.failures, channel.problem = min(channel.failures + 1, MOST_DOUBLINGS), answer.problem
        if row.discord_id:  # The edit may have been made, with only its answer lost.
            channel.messages.filter(pk=row.pk).update(seal="", is_final=False)
    _hold(act, channel, min(wait, LONGEST_WAIT))
    if not may_go_on:
        due_work.unschedule(act, DiscordChannel.DUE_KIND)
    return may_go_on


def _hold(act: Act, channel: DiscordChannel, span: timedelta) -> None:
    channel.busy_until = act.now + span
    channel.save()
    due_work.schedule(act, DiscordChannel.DUE_KIND, 0, at=channel.busy_until)
