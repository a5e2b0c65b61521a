"""Downloading a spreadsheet, and the page that takes one: upload, preview, confirm."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.core.commands import Command
from campaign.models import Campaign, Membership
from campaign.spreadsheets.headers import Column
from campaign.spreadsheets.preview import ImportPreview
from campaign.spreadsheets.reader import ParsedRows, read
from campaign.spreadsheets.tables import MAX_ROWS
from campaign.spreadsheets.tabs import Tab, fitting_tabs, likely_tabs
from campaign.spreadsheets.writer import Format, Value, write_spreadsheet
from campaign.web.downloads import download
from campaign.web.pages import page
from campaign.web.spreadsheet_forms import SpreadsheetForm, answers_in, carried_tables, ticked_tabs
from campaign.web.submitting import posted, submit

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
    compare: Callable[[Campaign, ParsedRows], ImportPreview[Item]],
    commit: Command[..., None],
    then: str,
    most_rows: int = MAX_ROWS,
    own_tabs: Callable[[list[str]], Collection[str]] = list,
    form_class: type[SpreadsheetForm] = SpreadsheetForm,
    other_preview: Callable[[str], HttpResponse | None] = lambda carried: None,
    **context: Any,
) -> HttpResponse:
    """The file is parsed outside the lock. `commit` compares it again, and must find what was shown.

    `compare` is given the rows of the ticked tabs, and adds its own problems. `own_tabs` picks the titles
    that may be ticked at first. If `form_class` also takes another kind of file, `other_preview` shows that.
    The templates take `title`, `back` and perhaps `intro`, `export_url` and `template_url`.
    """
    carried = request.POST.get("table", "")
    upload = form_class(
        posted(request), request.FILES or None, columns=columns, purpose=request.path, most_rows=most_rows
    )
    if not carried and upload.is_valid():
        carried = upload.cleaned_data["file"]
    if not (tables := carried_tables(carried, purpose=request.path)):
        return other_preview(carried) or page(
            request, member, "spreadsheet_upload.html", form=upload, columns=columns, **context
        )

    def foresee(parsed: ParsedRows) -> ImportPreview[Item]:
        return compare(member.campaign, parsed).completed(parsed)

    if (ticked := ticked_tabs(request.POST, tables)) is None:
        ticked = likely_tabs(tables, titles=own_tabs([table.title for table in tables]))
        if len(ticked) > 1:
            trial = foresee(read(tables, columns, ticked=ticked))
            ticked = fitting_tabs(tables, ticked, trial.problems)
    parsed = replace(read(tables, columns, ticked=ticked), answers=answers_in(request.POST))

    command = commit.given(rows=parsed, agreed=request.POST.get("agreed", ""))
    form = forms.Form(request.POST)
    if "commit" in request.POST and (done := submit(request, member, form, command, then=then)):
        return done
    tabs = [Tab(position, table, position in ticked) for position, table in enumerate(tables)]
    context |= {
        "form": form,
        "carried": carried,
        "preview": foresee(parsed),
        "tabs_in_file": tabs,
        "left_out": [tab.table.title for tab in tabs if tab.is_left_out],
    }
    return page(request, member, "spreadsheet_preview.html", **context)
