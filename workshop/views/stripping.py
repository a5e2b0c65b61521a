from django.http import HttpRequest, HttpResponse

from campaign.armies.selectors import armies
from campaign.armies.selectors.guarantees import guarantee_warnings
from campaign.models import Membership
from campaign.web.access import find, member_view, require_command
from campaign.web.pages import back_to, url
from campaign.web.submitting import form_page, posted
from workshop.forms.stripping import StripForm
from workshop.selectors.repair_sites import why_no_stripping
from workshop.services import stripping


@member_view
def strip(request: HttpRequest, member: Membership, unit_id: int) -> HttpResponse:
    unit = find(member, armies.units(), unit_id)
    require_command(member, unit.army)
    machine = unit.machine
    form = StripForm(posted(request), machine=machine, tick_all=machine.is_wreck)
    return form_page(
        request,
        member,
        form,
        stripping.strip.given(unit=unit),
        then=url(member, "campaign:stores", unit.army_id),
        template="workshop/strip.html",
        title=f"Strip {unit}",
        back=back_to(unit),
        unit=unit,
        warnings=guarantee_warnings(member.campaign, [unit]),
        bar=why_no_stripping(unit),
    )
