from django.http import HttpRequest, HttpResponse

from campaign.armies.forms.units import UnitForm
from campaign.armies.selectors import armies
from campaign.armies.services import pilots, units
from campaign.armies.views.section_cards import section_cards
from campaign.battles.selectors import salvage
from campaign.core import registry
from campaign.history.selectors import records
from campaign.models import Membership, Unit
from campaign.web.access import find, gm_view, member_view, only_or_404, require_command, require_sight
from campaign.web.kept_pages import kept_page
from campaign.web.pages import back_to, live_page, paged
from campaign.web.submitting import form_page, perform, posted


@member_view
@kept_page()
def detail(request: HttpRequest, member: Membership, unit_id: int) -> HttpResponse:
    unit = only_or_404(armies.unit_with_id(member.campaign, unit_id))
    unit.campaign = member.campaign
    require_sight(member, unit.army)
    if unit.fate:
        history = paged(request, records.events_about(member, unit=unit.pk))
        return live_page(request, member, "campaign/armies/past_unit.html", unit=unit, rows=history)
    machine = unit.machine
    return live_page(
        request,
        member,
        "campaign/armies/unit.html",
        unit=unit,
        machine=machine,
        cards=section_cards(machine),
        claim=salvage.claims_on([unit]).get(unit.pk),
        commands=member.commands(unit.army),
        panels=registry.panels_for(member, unit),
        events=records.lately_about(member, unit.pk),
    )


@member_view
def edit(request: HttpRequest, member: Membership, unit_id: int) -> HttpResponse:
    unit = find(member, armies.units(), unit_id)
    require_command(member, unit.army)
    form = UnitForm(posted(request), unit=unit, is_gm=member.is_gm)
    back = back_to(unit)
    return form_page(
        request,
        member,
        form,
        pilots.edit_unit.given(unit=unit),
        then=back.url,
        title=f"Change name or {unit.design.unit_kind.crew.noun}",
        button="Save",
        back=back,
    )


@gm_view
def lift_no_recovery(request: HttpRequest, member: Membership, unit_id: int) -> HttpResponse:
    unit = find(member, Unit, unit_id)
    return perform(request, member, units.lift_no_recovery.given(unit=unit), then=unit.get_absolute_url())
