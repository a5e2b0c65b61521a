"""A game as an iCalendar event (RFC 5545)."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime

_LONGEST_LINE = 75  # In bytes.
_USUAL_LENGTH = "PT3H"


def calendar_file(*, uid: str, title: str, starts_at: datetime, notes: str, url: str, now: datetime) -> str:
    """A calendar that already has an event with this `uid` updates it."""
    lines = [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//Stormcrow//Battles//EN",
        "BEGIN:VEVENT",
        f"UID:{_text(uid)}",
        f"DTSTAMP:{_moment(now)}",
        f"DTSTART:{_moment(starts_at)}",
        f"DURATION:{_USUAL_LENGTH}",
        f"SUMMARY:{_text(title)}",
        f"DESCRIPTION:{_text(notes)}",
        f"URL:{url}",
        "END:VEVENT",
        "END:VCALENDAR",
    ]
    return "".join(f"{piece}\r\n" for line in lines for piece in _folded(line))


def _moment(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y%m%dT%H%M%SZ}"


def _text(text: str) -> str:
    lines = re.sub(r"[\\;,]", r"\\\g<0>", text).splitlines()
    return re.sub(r"[\x00-\x1f\x7f]", " ", r"\n".join(lines))


def _folded(line: str) -> Iterator[str]:
    """A long line goes on after a space, and is never cut inside a character."""
    piece = ""
    for character in line:
        if len((piece + character).encode()) > _LONGEST_LINE:
            yield piece
            piece = " "
        piece += character
    yield piece
