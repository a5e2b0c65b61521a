"""Pictures to upload as insignia."""

import io

from PIL import Image


def picture(kind="PNG", size=(40, 20), mode="RGB", **options):
    """Its left half is white, and its right half black."""
    drawn = Image.new("L", size, "white")
    drawn.paste("black", (size[0] // 2, 0, *size))
    drawn.convert(mode).save(file := io.BytesIO(), kind, **options)
    file.name = f"insignia.{kind.lower()}"
    file.seek(0)
    return file


def jpeg_with_extra_scans(count, *, progressive=True):
    content = picture("JPEG", progressive=progressive).read()
    return content[:-2] + content[content.rindex(b"\xff\xda") : -2] * count + content[-2:]
