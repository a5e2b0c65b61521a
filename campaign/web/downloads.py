import io
import re
from collections import Counter
from collections.abc import Iterable
from zipfile import ZIP_DEFLATED, ZipFile

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from campaign.designs.mech.design import MechDesign
from campaign.designs.mech.mtf import write_mtf
from campaign.designs.mech.mtf.writer import file_name


def download(content: str | bytes, name: str, extension: str, *, content_type: str) -> HttpResponse:
    name = re.sub(r"[^\w ()-]", "_", name)
    return HttpResponse(
        content,
        content_type=content_type,
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.{extension}")},
    )


def mtf_download(mech: MechDesign) -> HttpResponse:
    return download(write_mtf(mech), mech.name, "mtf", content_type="text/plain; charset=utf-8")


def mtf_zip_download(mechs: Iterable[MechDesign], name: str) -> HttpResponse:
    """Each design once. MegaMek reads a zip in its units folder as it is."""
    content, taken = io.BytesIO(), Counter[str]()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for text, file in {write_mtf(mech): file_name(mech) for mech in mechs}.items():
            taken[file.casefold()] += 1
            copy = taken[file.casefold()]
            archive.writestr(file if copy == 1 else f"{copy}-{file}", text)
    return download(content.getvalue(), name, "zip", content_type="application/zip")
