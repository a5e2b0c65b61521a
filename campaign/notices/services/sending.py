"""Due work: take an outlet's notices under the lock, send them outside it, and record how it went."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from zoneinfo import ZoneInfo

from django.conf import settings

from campaign.core.boundary import Act, acting_as_system, bookkeeping
from campaign.models import DueWork, Notice, Outlet
from campaign.notices import discord_markup, letters
from campaign.notices import selectors as notices
from campaign.notices.services import mail, outbox, outlets, webhooks
from campaign.rules.notices import MOST_TRIES, NoticeKind, SendResult, SendStatus, retry_delay

# Longer than any sending takes. If the sender dies, its notices are tried again after this.
CLAIM = timedelta(minutes=2)


@dataclass(frozen=True)
class _Batch:
    outlet: Outlet
    notices: Sequence[Notice]


def send_when_due(due: DueWork) -> None:
    with bookkeeping(due.campaign_id) as act:
        batch = _claim(act, due.subject)
    if batch is None:
        return
    outcome, sent = _send(batch)
    # Open pages are refreshed only for an outcome that somebody may be watching for.
    is_news = outcome.problem != batch.outlet.problem or any(
        notice.kind == NoticeKind.TEST for notice in sent
    )
    with (acting_as_system if is_news else bookkeeping)(due.campaign_id) as act:
        if outlet := notices.outlets(act.campaign).filter(pk=batch.outlet.pk).first():
            _record(act, outlet, outcome, sent)


def _claim(act: Act, outlet_id: int) -> _Batch | None:
    """Marking the outlet busy is what stops a task that is delivered twice from sending twice."""
    outlet = notices.outlets(act.campaign).filter(pk=outlet_id).first()
    if outlet is None:
        outbox.unschedule(act, outlet_id)
        return None
    outlet.campaign = act.campaign
    if not outlet.is_open:
        outlet.notices.all().delete()
    outlet.notices.filter(deadline__lte=act.now).update(is_done=True)
    must_wait = any(until and until > act.now for until in (outlet.busy_until, outlet.retry_at))
    ready = [] if must_wait else notices.ready(outlet, act.now)
    is_due = any(notice.send_by <= act.now for notice in ready)
    if is_due:
        outlet.busy_until = act.now + CLAIM
        outlet.save(update_fields=["busy_until"])
    outbox.schedule(act, outlet)
    return _Batch(outlet, ready) if is_due else None


def _send(batch: _Batch) -> tuple[SendResult, Sequence[Notice]]:
    """What does not fit in one of Discord's messages stays for the next."""
    outlet, campaign = batch.outlet, batch.outlet.campaign
    lines = notices.lines(outlet, batch.notices)
    if outlet.member:
        letter = letters.compose(campaign.name, lines, zone=ZoneInfo(campaign.time_zone))
        return mail.send(outlet.member.user, letter, campaign=campaign), batch.notices
    post = discord_markup.compose(campaign.name, lines)
    outcome = webhooks.send(outlet.webhook, post, site=settings.SITE_URL or outlet.origin)
    return outcome, batch.notices[: post.line_count]


def _record(act: Act, outlet: Outlet, outcome: SendResult, sent: Sequence[Notice]) -> None:
    if outcome.verdict is SendStatus.GONE:
        outlets.lose_webhook(act, outlet)
        return
    outlet.busy_until, outlet.retry_at, outlet.problem = act.now + outcome.wait, None, outcome.problem
    if outcome.verdict is SendStatus.FAILED:
        outlet.failures += 1
        if outlet.failures < MOST_TRIES:
            outlet.retry_at = act.now + retry_delay(outlet.failures)
        else:
            outlet.problem += f" After {MOST_TRIES} tries, the waiting messages were discarded."
            _finish(outlet, notices.ready(outlet, act.now))
    elif outcome.verdict is not SendStatus.TOO_FAST:
        _finish(outlet, sent)
        if outcome.verdict is SendStatus.SENT:
            outlet.last_sent_at = act.now
    outlet.save()
    outbox.schedule(act, outlet)


def _finish(outlet: Outlet, finished: Sequence[Notice]) -> None:
    outlet.failures = 0
    rows = outlet.notices.filter(pk__in=[notice.pk for notice in finished])
    rows.filter(turn="").delete()
    rows.update(is_done=True)
