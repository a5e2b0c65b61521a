"""A 'Mech as it is drawn, seen from behind."""

from campaign.designs.diagram import WIDTH, Diagram, Outline


def _symmetric(middle: dict[str, Outline], left: dict[str, Outline]) -> Diagram:
    return Diagram(middle | left | {f"R{code[1]}": outline.mirrored() for code, outline in left.items()})


BIPED = _symmetric(
    {
        "HD": Outline(((88, 4), (112, 4), (119, 13), (117, 36), (83, 36), (81, 13)), (100, 20)),
        "CT": Outline(((82, 39), (118, 39), (118, 104), (110, 132), (90, 132), (82, 104)), (100, 74)),
    },
    {
        "LT": Outline(((52, 24), (77, 24), (79, 39), (79, 104), (62, 104), (44, 80), (44, 33)), (62, 58)),
        "LA": Outline(
            ((14, 34), (41, 30), (41, 76), (35, 84), (37, 128), (29, 146), (11, 146), (3, 128), (6, 48)),
            (22, 84),
        ),
        "LL": Outline(
            (
                (58, 107),
                (80, 107),
                (88, 135),
                (84, 166),
                (86, 206),
                (92, 222),
                (38, 222),
                (52, 204),
                (48, 160),
            ),
            (68, 164),
        ),
    },
)
_RIGHT_EDGE = ((108, 135), (112, 166), (111, 204), (105, 226), (122, 244))
_CENTRE_LEG = Outline((*_RIGHT_EDGE, *((WIDTH - x, y) for x, y in reversed(_RIGHT_EDGE))), (100, 180))
TRIPOD = Diagram({**BIPED.outlines, "CL": _CENTRE_LEG})
QUAD = _symmetric(
    {
        "HD": Outline(((88, 14), (112, 14), (119, 24), (117, 50), (83, 50), (81, 24)), (100, 32)),
        "CT": Outline(((83, 53), (117, 53), (117, 160), (108, 182), (92, 182), (83, 160)), (100, 110)),
    },
    {
        "LT": Outline(((62, 53), (80, 53), (80, 162), (62, 162), (48, 140), (48, 76)), (64, 104)),
        "LA": Outline(((4, 4), (36, 4), (38, 34), (59, 52), (45, 74), (45, 92), (26, 92), (6, 62)), (25, 56)),
        "LL": Outline(
            ((4, 222), (36, 222), (38, 184), (59, 163), (45, 141), (45, 124), (26, 124), (6, 156)), (25, 160)
        ),
    },
)
