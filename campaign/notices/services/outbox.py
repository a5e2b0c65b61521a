"""The last step of every act: write down who should hear of it."""

from collections.abc import Iterator, Sequence

from django.db.models import Min
from django.urls import reverse

from campaign.core import due_work
from campaign.core.boundary import Act
from campaign.core.prepared import prepared
from campaign.core.registry import Waiting
from campaign.history.selectors import digests
from campaign.home.selectors import waiting
from campaign.models import Event, Notice, Outlet
from campaign.notices import selectors as notices
from campaign.rules.digest import TITLES
from campaign.rules.notices import KIND_OF_TOPIC, NoticeKind, warning_time
from campaign.rules.seals import seal_of_text
from campaign.rules.topics import Topic

_outlets = prepared(notices.outlets)


def write(act: Act) -> None:
    """When nobody is listening, this is one query."""
    outlets = [outlet for outlet in _outlets(act.campaign) if outlet.is_open]
    if not outlets:
        return
    written = Notice.objects.bulk_create([*_follow_turns(act, outlets), *_news(act, outlets)])
    for outlet in {notice.outlet for notice in written}:
        schedule(act, outlet)


def schedule(act: Act, outlet: Outlet) -> None:
    """Make the outlet due when its first notice is, or when it may next be tried."""
    first = outlet.notices.filter(is_done=False).aggregate(at=Min("send_by"))["at"]
    if first is None:
        unschedule(act, outlet.pk)
    else:
        at = max(filter(None, (first, outlet.busy_until, outlet.retry_at)))
        due_work.schedule(act, Outlet.DUE_KIND, outlet.pk, at=at)


def unschedule(act: Act, outlet_id: int) -> None:
    due_work.unschedule(act, Outlet.DUE_KIND, outlet_id)


def empty(act: Act) -> None:
    """What was unsent when a campaign was archived would be stale by the time it came back."""
    Notice.objects.filter(campaign=act.campaign).delete()
    due_work.unschedule(act, Outlet.DUE_KIND)


def _notice(act: Act, outlet: Outlet, kind: NoticeKind, heading: str, text: str, path: str = "") -> Notice:
    return Notice(
        campaign=act.campaign,
        outlet=outlet,
        kind=kind,
        heading=heading,
        text=text,
        path=path,
        ready_at=act.now,
        send_by=act.now + outlet.gathers_for,
    )


def _follow_turns(act: Act, outlets: Sequence[Outlet]) -> list[Notice]:
    """Withdraw the notices of turns that have been taken, and give those of turns that have begun."""
    items = waiting.everything(act.campaign)
    current = {
        (outlet.pk, notice.turn): notice
        for outlet in outlets
        for item in items
        if _hears_of(outlet, item)
        for notice in _about_turn(act, outlet, item)
        if notice.kind in outlet.kinds
    }
    taken = []
    for known in Notice.objects.filter(campaign=act.campaign).exclude(turn=""):
        latest = current.pop((known.outlet_id, known.turn), None)
        if latest is None:
            taken.append(known.pk)
        elif latest.deadline != known.deadline:  # The clock was paused or resumed.
            Notice.objects.filter(pk=known.pk).update(deadline=latest.deadline)
    Notice.objects.filter(pk__in=taken).delete()
    return list(current.values())


def _is_chore(item: Waiting) -> bool:
    return not item.holds_up_others and item.deadline is None


def _hears_of(outlet: Outlet, item: Waiting) -> bool:
    if outlet.member:
        return waiting.is_for(outlet.member, item)
    return not _is_chore(item) and not (item.army and item.army.is_hidden)


def _about_turn(act: Act, outlet: Outlet, item: Waiting) -> Iterator[Notice]:
    player_id = item.borrower_id or (item.army.player_id if item.army else None)

    def notice(kind: NoticeKind, *marks: float) -> Notice:
        text = f"{item.army}: {item.text}" if item.army else item.text
        told = _notice(act, outlet, kind, kind.capitalize(), text, item.url)
        army_id = item.army.pk if item.army else None
        told.turn = _seal_of_turn(kind, army_id, player_id, item.url, item.text, item.turn, *marks)
        told.army_id, told.player_id, told.deadline = army_id, player_id, item.deadline
        return told

    turn = notice(NoticeKind.TURN)
    # Nobody needs mail about a chore that they have just made for themselves.
    turn.is_done = _is_chore(item) and outlet.member is not None and outlet.member.user == act.actor
    yield turn
    if item.deadline:
        warning = notice(NoticeKind.NEARLY_UP, item.deadline.timestamp())
        at = warning_time(act.now, item.deadline)
        warning.ready_at = warning.send_by = at or act.now
        warning.is_done = at is None
        yield warning


def _seal_of_turn(kind: NoticeKind, *facts: str | float | None) -> str:
    """Spelt exactly as the stored ones were, or an upgrade would tell every waiting turn again."""
    return seal_of_text(f"(<Kind.{kind.name}: '{kind}'>, {', '.join(map(repr, facts))})")


def _news(act: Act, outlets: Sequence[Outlet]) -> Iterator[Notice]:
    """A message can be passed on, so not even a GM's holds news of a hidden army."""
    events = [event for event in act.events if event.topic and not (event.army and event.army.is_hidden)]
    readers = [outlet for outlet in outlets if NoticeKind.DIGEST in outlet.kinds]
    endings = [event for event in events if event.topic == Topic.NEW_WEEK]
    digested = max((event.number for event in endings), default=0)
    for event in events:
        for outlet in outlets:
            if _wants(outlet, event) and not (outlet in readers and event.number < digested):
                topic = Topic(event.topic)
                heading = f"{TITLES[topic]} · {event.subject}"
                yield _notice(act, outlet, KIND_OF_TOPIC[topic], heading, event.text)
    if readers:
        for ending in endings:
            yield from _digest(act, readers, ending.week - 1)


def _wants(outlet: Outlet, event: Event) -> bool:
    """Results are everyone's news. Deliveries are mailed only to whoever runs the army."""
    kind = KIND_OF_TOPIC.get(Topic(event.topic))
    if kind is NoticeKind.DELIVERIES and outlet.member and not waiting.runs(outlet.member, event.army):
        return False
    return kind in outlet.kinds


def _digest(act: Act, readers: Sequence[Outlet], week: int) -> Iterator[Notice]:
    lines = list(digests.digest(act.campaign, week, with_hidden=False).in_words(act.campaign.money))
    page = reverse("campaign:digest", args=[act.campaign.pk, week])
    for outlet in readers:
        yield from (_notice(act, outlet, NoticeKind.DIGEST, heading, text) for heading, text in lines)
        yield _notice(act, outlet, NoticeKind.DIGEST, f"Week {week + 1} has begun", f"Read week {week}", page)
