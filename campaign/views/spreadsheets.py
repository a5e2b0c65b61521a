"""Downloading a spreadsheet, and the page that takes one: upload, preview, confirm."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.forms.spreadsheets import SpreadsheetForm, carried_table
from campaign.models import Campaign, Membership
from campaign.rules.refusal import Refusal
from campaign.services.boundary import Act
from campaign.spreadsheets.preview import Preview
from campaign.spreadsheets.reader import MAX_ROWS, Column, Reading
from campaign.spreadsheets.writer import Format, Value, write_spreadsheet
from campaign.views.downloads import download
from campaign.views.pages import page
from campaign.views.submitting import posted, submit

Item = TypeVar("Item")


def spreadsheet_download(
    request: HttpRequest, name: str, header: Sequence[str], rows: Iterable[Sequence[Value]]
) -> HttpResponse:
    """CSV, unless the address ends `?format=xlsx`."""
    kind = Format.XLSX if request.GET.get("format") == Format.XLSX else Format.CSV
    return download(write_spreadsheet(kind, header, rows), name, kind, content_type=kind.media_type)


def import_page(
    request: HttpRequest,
    member: Membership,
    *,
    columns: Sequence[Column],
    compare: Callable[[Campaign, Reading], Preview[Item]],
    commit: Callable[[Act, Preview[Item]], object],
    then: str,
    most_rows: int = MAX_ROWS,
    **context: Any,
) -> HttpResponse:
    """The file is parsed outside the lock. `compare` runs again under it, and must find what was shown.

    It is given every row that could be read, and adds its own problems. The templates take `title`,
    `back` and perhaps `intro`, `export_url` and `template_url`.
    """
    carried = request.POST.get("table", "")
    upload = SpreadsheetForm(
        posted(request), request.FILES or None, columns=columns, purpose=request.path, most_rows=most_rows
    )
    if not carried and upload.is_valid():
        carried = upload.cleaned_data["file"]
    table = carried_table(carried, purpose=request.path)
    if table is None:
        return page(request, member, "spreadsheet_upload.html", form=upload, columns=columns, **context)
    reading = table.read(columns)

    def foresee(campaign: Campaign) -> Preview[Item]:
        found = compare(campaign, reading)
        problems = sorted([*reading.problems, *found.problems])
        # A thing whose row is bad is not missing from the file.
        return replace(found, problems=problems, removed=[] if problems else found.removed)

    def action(act: Act) -> None:
        preview = foresee(act.campaign)
        if preview.seal != request.POST.get("agreed"):
            raise Refusal("Things have changed since this preview. Nothing was imported. Check it again.")
        commit(act, preview if "remove" in request.POST else replace(preview, removed=[]))

    form = forms.Form(request.POST)
    if "commit" in request.POST and (done := submit(request, member, form, action, then=then)):
        return done
    context |= {"form": form, "table": table, "carried": carried, "preview": foresee(member.campaign)}
    return page(request, member, "spreadsheet_preview.html", **context)
