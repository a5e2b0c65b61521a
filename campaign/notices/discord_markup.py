"""Discord's addresses, markup and limits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from campaign.designs.file_text import one_line
from campaign.rules.notices import NoticeLine
from campaign.rules.refusal import Refusal

# An address with no version goes to version 6, whose waits are in milliseconds and not in seconds.
API = "https://discord.com/api/v10"
MOST_CHARACTERS = 2000
# Escaping can double a text. Cut to these, the longest line still fits in a message of its own.
LONGEST_TEXT = 400
LONGEST_HEADING = 120
LONGEST_NAME = 32
MOST_NAMED_IN_A_LINE = 5

SNOWFLAKE = r"[0-9]{17,20}"
_WEBHOOK = re.compile(
    r"(?i:https://(?:ptb\.|canary\.)?discord(?:app)?\.com)/api(?:/v[0-9]{1,2})?/webhooks/"
    rf"(?P<id>{SNOWFLAKE})/(?P<token>[\w-]{{20,200}})/?(?:\?thread_id=(?P<thread>{SNOWFLAKE}))?",
    re.ASCII,
)
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]]|^[-+]")
# A backslash does not stop these: a mention, an address, an emoji's name, a numbered list.
_JOINTS = re.compile(r"(?<=[@:])(?=\S)|(?<=\w\.)(?=[^\W\d])|(?<=\d)(?=\. )")


@dataclass(frozen=True)
class Webhook:
    id: str
    token: str = field(repr=False)
    thread: str | None = None

    @classmethod
    def parse(cls, address: str) -> "Webhook":
        if not (found := _WEBHOOK.fullmatch(address)):
            raise Refusal(
                "That is not a Discord webhook’s address. Use Copy Webhook URL in Discord: "
                "it gives one that starts with https://discord.com/api/webhooks/."
            )
        return cls(**found.groupdict())

    @property
    def url(self) -> str:
        """Built from the parts, so that nothing typed can choose the host."""
        return f"{API}/webhooks/{self.id}/{self.token}"


@dataclass(frozen=True)
class Post:
    content: str
    mentions: tuple[str, ...]
    line_count: int  # How many of the lines it had room for.


def escape(text: str, longest: int = LONGEST_TEXT) -> str:
    """Text that reads as it was typed, and does nothing."""
    text = one_line(text)
    if len(text) > longest:
        text = text[: longest - 1] + "…"
    return _JOINTS.sub("\N{ZERO WIDTH SPACE}", _MARKUP.sub(r"\\\g<0>", text))


def compose(campaign: str, lines: Sequence[NoticeLine]) -> Post:
    """As many of the lines as fit in one message."""
    post = Post(f"-# {escape(campaign, LONGEST_HEADING)}", (), 0)
    heading = None
    for line in lines:
        title = "" if line.heading == heading else f"\n**{escape(line.heading, LONGEST_HEADING)}**"
        content = f"{post.content}{title}\n- {_written(line)}"
        if post.line_count and length(content) > MOST_CHARACTERS:
            break
        ids = [person.discord_id for person in line.people[:MOST_NAMED_IN_A_LINE] if person.discord_id]
        post = Post(content, tuple(dict.fromkeys([*post.mentions, *ids])), post.line_count + 1)
        heading = line.heading
    return post


def length(content: str) -> int:
    """In UTF-16 units, the strictest way to count: an emoji is two."""
    return len(content.encode("utf-16-le")) // 2


def _written(line: NoticeLine) -> str:
    names = [
        f"<@{person.discord_id}>" if person.discord_id else escape(person.name, LONGEST_NAME)
        for person in line.people[:MOST_NAMED_IN_A_LINE]
    ]
    parts = [
        ", ".join(names),
        escape(line.text),
        f"time runs out <t:{int(line.deadline.timestamp())}:R>" if line.deadline else "",
        f"<{line.link}>" if line.link else "",
    ]
    return " · ".join(filter(None, parts))
