from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.battles.forms.salvage import AddToSalvageForm, ClosingForm
from campaign.battles.selectors import salvage
from campaign.battles.services import salvage as services
from campaign.models import Battle, Membership
from campaign.web.access import find, gm_view
from campaign.web.pages import back_to, url
from campaign.web.submitting import form_page, posted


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
        services.close.given(battle=battle),
        then=battle.get_absolute_url(),
        template="campaign/battles/close_battle.html",
        title=f"Close {battle}",
        intro=(
            "Choose the winner, and who gets each unit that was left on the field. "
            "Crews stay with their own armies."
        ),
        button="Close the battle",
        back=back_to(battle),
        rights=salvage.rights_in(battle).items(),
    )


@gm_view
def add(request: HttpRequest, member: Membership, battle_id: int) -> HttpResponse:
    battle = find(member, Battle.objects.select_related("site"), battle_id)
    if request.method != "POST" and battle.status != Battle.Status.OVER:
        return redirect(battle)
    form = AddToSalvageForm(posted(request), battle=battle)
    return form_page(
        request,
        member,
        form,
        services.add_to_list.given(battle=battle),
        then=url(member, "campaign:close_battle", battle.pk),
        template="campaign/battles/add_to_salvage.html",
        title="Add a unit to the salvage list",
        intro=(
            "Add a unit that was left behind, such as one that could not move. "
            "You choose who gets it when you close the battle."
        ),
        button="Add it to the list",
        back=back_to(battle),
    )
