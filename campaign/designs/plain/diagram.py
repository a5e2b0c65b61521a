"""A plain design as it is drawn."""

from campaign.designs.diagram import WIDTH, Diagram, Outline
from campaign.designs.sheet import Section

_DECK = 62


def decks(sections: tuple[Section, ...]) -> Diagram:
    """Its core as a hull, with the other sections in rows of three on top."""
    core, *others = sections
    rows = [others[start : start + 3] for start in range(0, len(others), 3)]
    outlines = {}
    for level, row in enumerate(reversed(rows)):
        top, width = 4 + level * (_DECK - 14), min(150 // len(row), 84)
        for place, section in enumerate(row):
            left = (WIDTH - width * len(row)) // 2 + place * width
            right, bottom = left + width - 3, top + _DECK - 17
            corners = ((left + 9, top), (right - 9, top), (right, bottom), (left, bottom))
            outlines[section.code] = Outline(corners, ((left + right) // 2, top + 22))
    top = 4 + len(rows) * (_DECK - 14)
    hull = ((22, top), (178, top), (197, top + 30), (186, top + 52), (14, top + 52), (3, top + 30))
    return Diagram(outlines | {core.code: Outline(hull, (100, top + 25))}, has_tracks=True)
