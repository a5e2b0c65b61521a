"""The GM's corrections."""

from django.http import HttpRequest, HttpResponse

from campaign.armies.selectors import armies
from campaign.gm.forms.corrections import (
    ConditionForm,
    GrantUnitsForm,
    PartsForm,
    PlaceForm,
    ReasonForm,
    StandInsForm,
    WoundsForm,
)
from campaign.gm.selectors import corrections
from campaign.gm.services import corrections as services
from campaign.gm.services import stand_ins
from campaign.market.views.choosing import choose_part_page
from campaign.market.views.shelves import Shelves
from campaign.models import Army, Design, LedgerEntry, Membership, Pilot, Site, Unit
from campaign.web.access import find, gm_view
from campaign.web.pages import Link, back_to, page, url
from campaign.web.submitting import form_page, posted


def back_to_corrections(member: Membership, unit: Unit) -> Link:
    return Link(f"Correct {unit}", url(member, "campaign:correct_unit", unit.pk))


@gm_view
def reverse_entry(request: HttpRequest, member: Membership, ledger_entry_id: int) -> HttpResponse:
    entry = find(member, LedgerEntry, ledger_entry_id)
    form, back = ReasonForm(posted(request)), Link("Ledger", url(member, "campaign:ledger", entry.army_id))
    return form_page(
        request,
        member,
        form,
        services.reverse_entry.given(entry=entry),
        then=back.url,
        template="campaign/gm/corrections/reverse.html",
        title="Reverse an entry",
        intro=(
            "This undoes the payment only. Anything that was bought stays with the army, and cannot be "
            "refunded later."
        ),
        button="Reverse the entry",
        back=back,
        entry=entry,
        left_after={side.army: side.army.treasury - side.amount for side in entry.both_sides}.items(),
        why_not=corrections.why_not_reversible(entry),
    )


@gm_view
def unit(request: HttpRequest, member: Membership, unit_id: int) -> HttpResponse:
    unit = find(member, armies.units(), unit_id)
    options = [
        (
            "Change its damage and ammunition",
            "campaign:correct_condition",
            corrections.why_condition_is_fixed(unit),
        ),
        ("Move it to another site", "campaign:correct_place", corrections.why_place_is_fixed(unit)),
        (
            "Add or remove kinks (faults from the factory)",
            "workshop:correct_quirk",
            "Troops have no kinks." if unit.design.sheet.troopers else None,
        ),
        ("Remove it from its army", "campaign:remove_unit", corrections.why_not_removable(unit)),
    ]
    return page(
        request,
        member,
        "campaign/gm/corrections/unit.html",
        title=f"Correct {unit}",
        intro=(
            "Use a correction to fix a mistake. It costs the army nothing, and everyone can read your "
            "reason in the log."
        ),
        back=back_to(unit),
        options=[(Link(label, url(member, route, unit.pk)), why_not) for label, route, why_not in options],
    )


@gm_view
def condition(request: HttpRequest, member: Membership, unit_id: int) -> HttpResponse:
    unit = find(member, armies.units(), unit_id)
    form = ConditionForm(posted(request), unit=unit)
    return form_page(
        request,
        member,
        form,
        services.set_condition.given(unit=unit),
        then=unit.get_absolute_url(),
        template="campaign/gm/corrections/condition.html",
        title=f"Correct the damage to {unit}",
        intro=(
            "Enter the armor, structure and ammunition that the unit should have. "
            "If you restore a lost section, its equipment comes back too."
        ),
        back=back_to_corrections(member, unit),
        machine=unit.machine,
    )


@gm_view
def place(request: HttpRequest, member: Membership, unit_id: int) -> HttpResponse:
    unit = find(member, armies.units(), unit_id)
    form = PlaceForm(posted(request), unit=unit)
    now = f"at {unit.site}" if unit.site else unit.job_description
    return form_page(
        request,
        member,
        form,
        services.set_place.given(unit=unit),
        then=unit.get_absolute_url(),
        title=f"Move {unit}",
        intro=f"It is {now}. It moves at once with its crew, and no freight is charged or refunded.",
        button="Move the unit",
        back=back_to_corrections(member, unit),
    )


@gm_view
def remove_unit(request: HttpRequest, member: Membership, unit_id: int) -> HttpResponse:
    unit = find(member, armies.units(), unit_id)
    form = ReasonForm(posted(request))
    return form_page(
        request,
        member,
        form,
        services.remove_unit.given(unit=unit),
        then=unit.army.get_absolute_url(),
        title=f"Remove {unit}",
        intro=f"This removes the unit permanently. {unit.army} keeps the crew and gets no money for it.",
        button="Remove the unit",
        back=back_to_corrections(member, unit),
    )


@gm_view
def grant_units(request: HttpRequest, member: Membership, design_id: int) -> HttpResponse:
    design = find(member, Design, design_id)
    form = GrantUnitsForm(posted(request), member=member, army_id=request.GET.get("army"))
    return form_page(
        request,
        member,
        form,
        services.grant_units.given(design=design),
        then=lambda granted: granted[0].army.get_absolute_url(),
        title=f"Grant {design}",
        intro=f"It arrives at once, free, in full working order and without a {design.unit_kind.crew.noun}.",
        button="Grant it to the army",
        back=back_to(design),
    )


@gm_view
def replace_stand_ins(request: HttpRequest, member: Membership, design_id: int) -> HttpResponse:
    design = find(member, Design, design_id)
    return form_page(
        request,
        member,
        StandInsForm(posted(request), campaign=member.campaign),
        stand_ins.replace_stand_ins.given(design=design),
        then=design.get_absolute_url(),
        title=f"Replace stand-ins with the {design}",
        intro=(
            "A stand-in is a unit with a simplified (plain) design, used until you had its real one. "
            "It keeps its name, crew and history, and nothing is charged. "
            "It starts undamaged and fully loaded."
        ),
        button="Replace the units",
        back=back_to(design),
    )


@gm_view
def stores(request: HttpRequest, member: Membership, army_id: int, site_id: int) -> HttpResponse:
    army, site = find(member, Army, army_id), find(member, Site, site_id)
    parts, kept = corrections.parts_to_correct(army, site), armies.kept_at(army, site)
    back = Link(army.name, url(member, "campaign:stores", army.pk))
    if (part := parts.get(request.GET.get("part", ""))) is None:
        shelves, title = (
            Shelves(parts, kept, "In the stores here", stock=kept),
            f"Correct the stores at {site}",
        )
        intro = "Choose the part to grant or remove."
        return choose_part_page(request, member, shelves, title=title, intro=intro, back=back)
    form = PartsForm(posted(request))
    command = services.grant_parts if request.POST.get("change") == form.GRANT else services.remove_parts
    return form_page(
        request,
        member,
        form,
        command.given(army=army, site=site, part=part.key),
        then=back.url,
        title=f"Grant or remove {part.name}",
        intro=f"{army} has {kept.get(part.key, 0):,} at {site}. Nothing is charged or refunded.",
        button="Correct the stores",
        back=Link("Choose another part", request.path),
    )


@gm_view
def wounds(request: HttpRequest, member: Membership, pilot_id: int) -> HttpResponse:
    pilot = find(member, Pilot, pilot_id)
    form = WoundsForm(posted(request), pilot=pilot)
    back = back_to(pilot)
    return form_page(
        request,
        member,
        form,
        services.set_wounds.given(pilot=pilot),
        then=back.url,
        title=f"Correct the wounds of {pilot}",
        button="Save the wounds",
        back=back,
    )
