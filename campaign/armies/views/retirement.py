"""Removing an army, a site, a faction or a pilot, and bringing one back."""

from typing import cast

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from campaign.armies.selectors import retirement
from campaign.armies.selectors.retirement import Removable
from campaign.armies.services import retirement as services
from campaign.armies.views.pilots import page_listing
from campaign.models import Army, Faction, Membership, Pilot, Site
from campaign.web.access import find, member_view, require_command, require_sight
from campaign.web.pages import Link, live_page, url
from campaign.web.submitting import form_page, perform, posted

_MODELS: dict[str, type[Removable]] = {
    "army_id": Army,
    "faction_id": Faction,
    "pilot_id": Pilot,
    "site_id": Site,
}


@member_view
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    rows = [(row._meta.model_name, row) for row in retirement.retired(member)]
    return live_page(request, member, "campaign/armies/retired.html", rows=rows)


@member_view
def remove(request: HttpRequest, member: Membership, **ids: int) -> HttpResponse:
    """The button says which it does, so a page that offered to retire something never deletes it."""
    row = _find_removable(member, ids, retired_too=False)
    command = services.delete if "delete" in request.POST else services.retire
    back = _list_of(member, row)
    return form_page(
        request,
        member,
        forms.Form(posted(request)),
        command.given(row=row),
        then=back.url,
        template="campaign/armies/remove.html",
        title=f"Remove {row}",
        back=back,
        row=row,
        kind=row._meta.model_name,
        obstacles=retirement.obstacles_to_removal(row),
        has_history=retirement.has_history(row),
    )


@member_view
def bring_back(request: HttpRequest, member: Membership, **ids: int) -> HttpResponse:
    row = _find_removable(member, ids, retired_too=True)
    return perform(
        request,
        member,
        services.bring_back.given(row=row),
        then=_list_of(member, row).url,
        refused=url(member, "campaign:retired"),
    )


def _find_removable(member: Membership, ids: dict[str, int], *, retired_too: bool) -> Removable:
    [(argument, pk)] = ids.items()
    model = _MODELS[argument]
    row = cast("Removable", find(member, (model.all_objects if retired_too else model.objects).all(), pk))
    if isinstance(row, Army):
        require_sight(member, row)
    if isinstance(row, Pilot):
        require_command(member, row.army)
    elif not member.is_gm:
        raise PermissionDenied("Only a GM can open this page.")
    return row


def _list_of(member: Membership, row: Removable) -> Link:
    if isinstance(row, Pilot):
        return Link(f"Pilots of {row.army}", page_listing(member, row))
    plural = str(row._meta.verbose_name_plural)
    return Link(plural.capitalize(), url(member, f"campaign:{plural}"))
