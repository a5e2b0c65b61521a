"""Opening and saving spreadsheets in the real LibreOffice."""

import shutil
import subprocess

import pytest

# Commas, double quotes, UTF-8, cells as they are shown, and a file for each tab.
EACH_TAB_AS_CSV = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,true,false,false,-1"
FROM_UTF8_CSV = ("--infilter=CSV:44,34,76",)  # With no dialog to ask in, it has to be told the encoding.


def convert(folder, files, *, to, options=()):
    """Opens the files in one launch and saves each in another format. Both are given as bytes by name."""
    if not (program := shutil.which("soffice")):
        pytest.skip("LibreOffice is not installed.")
    saved = folder / f"saved-as-{to.partition(':')[0]}"
    for name, content in files.items():
        (folder / name).write_bytes(content)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [program, profile, "--headless", *options, "--convert-to", to, "--outdir", saved, *files]
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=110)
    return {path.name: path.read_bytes() for path in saved.iterdir()}
