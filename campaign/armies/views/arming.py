from typing import Any

from django.http import HttpRequest, HttpResponse

from campaign.armies.forms.arming import ArmingForm
from campaign.armies.selectors import armies, arming
from campaign.armies.services.arming import arm as arm_unit
from campaign.models import Membership
from campaign.web.access import find, member_view, require_command
from campaign.web.pages import back_to, page, url
from campaign.web.submitting import answer_repeat, posted, quote_page


@member_view
def arm(request: HttpRequest, member: Membership, unit_id: int) -> HttpResponse:
    unit = find(member, armies.units(), unit_id)
    require_command(member, unit.army)
    options, others = arming.options_for(member.campaign, unit), arming.others_unarmed(unit)
    form, obstacle = ArmingForm(posted(request), offers=options.offers), arming.why_not_armable(unit)
    context: dict[str, Any] = {
        "title": f"Arm {unit}",
        "back": back_to(unit),
        "unit": unit,
        "arsenal": options.arsenal,
        "others": others,
    }
    if obstacle or not form.fields or options.arsenal is None:
        context |= {"form": form, "obstacle": obstacle}
        return answer_repeat(request, member) or page(
            request, member, "campaign/armies/cannot_arm.html", **context
        )
    following = arming.next_to_arm(member.campaign, others)
    return quote_page(
        request,
        member,
        form,
        payer=unit.army,
        price=lambda arguments: options.plan(**arguments).quote,
        commit=arm_unit.given(unit=unit),
        then=url(member, "campaign:arm", following.pk) if following else unit.get_absolute_url(),
        template="campaign/armies/arm.html",
        intro=(
            f"Weapons and ammunition come from your stores at {unit.site} first. "
            f"The rest are bought from {options.arsenal.name} at list price."
        ),
        button="Arm it",
        **context,
    )
