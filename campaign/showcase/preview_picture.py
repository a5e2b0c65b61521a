"""The picture that Discord and others show under a pasted link."""

import io
import math
import unicodedata
from collections.abc import Mapping, Sequence

from django.conf import settings
from PIL import Image, ImageDraw, ImageFont

from campaign.models import Army, Insignia
from campaign.rules.livery import PAINTS, Colour, initials

WIDTH, HEIGHT = 1200, 630
_MARGIN, _GAP, _STRIPE = 70, 28, 28
_MOST_EMBLEMS = 5
_STEEL, _AMBER, _INK, _MUTED = "#1d1b18", "#f2a81d", "#f3eee4", "#bdb4a3"
_PLAIN_MARKS = str.maketrans("\N{LEFT SINGLE QUOTATION MARK}’“”–—·", "''\"\"---")


def draw(*, eyebrow: str, title: str, caption: str, armies: Sequence[Army]) -> bytes:
    picture = Image.new("RGB", (WIDTH, HEIGHT), _STEEL)
    pen = ImageDraw.Draw(picture)
    for left in range(-_STRIPE, WIDTH, 2 * _STRIPE):
        right = left + _STRIPE
        pen.polygon([(left, _STRIPE), (right, 0), (right + _STRIPE, 0), (right, _STRIPE)], _AMBER)
    _write(pen, eyebrow.upper(), baseline=122, size=34, ink=_AMBER)
    _write(pen, title, baseline=222, size=92, ink=_INK)
    _write(pen, caption, baseline=288, size=38, ink=_MUTED)

    shown = armies[:_MOST_EMBLEMS]
    pngs = {each.army_id: bytes(each.png) for each in Insignia.objects.filter(army__in=shown)}
    side = 160
    for place, army in enumerate(shown):
        _paint_emblem(picture, army, pngs, left=_MARGIN + place * (side + _GAP), top=400, side=side)
    with Image.open(settings.ASSETS_DIR / "static" / "crow.png") as crow:
        mark = crow.resize((72, 72))
    picture.paste(mark, (WIDTH - _MARGIN - 72, HEIGHT - _MARGIN - 72), mark)

    picture.save(png := io.BytesIO(), "PNG")
    return png.getvalue()


def _paint_emblem(
    picture: Image.Image, army: Army, pngs: Mapping[int, bytes], *, left: int, top: int, side: int
) -> None:
    plate = Image.new("RGBA", (side, side), PAINTS[Colour(army.colour)])
    if army.pk in pngs:
        stored = Image.open(io.BytesIO(pngs[army.pk]))
        scale = (side - 20) / max(stored.size)
        insignia = stored.resize((math.ceil(stored.width * scale), math.ceil(stored.height * scale)))
        plate.alpha_composite(insignia, ((side - insignia.width) // 2, (side - insignia.height) // 2))
    else:
        letters, font = _drawable(initials(army.name)), ImageFont.load_default(side * 0.45)
        ImageDraw.Draw(plate).text((side / 2, side / 2), letters, "white", font, anchor="mm", stroke_width=2)
    corners = Image.new("L", (4 * side, 4 * side))  # Drawn large, so that reducing it smooths them.
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, *corners.size), side * 0.6, fill=255)
    picture.paste(plate, (left, top), corners.reduce(4))


def _write(pen: ImageDraw.ImageDraw, text: str, *, baseline: int, size: int, ink: str) -> None:
    """On one line: smaller if it is long, and cut short if that is not enough."""
    text, room = _drawable(text), WIDTH - 2 * _MARGIN
    shrink = room / max(ImageFont.load_default(size).getlength(text), room)
    font = ImageFont.load_default(int(size * max(shrink, 0.6)))
    while font.getlength(text) > room:
        text = text.removesuffix("...")[:-1].rstrip() + "..."
    pen.text((_MARGIN, baseline), text, ink, font, anchor="ls", stroke_width=size / 60)


def _drawable(text: str) -> str:
    """Pillow's own font has no accents, so they are dropped. It has no other alphabets either.

    Text with such letters is left out whole. The words beside the picture still have it.
    """
    plain = unicodedata.normalize("NFKD", text.translate(_PLAIN_MARKS))
    if any(letter.isalpha() and not letter.isascii() for letter in plain):
        return ""
    return " ".join(plain.encode("ascii", "ignore").decode().split())
