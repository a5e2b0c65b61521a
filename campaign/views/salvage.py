from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.forms.salvage import ClosingForm
from campaign.models import Battle, Membership
from campaign.selectors import salvage
from campaign.services import salvage as services
from campaign.views.access import find, gm_view
from campaign.views.battles import back_to
from campaign.views.submitting import form_page, posted


@gm_view
def close(request: HttpRequest, member: Membership, battle_id: int) -> HttpResponse:
    battle = find(member, Battle.objects.select_related("site"), battle_id)
    if request.method != "POST" and not battle.awaits_closing:
        return redirect(battle)
    form = ClosingForm(posted(request), battle=battle)
    return form_page(
        request,
        member,
        form,
        lambda act: services.close(
            act, battle=battle, verdicts=form.verdicts(), strays=form.stray_verdicts()
        ),
        then=battle.get_absolute_url(),
        template="campaign/close_battle.html",
        title=f"Close {battle}",
        intro="Say what becomes of each unit that was left on the field. Pilots stay with their armies.",
        button="Close the battle",
        back=back_to(battle),
        rights=salvage.rights_in(battle).items(),
    )
