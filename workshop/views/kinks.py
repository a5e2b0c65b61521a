from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.armies.views.section_cards import section_cards
from campaign.gm.views.corrections import back_to_corrections
from campaign.models import Membership, Unit
from campaign.web.access import find, gm_view, member_view, require_command, require_sight
from campaign.web.pages import live_page
from campaign.web.submitting import form_page, perform, posted, submit
from workshop.forms.factory_orders import OwnDiceForm, PilotingForm, QuirkForm
from workshop.rules.kinks import describe_hit
from workshop.selectors import kinks
from workshop.services import kinks as services


@member_view
def work_out(request: HttpRequest, member: Membership, unit_id: int) -> HttpResponse:
    unit = find(member, Unit, unit_id)
    require_command(member, unit.army)
    form = OwnDiceForm(request.POST, campaign=member.campaign)
    return perform(
        request,
        member,
        services.try_at_outreach.given(unit=unit),
        then=unit.get_absolute_url(),
        form=form,
    )


@member_view
def game_sheet(request: HttpRequest, member: Membership, game_kinks_id: int) -> HttpResponse:
    game = find(member, kinks.games(), game_kinks_id)
    fielding = game.fielding
    require_sight(member, fielding.unit.army)
    if not fielding.combatant.owes_report:
        return redirect(fielding.combatant.battle)  # K3: its hits are gone.
    form = PilotingForm(posted(request), campaign=member.campaign)
    if form.is_bound:
        require_command(member, fielding.unit.army)
    machine = fielding.unit.machine
    turns = list(game.piloting_rolls.order_by("number"))
    return submit(
        request,
        member,
        form,
        services.roll_piloting.given(game=game),
        then=request.path,
    ) or live_page(
        request,
        member,
        "workshop/game_sheet.html",
        game=game,
        unit=fielding.unit,
        battle=fielding.combatant.battle,
        hits=[describe_hit(machine.sheet, slot) for slot in sorted(fielding.temporary_slots)],
        machine=machine,
        cards=section_cards(machine, out_for_the_game=fielding.temporary_slots),
        piloting=kinks.piloting_roll(game),
        turns=turns,
        is_running=bool(turns) and turns[-1].succeeded,
        form=form,
    )


@gm_view
def correct(request: HttpRequest, member: Membership, unit_id: int) -> HttpResponse:
    unit = find(member, Unit, unit_id)
    form = QuirkForm(posted(request), initial={"to": kinks.ruling_in_force(unit)})
    return form_page(
        request,
        member,
        form,
        services.correct.given(unit=unit),
        then=unit.get_absolute_url(),
        title=f"Kinks of {unit}",
        intro="It is working the kinks out." if unit.quirk else "It has no kinks now.",
        button="Save the correction",
        back=back_to_corrections(member, unit),
    )
