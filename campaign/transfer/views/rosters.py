"""Rosters and ledgers going out as spreadsheets, and a running campaign coming in from one."""

from functools import partial

from django.http import HttpRequest, HttpResponse

from campaign.armies.selectors import armies
from campaign.armies.views.armies import visible_army
from campaign.models import Army, Membership
from campaign.transfer.forms.army_files import AnyArmyFileForm
from campaign.transfer.selectors import exports, roster_columns, roster_preview
from campaign.transfer.services.roster_import import bring_in
from campaign.transfer.views import army_files
from campaign.web.access import gm_view, member_view, needs_account
from campaign.web.pages import Link, url
from campaign.web.spreadsheet_pages import import_page, spreadsheet_download


def _chosen(member: Membership, army_id: int | None) -> tuple[str, list[Army]]:
    if army_id is None:
        return member.campaign.name, list(armies.visible_to(member))
    army = visible_army(member, army_id, retired_too=True)
    return army.name, [army]


@member_view
def download_roster(request: HttpRequest, member: Membership, army_id: int | None = None) -> HttpResponse:
    name, shown = _chosen(member, army_id)
    return spreadsheet_download(request, f"{name} roster", exports.ROSTER_HEADER, exports.roster_rows(shown))


@member_view
def download_ledger(request: HttpRequest, member: Membership, army_id: int | None = None) -> HttpResponse:
    name, shown = _chosen(member, army_id)
    return spreadsheet_download(request, f"{name} ledger", exports.LEDGER_HEADER, exports.ledger_rows(shown))


@gm_view
def download_template(request: HttpRequest, member: Membership) -> HttpResponse:
    rows = roster_columns.template_rows(member.campaign)
    return spreadsheet_download(request, "Armies template", roster_columns.TEMPLATE_HEADER, rows)


@gm_view
@needs_account
def upload(request: HttpRequest, member: Membership) -> HttpResponse:
    return import_page(
        request,
        member,
        columns=roster_columns.columns(member.campaign),
        compare=roster_preview.compare,
        commit=bring_in,
        then=url(member, "campaign:armies"),
        most_rows=roster_preview.MOST_ROWS,
        form_class=AnyArmyFileForm,
        other_preview=partial(army_files.preview_page, request, member),
        title=army_files.TITLE,
        intro=(
            "Import an army from MegaMek, MekHQ or a spreadsheet. Add its unit designs to the library first."
        ),
        back=Link("GM dashboard", url(member, "campaign:dashboard")),
        template_url=url(member, "campaign:roster_template"),
    )
