"""A burst of notices as one plain-text mail."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from zoneinfo import ZoneInfo

from campaign.designs.file_text import one_line
from campaign.rules.notices import NoticeLine
from campaign.rules.words import listed


@dataclass(frozen=True)
class Letter:
    subject: str
    body: str


def compose(campaign: str, lines: Sequence[NoticeLine], *, zone: ZoneInfo) -> Letter:
    about = listed(dict.fromkeys(line.kind for line in lines)).capitalize()
    paragraphs = [
        "\n".join([one_line(heading), *(_written(line, zone) for line in group)])
        for heading, group in groupby(lines, key=lambda line: line.heading)
    ]
    # A mail reader would decode whatever follows “=?” in a header.
    return Letter(f"[{one_line(campaign).replace('=?', '= ?')}] {about}", "\n\n".join(paragraphs))


def _written(line: NoticeLine, zone: ZoneInfo) -> str:
    parts = [
        f"- {one_line(line.text)}",
        f"Time runs out on {line.deadline.astimezone(zone):%a %d %b at %H:%M %Z}." if line.deadline else "",
        line.link,
    ]
    return "\n  ".join(filter(None, parts))
