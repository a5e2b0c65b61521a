import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from campaign.designs.mech import MechDesign
from campaign.designs.mtf import write_mtf


def mtf_download(mech: MechDesign) -> HttpResponse:
    name = re.sub(r"[^\w ()-]", "_", mech.name)
    return HttpResponse(
        write_mtf(mech),
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.mtf")},
    )
