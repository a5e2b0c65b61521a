from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.battles.forms.kills import KillsForm
from campaign.battles.services import reports
from campaign.battles.views.battles import require_play
from campaign.models import Fielding, Membership
from campaign.web.access import find, member_view
from campaign.web.pages import Link, url
from campaign.web.submitting import form_page, posted


@member_view
def edit(request: HttpRequest, member: Membership, fielding_id: int) -> HttpResponse:
    fielding = find(member, Fielding.objects.select_related("unit__pilot", "combatant__army"), fielding_id)
    combatant = require_play(member, fielding.combatant)
    back = Link("The report", url(member, "campaign:report", combatant.pk))
    # Before the battle starts, the form would show what the enemy has picked.
    if not combatant.owes_report or (request.method != "POST" and not combatant.is_writing_report):
        messages.info(request, "Kills can be changed only while the army is writing its report.")
        return redirect(back.url)
    return form_page(
        request,
        member,
        KillsForm(posted(request), fielding=fielding),
        reports.set_kills.given(fielding=fielding),
        then=back.url,
        title=f"The kills of {fielding.unit.pilot or fielding.unit}",
        intro=(
            "Kills count once the report is filed. "
            "If you upload MegaMek’s full record of the game, they are filled in for you."
        ),
        button="Save the kills",
        back=back,
    )
