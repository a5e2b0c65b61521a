from django.http import HttpRequest, HttpResponse

from campaign.core import disk
from campaign.library.forms.library import CopyForm, UploadForm
from campaign.library.selectors import library
from campaign.library.services import imports
from campaign.library.services.uploads import received
from campaign.models import DesignImport, Membership
from campaign.rules.refusal import Refusal
from campaign.web.access import find, gm_view, needs_account
from campaign.web.pages import Link, live_page, page, paged, url
from campaign.web.submitting import perform, posted, submit


def back_to_library(member: Membership) -> Link:
    return Link("Library", url(member, "campaign:library"))


@gm_view
def unpriced(request: HttpRequest, member: Membership) -> HttpResponse:
    return page(
        request,
        member,
        "campaign/library/unpriced.html",
        title="Items without a price",
        intro=(
            "A design cannot be bought until all of its equipment has a price, or you set a cost for the "
            "whole design."
        ),
        back=back_to_library(member),
        rows=paged(request, library.unpriced_items(member.campaign)),
    )


@gm_view
@needs_account
def upload(request: HttpRequest, member: Membership) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    return _start_import(request, member, form) or page(
        request,
        member,
        "campaign/library/upload.html",
        form=form,
        title="Upload designs",
        intro="Upload ’Mechs, vehicles and troops from MegaMek, MegaMekLab or Solaris Skunk Werks. "
        "To add all of MegaMek’s units, upload data/mekfiles/unit_files.zip from your MegaMek folder. "
        "Older versions have data/mechfiles/mechs.zip instead.",
        button="Upload",
        back=back_to_library(member),
        imports=library.recent_imports(member.campaign),
        libraries=library.libraries_to_copy(member),
    )


@gm_view
def copy(request: HttpRequest, member: Membership) -> HttpResponse:
    return perform(
        request,
        member,
        imports.begin_copy,
        form=CopyForm(request.POST),
        then=DesignImport.get_absolute_url,
        refused=url(member, "campaign:upload"),
    )


def _start_import(request: HttpRequest, member: Membership, form: UploadForm) -> HttpResponse | None:
    if not form.is_valid():
        return None
    try:
        files = [(file.name, file) for file in form.cleaned_data["uploads"]]
        with received(files, takes_other_units=form.cleaned_data["takes_other_units"]) as uploads:
            return submit(
                request,
                member,
                form,
                imports.begin.given(uploads=uploads),
                then=DesignImport.get_absolute_url,
            )
    except Refusal as refusal:
        form.add_error("uploads", str(refusal))
        return None


@gm_view
def import_report(request: HttpRequest, member: Membership, import_id: int) -> HttpResponse:
    job = find(member, DesignImport, import_id)
    if request.method == "POST":
        return perform(request, member, imports.cancel.given(job=job), then=job.get_absolute_url())
    return live_page(
        request,
        member,
        "campaign/library/import.html",
        job=job,
        rows=paged(request, job.skipped),
        is_stalled=library.is_stalled(job),
        is_disk_full=not disk.has_room(),
    )
