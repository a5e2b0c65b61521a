"""What can be shown in Discord. Every text is escaped and cut to size here, so callers give plain words."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from typing import Any

from django.conf import settings

from campaign.designs.file_text import one_line
from campaign.notices.discord_markup import LONGEST_HEADING, MOST_CHARACTERS, escape, length
from campaign.rules.words import counted

Json = dict[str, Any]

EPHEMERAL = 1 << 6  # The flag of a message that only one person can see.
BUTTONS_IN_A_ROW = 5
MOST_BUTTONS = 25
LONGEST_BUTTON_LABEL = 80
LONGEST_PROMPT_LABEL = 45
LONGEST_HINT = 100
LONGEST_TYPED = 40
_ROOM_FOR_THE_LAST_LINE = 80


class ComponentType(IntEnum):
    ROW = 1
    BUTTON = 2
    TEXT_INPUT = 4
    LABEL = 18


class ButtonStyle(IntEnum):
    PRIMARY = 1
    PLAIN = 2
    DANGER = 4
    LINK = 5


@dataclass(frozen=True)
class Button:
    label: str
    custom_id: str  # From `Control.carrying`.
    style: ButtonStyle = ButtonStyle.PLAIN

    def as_json(self) -> Json:
        return _button(self.label, self.style) | {"custom_id": self.custom_id}


@dataclass(frozen=True)
class PageButton:
    """Opens a page of this site."""

    label: str
    path: str

    def as_json(self) -> Json:
        return _button(self.label, ButtonStyle.LINK) | {"url": settings.SITE_URL + self.path}


@dataclass(frozen=True)
class BoldLine:
    text: str


@dataclass(frozen=True)
class Countdown:
    deadline: datetime


MessageLine = str | BoldLine | Countdown


@dataclass(frozen=True)
class Message:
    """Put what matters most first, since the lines that do not fit are only counted."""

    lines: Sequence[MessageLine]
    buttons: Sequence[Button | PageButton] = ()
    is_receipt: bool = False  # It only says what the channel's own message is about to show.

    def as_json(self) -> Json:
        buttons = [button.as_json() for button in self.buttons[:MOST_BUTTONS]]
        rows = [
            buttons[start : start + BUTTONS_IN_A_ROW] for start in range(0, len(buttons), BUTTONS_IN_A_ROW)
        ]
        return {
            "content": _fitted([_written(line) for line in self.lines]),
            "components": [{"type": ComponentType.ROW, "components": row} for row in rows],
            "allowed_mentions": {"parse": []},
        }


@dataclass(frozen=True)
class PromptField:
    name: str
    label: str
    hint: str
    value: str = ""
    is_required: bool = True

    def as_json(self) -> Json:
        box = {
            "type": ComponentType.TEXT_INPUT,
            "custom_id": self.name,
            "style": 1,  # One line.
            "max_length": LONGEST_TYPED,
            "required": self.is_required,
        }
        return {
            "type": ComponentType.LABEL,
            "label": _cut(self.label, LONGEST_PROMPT_LABEL),
            "description": _cut(self.hint, LONGEST_HINT),
            "component": box | ({"value": self.value} if self.value else {}),
        }


@dataclass(frozen=True)
class Prompt:
    """A small form, which Discord calls a modal."""

    title: str
    custom_id: str  # From `Control.carrying`, of the control that takes what is typed.
    fields: Sequence[PromptField]

    def as_json(self) -> Json:
        return {
            "title": _cut(self.title, LONGEST_PROMPT_LABEL),
            "custom_id": self.custom_id,
            "components": [field.as_json() for field in self.fields],
        }


def _button(label: str, style: ButtonStyle) -> Json:
    return {"type": ComponentType.BUTTON, "style": style, "label": _cut(label, LONGEST_BUTTON_LABEL)}


def _cut(label: str, longest: int) -> str:
    """Discord reads no markup in a label, so it needs no escaping."""
    label = one_line(label) or "…"
    while length(label) > longest:
        label = label[:-2] + "…"
    return label


def _written(line: MessageLine) -> str:
    match line:
        case BoldLine(text):
            return f"**{escape(text, LONGEST_HEADING)}**"
        case Countdown(deadline):
            return f"Time runs out <t:{int(deadline.timestamp())}:R>."
    return escape(line)


def _fitted(lines: Sequence[str]) -> str:
    if length(whole := "\n".join(lines)) <= MOST_CHARACTERS:
        return whole
    room = MOST_CHARACTERS - _ROOM_FOR_THE_LAST_LINE
    shown = next(count for count in range(len(lines)) if length("\n".join(lines[: count + 1])) > room)
    return "\n".join([*lines[:shown], f"-# See the site for {counted(len(lines) - shown, 'more line')}."])
