"""Saying who won, and writing an after-action note."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.battles.forms.stories import AfterActionForm, WinnerForm
from campaign.battles.services import stories as services
from campaign.battles.views.battles import commanded_combatant
from campaign.models import Battle, Membership
from campaign.web.access import find, gm_view, member_view
from campaign.web.pages import back_to
from campaign.web.submitting import form_page, posted


@gm_view
def give_result(request: HttpRequest, member: Membership, battle_id: int) -> HttpResponse:
    battle = find(member, Battle, battle_id)
    if request.method != "POST" and not battle.is_over:
        return redirect(battle)
    return form_page(
        request,
        member,
        WinnerForm(posted(request), battle=battle),
        services.give_result.given(battle=battle),
        then=battle.get_absolute_url(),
        title=f"The result of {battle}",
        intro="It goes into the standings and the week’s digest.",
        button="Save the result",
        back=back_to(battle),
    )


@member_view
def write_note(request: HttpRequest, member: Membership, combatant_id: int) -> HttpResponse:
    combatant = commanded_combatant(member, combatant_id)
    battle = combatant.battle
    if request.method != "POST" and not combatant.has_reported:
        return redirect(battle)
    return form_page(
        request,
        member,
        AfterActionForm(posted(request), combatant=combatant),
        services.write_note.given(combatant=combatant),
        then=battle.get_absolute_url(),
        title=f"How it went for {combatant.army}",
        intro=(
            "Write your own account of the battle. It appears on the battle’s page, in the weekly digest "
            "and on the campaign’s public page, if it has one."
        ),
        button="Save the note",
        back=back_to(battle),
    )
