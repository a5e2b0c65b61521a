import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from campaign.designs.mech import MechDesign
from campaign.designs.mtf import write_mtf


def download(content: str | bytes, name: str, extension: str, *, content_type: str) -> HttpResponse:
    name = re.sub(r"[^\w ()-]", "_", name)
    return HttpResponse(
        content,
        content_type=content_type,
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.{extension}")},
    )


def mtf_download(mech: MechDesign) -> HttpResponse:
    return download(write_mtf(mech), mech.name, "mtf", content_type="text/plain; charset=utf-8")
