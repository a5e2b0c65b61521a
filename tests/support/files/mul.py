"""MUL files as MegaMek saves them after a game, written by hand for our invented designs."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.designs.mech.anatomy import SECTION_CODES
from campaign.designs.mul import write_mul
from tests.support.pages.visitor import words

EJECTED_COCKPIT = '<location index="0"><slot index="3" type="System" isDestroyed="true"/></location>'


def attributes(**values):
    return "".join(f' {name}="{value}"' for name, value in values.items() if value is not None)


def entity(*inside, name="Tollkeeper TLK-5A", id=None, type="Biped", pilot="Unnamed", **crew):
    chassis, _, model = name.partition(" ")
    head = attributes(chassis=chassis, model=model, type=type, externalId=id)
    person = attributes(name=pilot, gunnery=4, piloting=5, **crew)
    return f"<entity{head}><pilot{person}/> Loose text.{''.join(inside)}</entity>"


def location(code, *inside):
    return f'<location index="{SECTION_CODES.index(code)}"> Its name {"".join(inside)}</location>'


def destroyed(code):
    return f'<location index="{SECTION_CODES.index(code)}" isDestroyed="true" /> Its name'


def armor(points, type=None):
    return f"<armor{attributes(points=points, type=type)}/>"


def slot(index, type="Anything", **state):
    return f"<slot{attributes(index=index, type=type, **state)}/>"


def hit(index, **state):
    return slot(index, isHit="true", isDestroyed="true", **state)


def unit_list(*entities):
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<unit version="0.49.3">{"".join(entities)}</unit>'.encode()
    )


def record(**sections):
    body = "".join(f"<{name}>{entities}</{name}>" for name, entities in sections.items())
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<record>{body}</record>'.encode()


def as_saved_by_megamek(*force):
    """Our own list of those units, without the mark that shows it to be a download."""
    return re.sub(rb' generator="[^"]*"', b"", write_mul(force))


def upload(data, name="result.mul"):
    return SimpleUploadedFile(name, data)


def tag(battle, unit):
    return unit.fieldings.get(combatant__battle=battle).tag


def send(visitor, side, *files):
    """Upload result files for an army, and return what the next page says."""
    named = [upload(data, f"file{number}.mul") for number, data in enumerate(files, start=1)]
    return words(visitor.post("campaign:results", side, uploads=named))


def answer(visitor, unit, text):
    return words(visitor.post("campaign:identify", unit.fieldings.last(), answer=text))
