"""MTF files for tests, made by changing our own sample designs."""

import io
import re
import zipfile
from importlib.resources import files

from campaign.designs.mech.mtf import read_mtf


def mtf(name="tollkeeper-tlk-5a", **values):
    """The text of a sample design, with these keys set: `heat_sinks="12 Double"`."""
    text = (files("campaign.designs.mech") / "sample_files" / f"{name}.mtf").read_text(encoding="utf-8")
    for key, value in values.items():
        key = key.replace("_", " ")
        old = re.search(rf"(?im)^{key}:.*$", text)
        line = f"{key}:{value}"
        text = text.replace(old[0], line, 1) if old else text.replace("\n\n", f"\n{line}\n\n", 1)
    return text


def with_slots(text, heading, *lines):
    """The same file with these lines, and nothing else, in one section."""
    block = "\n".join([f"{heading}:", *lines, *["-Empty-"] * (12 - len(lines)), ""])
    changed, count = re.subn(rf"(?m)^{heading}:\n(.+\n){{12}}", lambda _: block, text)
    assert count == 1, f"no {heading} in this design"
    return changed


def read(text):
    return read_mtf(text.encode())


def carrying(*lines, **values):
    """A 50 t Inner Sphere 'Mech with these lines in its left torso."""
    return read(with_slots(mtf(**values), "Left Torso", *lines))


def zipped(contents, compression=zipfile.ZIP_DEFLATED):
    """The bytes of a zip, from a mapping of names to contents."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return buffer.getvalue()
