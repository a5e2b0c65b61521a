"""Reporting a battle."""

from http import HTTPStatus

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.designs.machine import Machine
from campaign.forms.damage import DamageForm
from campaign.models import Fielding, Membership
from campaign.rules.damage import after_battle
from campaign.selectors import battles
from campaign.services import reports
from campaign.views.access import find, member_view, require_command
from campaign.views.battles import back_to, commanded_combatant
from campaign.views.pages import Link, page, url
from campaign.views.submitting import form_page, posted


@member_view
def report(request: HttpRequest, member: Membership, combatant_id: int) -> HttpResponse:
    combatant = commanded_combatant(member, combatant_id)
    if request.method != "POST" and not combatant.owes_report:
        return redirect(combatant.battle)
    return form_page(
        request,
        member,
        forms.Form(posted(request)),
        lambda act: reports.file(act, combatant=combatant),
        then=combatant.army.get_absolute_url(),
        template="campaign/report.html",
        title=f"Report for {combatant.army}",
        intro="Open each unit that was damaged or fired ammunition, and mark its sheet.",
        button="File the report",
        back=back_to(combatant.battle),
        sheets=[(fielding, battles.as_marked(fielding)) for fielding in battles.fieldings(combatant)],
    )


@member_view
def mark_damage(request: HttpRequest, member: Membership, fielding_id: int) -> HttpResponse:
    fielding = find(member, Fielding.objects.select_related("unit__design", "combatant__army"), fielding_id)
    require_command(member, fielding.combatant.army)
    if request.method != "POST" and not fielding.combatant.owes_report:
        return redirect(fielding.combatant.battle)
    form = DamageForm(posted(request), fielding=fielding)
    if request.headers.get("HX-Target") == "outcome":
        if not form.is_valid():
            return HttpResponse(status=HTTPStatus.NO_CONTENT)
        before = fielding.unit.machine
        machine = Machine(before.sheet, after_battle(before, form.marked()))
        return page(request, member, "campaign/mark_damage.html#outcome", machine=machine)
    back = Link("The report", url(member, "campaign:report", fielding.combatant_id))
    return form_page(
        request,
        member,
        form,
        lambda act: reports.mark_damage(
            act, fielding=fielding, marked=form.marked(), pilot_wounds=form.cleaned_data.get("wounds", 0)
        ),
        then=back.url,
        template="campaign/mark_damage.html",
        title=fielding.unit.name,
        intro="Set what is left, and tap each slot that took a critical hit.",
        back=back,
        machine=battles.as_marked(fielding),
    )
