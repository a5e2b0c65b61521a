"""The syntax of a BLK: blocks of lines, each between `<tag>` and `</tag>`. It is not XML."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from campaign.designs.errors import UnreadableFile
from campaign.designs.file_text import check_size, checked_text, decode, filled_lines, whole_number

_DECIMAL = re.compile(r"-?([0-9]{1,9}(\.[0-9]{0,20})?|\.[0-9]{1,20})")


@dataclass(frozen=True)
class BlkDocument:
    """Tags may be asked for in any letter case."""

    all_lines: list[str]
    spans: Mapping[str, slice]  # Where each block's lines are, by its tag in lower case.

    def __contains__(self, tag: str) -> bool:
        return tag.lower() in self.spans

    @property
    def unit_type(self) -> str:
        return self.text("UnitType")

    def lines(self, tag: str) -> list[str]:
        """A block that is absent has none."""
        return [checked_text(line, f"<{tag}> block") for line in self.as_written(tag)]

    def text(self, tag: str) -> str:
        """The first line of a block, or "" if there is none."""
        return checked_text(next(iter(self.as_written(tag)), ""), f"<{tag}> block")

    def required(self, tag: str) -> str:
        if text := self.text(tag):
            return text
        raise UnreadableFile(f"The file is incomplete: it has no <{tag}>.")

    def whole_number(self, tag: str, least: int, most: int, default: int | None = None) -> int:
        """With no default, the block is required."""
        if default is not None and not self.text(tag):
            return default
        text = self.required(tag)
        if least < 0 and re.fullmatch(r"-[0-9]+", text) and int(text) >= least:
            return int(text)
        return whole_number(text, f"<{tag}>", least, most)

    def decimal(self, tag: str) -> Fraction:
        return decimal(self.required(tag), f"<{tag}>")

    def as_written(self, tag: str) -> list[str]:
        """Unchecked, for a block whose faults are no reason to refuse the file."""
        return self.all_lines[self.spans.get(tag.lower(), slice(0))]


def decimal(text: str, what: str) -> Fraction:
    """MegaMek writes numbers as “45”, “60.0” and “.4”."""
    if not _DECIMAL.fullmatch(text):
        raise UnreadableFile(f'The {what} must be a number, not "{text}".')
    return Fraction(text)


def parse(data: bytes) -> BlkDocument:
    check_size(len(data), "a BLK")
    lines = filled_lines(decode(data, "a BLK"))
    spans = _spans(lines)
    if not spans and not lines[0].startswith("<"):
        raise UnreadableFile("This is not a BLK file: it has no blocks, such as <UnitType>.")
    if not (lines[-1].startswith("</") and lines[-1].endswith(">")):
        raise UnreadableFile("The file is incomplete: it ends before its last block is closed.")
    document = BlkDocument(lines, spans)
    if not document.unit_type:
        raise UnreadableFile("The file does not say what type of unit it holds: it has no <UnitType>.")
    return document


def _spans(lines: list[str]) -> dict[str, slice]:
    """Each block is found by itself, so that one which is never closed does not swallow those after it."""
    starts: dict[str, int] = {}
    spans: dict[str, slice] = {}
    for number, line in enumerate(lines):
        if line[0] == "<" and line[-1] == ">":
            tag = line[1:-1].lower()
            if not tag.startswith("/"):
                starts.setdefault(tag, number + 1)
            elif tag[1:] in starts:
                spans.setdefault(tag[1:], slice(starts[tag[1:]], number))
    return spans


def write_blocks(blocks: Mapping[str, str | int | Iterable[str | int] | None]) -> str:
    """Each block is one line or several. One that is None is left out."""
    written = []
    for tag, value in blocks.items():
        if value is not None:
            lines = [value] if isinstance(value, str | int) else value
            written.append("\n".join([f"<{tag}>", *map(str, lines), f"</{tag}>\n"]))
    return "\n".join(written)
