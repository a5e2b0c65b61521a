"""The syntax of a MUL: bytes in, XML elements and their checked values out."""

import re
from xml.etree.ElementTree import Element, ParseError
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from campaign.designs.errors import UnreadableFile
from campaign.designs.file_text import checked_text, decode

MAX_MUL_BYTES = 5 * 2**20

_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#[0-9]+|#x[0-9a-fA-F]+);)")
_ATTRIBUTE_VALUE = re.compile(r'="[^"\n]*"')
# The elements that are either read, or only about how the game was set up.
IN_ANY_ENTITY = {"pilot", "crew", "location", "construction_data", "Game", "Force", "c3iset", "NC3set"}


def parse(data: bytes) -> Element:
    if len(data) > MAX_MUL_BYTES:
        raise UnreadableFile(f"The file is over the limit of {MAX_MUL_BYTES // 2**20} MB for a MUL.")
    content = decode(data, "a MUL").strip()
    if not content:
        raise UnreadableFile("The file is empty.")
    if not content.startswith("<"):
        raise UnreadableFile("This is not a MUL file: it is not XML.")
    try:
        root = fromstring(_with_names_escaped(content), forbid_dtd=True)
    except DefusedXmlException as error:
        raise UnreadableFile(
            "The file declares a document type or XML entities. "
            "MegaMek never writes these, so the file was not read."
        ) from error
    except ParseError as error:
        raise UnreadableFile(
            f"The XML is malformed or incomplete at line {error.position[0]}: {ErrorString(error.code)}."
        ) from error
    if root.tag not in ("unit", "record", "entity"):
        raise UnreadableFile("This is not a MUL file: it is XML, but not a MegaMek unit list or game record.")
    return root


def _with_names_escaped(content: str) -> str:
    """MegaMek escapes only the quotation marks in a name, so “Smith & Wesson” is not XML as it stands."""
    content = _BARE_AMPERSAND.sub("&amp;", content)
    return _ATTRIBUTE_VALUE.sub(lambda value: value[0].replace("<", "&lt;"), content)


def text(element: Element, attribute: str) -> str:
    """What cannot be printed is left out: a stray mark in a pilot's name is no reason to lose the unit."""
    return checked_text(printable(element.get(attribute, "")), f'"{attribute}" of a {element.tag}')


def printable(said: str) -> str:
    return "".join(letter for letter in said if letter.isprintable() or letter.isspace())


def word(element: Element, attribute: str) -> str:
    return text(element, attribute).lower()


def flag(element: Element, attribute: str) -> bool:
    if (said := word(element, attribute)) not in ("", "true", "false"):
        raise UnreadableFile(f'"{attribute}" must be true or false, not "{said}".')
    return said == "true"
