"""Troopers as they are drawn, on pages and on paper. Each stands below y = 0, either side of x = 0."""

from collections.abc import Iterator

from campaign.designs.diagram import Outline
from campaign.designs.paper.pips import Point, Polygon
from campaign.designs.paper.shapes import both_halves

SUIT = both_halves(
    "-5,0 -9,5 -9,13 -20,13 -28,19 -30,45 -22,48 -20,32 -17,32 -14,48 -18,74 -21,80 -7,80 -3,54"
)
QUAD_SUIT = both_halves("-5,0 -9,5 -9,13 -22,15 -30,26 -30,72 -23,72 -21,44 -17,48 -17,80 -8,80 -6,54")
SUIT_CHEST = both_halves("-16.5,16 -16.5,32 -13.5,48")
SOLDIER = both_halves(
    "-1.6,0 -3,1.6 -3,4 -1.6,5.6 -5.2,7 -7,15 -5,15.6 -3.8,11 -3.4,15 -4.4,26 -1.4,26 -0.2,17"
)


def in_ranks(count: int, abreast: int, *, middle: float, step: Point) -> Iterator[Point]:
    """Where each of so many stands, in reading order. A short last rank is centred."""
    for number in range(count):
        rank, place = divmod(number, abreast)
        in_rank = min(abreast, count - rank * abreast)
        yield middle + (place - (in_rank - 1) / 2) * step[0], rank * step[1]


def placed(shape: Polygon, at: Point, scale: float = 1) -> Polygon:
    return tuple((round(at[0] + x * scale, 2), round(at[1] + y * scale, 2)) for x, y in shape)


def outline(shape: Polygon, at: Point, label_below: int = 0) -> Outline:
    corners = tuple((round(x), round(y)) for x, y in placed(shape, at))
    return Outline(corners, (round(at[0]), round(at[1]) + label_below))
