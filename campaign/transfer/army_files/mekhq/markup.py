"""The syntax of a save. Most of one is of no use here, so it is streamed and only the rest is kept."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from functools import partial
from typing import IO
from xml.etree.ElementTree import Element, ParseError, SubElement
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import XMLParser

from campaign.designs.errors import UnreadableFile
from campaign.designs.file_text import MAX_DESIGN_BYTES

MB = 2**20
MAX_PACKED_BYTES = 10 * MB
MAX_SAVE_BYTES = 80 * MB
OLDEST, NEWEST = (0, 47), (0, 51)
VERSIONS = "{}.{} to {}.{}".format(*OLDEST, *NEWEST)
GZIP_SIGNATURE = b"\x1f\x8b"

# No save that MekHQ writes comes near these. They bound the memory that any other file can take.
_MOST_ELEMENTS = 3_000_000
_MOST_KEPT = 300_000
_MOST_KEPT_TEXT = 20 * MB
_MOST_NAMES = 20_000
_DEEPEST = 100

_FORMATION = "name units subforces subFormations"
_WANTED_IN = {
    "campaign": "info campaignOptions units humanResources personnel forces formations finances kills "
    "skillTypes parts missions custom",
    "info": "name contracts",
    "campaignOptions": "onlyCommandersMatterVehicles onlyCommandersMatterInfantry "
    "onlyCommandersMatterBattleArmor",
    "units": "unit",
    "baseHangar": "unit",
    "unit": "entity driverId gunnerId vesselCrewId navigatorId techOfficerId fluffName refit",
    "humanResources": "personnel",
    "personnel": "person",
    "person": "name givenName surname bloodname callsign primaryRole status prisonerStatus rank hits "
    "injuries skill atowAttributes advantages",
    "injuries": "injury",
    "injury": "hits permanent",
    "skill": "type level bonus",
    "skillTypes": "skillType",
    "skillType": "name target firstAttribute secondAttribute",
    **dict.fromkeys(("forces", "subforces"), "force"),
    **dict.fromkeys(("formations", "subFormations"), "formation"),
    **dict.fromkeys(("force", "formation"), _FORMATION),
    "finances": "transactions transaction loans loan assets asset",
    "transactions": "transaction",
    "transaction": "amount",
    "loans": "loan",
    "assets": "asset",
    "kills": "kill",
    "kill": "pilotId",
    **dict.fromkeys(("parts", "baseWarehouse"), "part"),
    "part": "unitId",
    "missions": "mission",
    "contracts": "contract",
    "custom": "name mtf blk",
}
_WANTED = {(parent, child) for parent, children in _WANTED_IN.items() for child in children.split()}
_WANTED_WHOLE = ("entity", "atowAttributes")
_WANTED_ANYWHERE = ("baseHangar", "baseWarehouse")  # They become children of the root.


def parse(file: IO[bytes]) -> Element:
    pruner = _Pruner()
    parser = XMLParser(target=pruner, forbid_dtd=True)
    try:
        for chunk in _chunks(file):
            seen = pruner.seen
            parser.feed(chunk)
            if pruner.seen == seen and len(chunk) == MAX_DESIGN_BYTES:
                raise UnreadableFile(f"The file has a single piece of text of over {len(chunk) // MB} MB.")
        parser.close()
    except (OSError, EOFError, zlib.error) as error:
        raise UnreadableFile("The file is damaged or cut short, and cannot be unpacked.") from error
    except DefusedXmlException as error:
        raise UnreadableFile("The file declares a document type or XML entities, as no save does.") from error
    except ParseError as error:
        if not pruner.seen:
            raise UnreadableFile("This is not a MekHQ save: it is not XML.") from error
        raise UnreadableFile(
            f"The XML is malformed or cut short at line {error.position[0]}: {ErrorString(error.code)}."
        ) from error
    except UnreadableFile:
        raise
    except (LookupError, ValueError) as error:
        raise UnreadableFile("The file names an encoding that cannot be read. Save it as UTF-8.") from error
    return pruner.root


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    is_packed = file.read(2) == GZIP_SIGNATURE
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    if is_packed and size > MAX_PACKED_BYTES:
        raise UnreadableFile(f"The file is over the limit of {MAX_PACKED_BYTES // MB} MB for a gzipped save.")
    stream = gzip.GzipFile(fileobj=file, mode="rb") if is_packed else file
    stream.seek(MAX_SAVE_BYTES)  # Unpacking is far quicker than parsing, so the size is checked first.
    if stream.read(1):
        raise UnreadableFile(f"The save is over the limit of {MAX_SAVE_BYTES // MB} MB unpacked.")
    stream.seek(0)
    return iter(partial(stream.read, MAX_DESIGN_BYTES), b"")


class _Pruner:
    """A target for the parser, which builds a tree of the wanted elements alone."""

    def __init__(self) -> None:
        self.root = Element("campaign")
        self.seen = self._kept = self._kept_text = self._open_wholes = 0
        self._open: list[Element | None] = []  # None for an element that is not kept.
        self._names: set[str] = set()
        self._text: list[str] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.seen += 1
        self._names.update((tag, *attributes))
        self._keep_text()
        self._open.append(self._element(tag, attributes))
        self._open_wholes += bool(self._open_wholes or (tag in _WANTED_WHOLE and self._open[-1] is not None))
        if (
            self.seen > _MOST_ELEMENTS
            or self._kept > _MOST_KEPT
            or self._kept_text > _MOST_KEPT_TEXT
            or len(self._names) > _MOST_NAMES
            or len(self._open) > _DEEPEST
        ):
            raise UnreadableFile("The save has too many entries to be read.")

    def data(self, text: str) -> None:
        if self._open[-1] is not None and not len(self._open[-1]):
            self._text.append(text)

    def end(self, _tag: str) -> None:
        self._keep_text()
        self._open.pop()
        self._open_wholes -= bool(self._open_wholes)

    def _element(self, tag: str, attributes: dict[str, str]) -> Element | None:
        if not self._open:
            _require_known_version(tag, attributes.get("version", ""))
            self.root.attrib = attributes
            return self.root
        parent = self.root if tag in _WANTED_ANYWHERE else self._open[-1]
        if parent is None or not (
            self._open_wholes or tag in _WANTED_ANYWHERE or (parent.tag, tag) in _WANTED
        ):
            return None
        kept = attributes if tag != "part" else {}  # There are tens of thousands, and they are only counted.
        self._kept += 1 + len(kept) // 2
        self._kept_text += sum(map(len, kept.values()))
        return SubElement(parent, tag, kept)

    def _keep_text(self) -> None:
        if self._text and (element := self._open[-1]) is not None:
            element.text = element.text or "".join(self._text).strip()
            self._kept_text += len(element.text)
        self._text.clear()


def _require_known_version(tag: str, version: str) -> None:
    if tag != "campaign":
        raise UnreadableFile("This is XML, but not a MekHQ save.")
    known = f"Stormcrow reads saves from MekHQ {VERSIONS}."
    update = "Open it in one of those, and save it again."
    if not (found := re.match(r"([0-9]{1,4})\.([0-9]{1,4})\b[\w.-]{0,30}", version)):
        raise UnreadableFile(f"The save does not say which version of MekHQ wrote it. {known} {update}")
    if not OLDEST <= (number := (int(found[1]), int(found[2]))) <= NEWEST:
        advice = update if number < OLDEST else "Export its units from MekHQ as a MUL, and bring that in."
        raise UnreadableFile(f"The save is from MekHQ {found[0]}. {known} {advice}")


def said(element: Element, path: str) -> str:
    return " ".join(element.findtext(path, "").split())


def number(element: Element, path: str, usual: int = 0) -> int:
    if not re.fullmatch(r"(-?[0-9]{1,9})?", text := said(element, path)):
        raise UnreadableFile(f'The <{path}> of a {element.tag} must be a whole number, not "{text[:40]}".')
    return int(text or usual)
