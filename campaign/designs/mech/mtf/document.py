"""The syntax of an MTF: bytes in, keyed values and blocks of slot lines out."""

import re
from dataclasses import dataclass, field

from campaign.designs.errors import UnreadableFile
from campaign.designs.file_text import check_size, checked_text, decode, filled_lines

_MAX_BLOCK_LINES = 24

_HEADINGS = {
    "head": "HD",
    "center torso": "CT",
    "right torso": "RT",
    "left torso": "LT",
    "right arm": "RA",
    "left arm": "LA",
    "right leg": "RL",
    "left leg": "LL",
    "center leg": "CL",
    "front right leg": "RA",
    "front left leg": "LA",
    "rear right leg": "RL",
    "rear left leg": "LL",
}
# The keys that can follow the names in an old header. Any other line there is a name, colon or not.
_AFTER_NAMES = re.compile(
    r"(chassis|model|clanname|mul id|uuid|config|techbase|era|source|rules level|role|mass|quirk)\s*:",
    re.IGNORECASE,
)
# A slot line has no colon, unless it is that of a size mark.
_KEYED = re.compile(r"([^:]*):(?!size:)(.*)", re.IGNORECASE)


@dataclass
class Document:
    values: dict[str, str] = field(default_factory=dict)
    blocks: dict[str, list[str]] = field(default_factory=dict)  # By section code.
    slotless: list[str] = field(default_factory=list)
    quirks: list[str] = field(default_factory=list)
    weapon_quirks: list[str] = field(default_factory=list)
    last_block: str | None = None  # The block in which the file ends, if it ends in one.
    ends_mid_line: bool = False

    def text(self, key: str) -> str:
        """The value of a key, or "" if the file lacks it."""
        return checked_text(self.values.get(key, ""), f'"{key}" line')

    def required(self, key: str) -> str:
        if value := self.text(key):
            return value
        raise UnreadableFile(f'The file is incomplete: it has no "{key}".')


def parse(data: bytes) -> Document:
    check_size(len(data), "an MTF")
    text = decode(data, "an MTF")
    lines = filled_lines(text)
    document = Document(ends_mid_line=not text.endswith(("\r", "\n")))
    for line in _with_keyed_names(lines):
        _take(line, document)
    if not document.values.keys() & {"chassis", "version"}:
        raise UnreadableFile('This is not an MTF file: it has no "chassis:" or "Version:" line.')
    return document


def _with_keyed_names(lines: list[str]) -> list[str]:
    """The old header has the chassis and the model, if any, on bare lines. Give them the new one's keys."""
    if not re.match(r"version\s*:", lines[0], re.IGNORECASE):
        return lines
    start = 2 if len(lines) > 1 and re.match(r"generator\s*:", lines[1], re.IGNORECASE) else 1
    names = []
    for key, line in zip(("chassis", "model"), lines[start:], strict=False):
        if _AFTER_NAMES.match(line):
            break
        names.append(f"{key}: {line}")
    return [*lines[:start], *names, *lines[start + len(names) :]]


def _take(line: str, document: Document) -> None:
    keyed = _KEYED.fullmatch(line)
    if keyed is None:
        # Outside a block, a line with no key is a weapon summary or a stray piece of prose.
        if document.last_block and len(block := document.blocks[document.last_block]) < _MAX_BLOCK_LINES:
            block.append(line)
        return
    key, value = " ".join(keyed[1].lower().split()), keyed[2].strip()
    document.last_block = None if value else _HEADINGS.get(key)
    if document.last_block in document.blocks:
        raise UnreadableFile(f"The file lists the {key} twice. An MTF holds one design.")
    if document.last_block:
        document.blocks[document.last_block] = []
    elif key == "nocrit":
        document.slotless.append(value.partition(":")[0])
    elif key == "quirk":
        document.quirks.append(value)
    elif key == "weaponquirk":
        document.weapon_quirks.append(value)
    else:
        document.values[key] = value
