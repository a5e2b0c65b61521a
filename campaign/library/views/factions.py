"""Factions, with their armouries and their vehicles' mounts. Everyone reads them; a GM edits."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.armies.selectors import armies
from campaign.library.forms.armouries import ArmamentForm, MountForm
from campaign.library.forms.factions import FactionForm
from campaign.library.selectors import armouries, armoury_files, library
from campaign.library.selectors.plain_designs import plain_rows
from campaign.library.services import armouries as services
from campaign.library.services import factions
from campaign.models import Armament, Faction, Membership
from campaign.web.access import find, gm_view, member_view
from campaign.web.pages import Link, back_to, page, paged, url
from campaign.web.spreadsheet_pages import import_page, spreadsheet_download
from campaign.web.submitting import form_page, perform, posted


def _back(member: Membership, faction: Faction | None) -> Link:
    if faction is None:
        return Link("Factions", url(member, "campaign:factions"))
    return back_to(faction)


def _named(member: Membership, faction_id: int | None) -> Faction | None:
    return None if faction_id is None else find(member, Faction, faction_id)


@member_view
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    return page(
        request, member, "campaign/library/factions.html", factions=armouries.factions(member.campaign)
    )


@member_view
def detail(request: HttpRequest, member: Membership, faction_id: int) -> HttpResponse:
    faction = find(member, Faction, faction_id)
    rows = paged(request, library.designs(member.campaign).filter(faction=faction))
    return page(
        request,
        member,
        "campaign/library/faction.html",
        faction=faction,
        armies=armies.visible_to(member).filter(faction=faction),
        armoury=armouries.with_weapons_fed(list(faction.armoury.all())),
        rows=rows,
        vehicles=[armouries.Vehicle(design) for design in rows],
    )


@gm_view
def edit(request: HttpRequest, member: Membership, faction_id: int | None = None) -> HttpResponse:
    faction = _named(member, faction_id)
    form = FactionForm(posted(request), row=faction)
    return form_page(
        request,
        member,
        form,
        factions.save.given(faction=faction),
        then=Faction.get_absolute_url,
        title=f"Edit {faction}" if faction else "Add a faction",
        intro="An army can bid at a Fixer auction only if it uses vehicles and has soldiers to drive them.",
        button="Save the faction",
        back=_back(member, faction),
    )


@gm_view
def add_armament(request: HttpRequest, member: Membership, faction_id: int) -> HttpResponse:
    return _armament_page(request, member, find(member, Faction, faction_id), None)


@gm_view
def edit_armament(request: HttpRequest, member: Membership, armament_id: int) -> HttpResponse:
    armament = find(member, Armament, armament_id)
    return _armament_page(request, member, armament.faction, armament)


def _armament_page(
    request: HttpRequest, member: Membership, faction: Faction, armament: Armament | None
) -> HttpResponse:
    form = ArmamentForm(posted(request), faction=faction, row=armament)
    return form_page(
        request,
        member,
        form,
        services.save.given(faction=faction, armament=armament),
        then=faction.get_absolute_url(),
        template="campaign/library/armament.html",
        title=f"Edit {armament}" if armament else "Add to the armoury",
        button="Save",
        back=_back(member, faction),
        armament=armament,
    )


@gm_view
def remove_armament(request: HttpRequest, member: Membership, armament_id: int) -> HttpResponse:
    armament = find(member, Armament, armament_id)
    return perform(
        request,
        member,
        services.remove.given(armament=armament),
        then=armament.faction.get_absolute_url(),
    )


@gm_view
def add_mount(request: HttpRequest, member: Membership, design_id: int) -> HttpResponse:
    design = find(member, plain_rows(), design_id)
    by_hand = url(member, "campaign:design_component", design.pk) + "?mount"
    if design.faction is None or not design.faction.armoury.filter(shots=None).exists():
        return redirect(by_hand)
    form = MountForm(posted(request), design=design)
    back = _back(member, design.faction)
    return form_page(
        request,
        member,
        form,
        services.add_mounts.given(design=design),
        then=f"{back.url}#vehicle-{design.pk}",
        template="campaign/library/add_mount.html",
        title=f"Add a mount to {design}",
        intro=(
            "A mount holds one weapon. "
            f"Choose the weapon that it was built for from the {design.faction} armoury."
        ),
        button="Add the mount",
        back=back,
        by_hand=by_hand,
    )


@member_view
def export_armoury(request: HttpRequest, member: Membership, faction_id: int | None = None) -> HttpResponse:
    faction = _named(member, faction_id)
    name = f"{faction} armoury" if faction else f"{member.campaign} armouries"
    return spreadsheet_download(
        request, name, armoury_files.HEADER, armoury_files.lines(member.campaign, faction)
    )


@gm_view
def import_armoury(request: HttpRequest, member: Membership, faction_id: int | None = None) -> HttpResponse:
    faction = _named(member, faction_id)
    back = _back(member, faction)
    return import_page(
        request,
        member,
        columns=armoury_files.columns(faction, campaign=member.campaign),
        own_tabs=partial(armoury_files.own_tabs, only=faction),
        compare=partial(armoury_files.compare, only=faction),
        commit=services.take_in.given(only=faction, remove_missing="remove" in request.POST),
        then=back.url,
        title=f"Import the {faction} armoury" if faction else "Import armouries",
        back=back,
        export_url=url(member, "campaign:export_armoury", *([faction.pk] if faction else [])),
    )
