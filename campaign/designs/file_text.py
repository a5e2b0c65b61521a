"""Checks on the text of an uploaded file, whatever its format."""

import re
import unicodedata

from charset_normalizer import from_bytes

from campaign.designs.errors import UnreadableFile

MAX_DESIGN_BYTES = 2 * 1024 * 1024
MAX_TEXT_LENGTH = 200
# The source that we give in a file that had to be dated later than its design. The design's own year follows.
OWN_YEAR_NOTE = "Stormcrow, dated by its newest part, from a design of "


def decode(data: bytes, kind: str) -> str:
    match = from_bytes(data, cp_isolation=["utf_8", "cp1252", "utf_16"]).best()
    if match is None:
        raise UnreadableFile(f"This is not {kind} file: it is not text.")
    return str(match)


def check_size(size: int, kind: str) -> None:
    if size > MAX_DESIGN_BYTES:
        raise UnreadableFile(f"The file is over the limit of {MAX_DESIGN_BYTES // 2**20} MB for {kind}.")


def filled_lines(text: str) -> list[str]:
    """The lines of a design file, without the empty ones and the comments."""
    lines = [line for line in map(str.strip, re.split(r"[\r\n]+", text)) if line and line[0] != "#"]
    if not lines:
        raise UnreadableFile("The file is empty.")
    return lines


def checked_text(text: str, what: str) -> str:
    """Text from the file that is fit to be stored and shown."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(text) > MAX_TEXT_LENGTH:
        raise UnreadableFile(f"The {what} is over the limit of {MAX_TEXT_LENGTH} characters.")
    if not text.isprintable():
        raise UnreadableFile(f"The {what} contains a control character.")
    return text


def whole_number(text: str, what: str, least: int, most: int) -> int:
    if not re.fullmatch(r"[0-9]+", text) or not least <= int(text) <= most:
        raise UnreadableFile(f'The {what} must be a whole number from {least} to {most}, not "{text}".')
    return int(text)


def one_line(text: str) -> str:
    """Without the line breaks and control characters that would let a name pose as a line of its own."""
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())


def bare_line(name: str) -> str:
    """A name stands on a line with no key, so it must not pass for a key, a comment or two lines."""
    return one_line(name.replace(":", "-")).lstrip("# ")
