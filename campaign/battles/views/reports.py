"""Reporting a battle."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.battles.forms.damage import DamageForm
from campaign.battles.forms.results import FilingForm, ResultsForm
from campaign.battles.selectors import battles, munitions
from campaign.battles.selectors import reports as selectors
from campaign.battles.selectors.reopening import why_final
from campaign.battles.selectors.results import BattleResults
from campaign.battles.services import reopening, reports
from campaign.battles.views.battles import commanded_combatant, played_combatant, require_play
from campaign.battles.views.results import what_the_files_hold
from campaign.designs.machine import Machine
from campaign.gm.forms.corrections import ReasonForm
from campaign.models import Battle, Combatant, Fielding, Membership, Unit
from campaign.rules.battles.damage import after_battle
from campaign.web.access import find, gm_view, member_view
from campaign.web.pages import Link, back_to, page, url
from campaign.web.submitting import form_page, perform, posted, submit


@member_view
def report(request: HttpRequest, member: Membership, combatant_id: int) -> HttpResponse:
    combatant = played_combatant(member, combatant_id)
    if request.method != "POST" and not combatant.owes_report:
        return redirect(combatant.battle)
    form, battle = FilingForm(posted(request)), combatant.battle
    if done := submit(
        request,
        member,
        form,
        reports.file.given(combatant=combatant),
        then=lambda counts: _after_filing(member, combatant) if counts else battle.get_absolute_url(),
    ):
        return done
    if not combatant.owes_report:
        messages.error(request, " ".join(map(str, form.non_field_errors())))
        return redirect(battle)
    battle_results = BattleResults(battle)
    previews = selectors.previews(battle_results, combatant)
    fieldings = [preview.fielding for preview in previews]
    bill = munitions.quote_for(munitions.changes_in(combatant, fieldings))
    takes_files = combatant.is_writing_report and bool(battle_results.fielded_units)
    how = (
        "Upload the files that MegaMek saved, or mark each unit’s damage by hand"
        if takes_files
        else "Mark the damage to each unit"
    )
    return page(
        request,
        member,
        "campaign/battles/report.html",
        title=f"Report for {combatant.army}",
        intro=f"{how}. Nothing counts until the report is filed." if combatant.is_writing_report else "",
        button=_filing_label(member, combatant),
        back=back_to(battle),
        form=form,
        results_form=ResultsForm(),
        takes_files=takes_files,
        combatant=combatant,
        previews=previews,
        unanswered=sum(preview.is_in_question for preview in previews),
        is_blank=combatant.is_writing_report and all(each.fielding.marked is None for each in previews),
        munitions=bill,
        debt_after=max(bill.total - combatant.army.treasury, 0) if bill.total else 0,
        seal=selectors.seal(fieldings, bill),
        **what_the_files_hold(battle_results),
    )


def _filing_label(member: Membership, combatant: Combatant) -> str:
    if combatant.awaits_confirmation:
        return "Confirm the report"
    return (
        "Send the report to the GM"
        if member.campaign.gm_confirms_reports and not member.is_gm
        else "File the report"
    )


def _after_filing(member: Membership, combatant: Combatant) -> str:
    """An army goes on to its repairs. A GM who confirms, or reports for the opposition, goes back."""
    if combatant.awaits_confirmation or combatant.army.is_opposition:
        return combatant.battle.get_absolute_url()
    return url(member, "workshop:repair_army", combatant.army_id)


@gm_view
def reopen(request: HttpRequest, member: Membership, combatant_id: int) -> HttpResponse:
    combatant = commanded_combatant(member, combatant_id)
    if request.method != "POST" and combatant.is_writing_report:
        return redirect(combatant.battle)
    form, verb = ReasonForm(posted(request)), "Reopen" if combatant.has_reported else "Send back"
    return form_page(
        request,
        member,
        form,
        reopening.reopen.given(combatant=combatant),
        then=combatant.battle.get_absolute_url(),
        template="campaign/battles/reopen_report.html",
        title=f"{verb} the report of {combatant.army}",
        intro=(
            "The army can then change the report and file it again. "
            "The damage already marked is kept, and no dice are rolled again."
        ),
        button=f"{verb} the report",
        back=back_to(combatant.battle),
        obstacle=combatant.has_reported and why_final(combatant),
        units=Unit.objects.filter(fieldings__combatant=combatant),
    )


@gm_view
def declare_over(request: HttpRequest, member: Membership, battle_id: int) -> HttpResponse:
    battle = find(member, Battle, battle_id)
    return perform(request, member, reports.declare_over.given(battle=battle), then=battle.get_absolute_url())


@member_view
def mark_damage(request: HttpRequest, member: Membership, fielding_id: int) -> HttpResponse:
    fielding = find(member, Fielding.objects.select_related("unit__design", "combatant__army"), fielding_id)
    require_play(member, fielding.combatant)
    back = Link("The report", url(member, "campaign:report", fielding.combatant_id))
    is_open = fielding.combatant.owes_report and fielding.combatant.is_writing_report
    if request.method != "POST" and not is_open:
        return redirect(back.url)
    form = DamageForm(posted(request), fielding=fielding)
    if request.headers.get("HX-Target") == "outcome":
        if not form.is_valid():
            return HttpResponse(status=HTTPStatus.NO_CONTENT)
        before = fielding.unit.machine
        machine = Machine(before.sheet, after_battle(before, form.marked()))
        is_fatal = machine.has_lost_its_cockpit and not form.cleaned_data.get("ejected", True)
        outcome = {"machine": machine, "is_fatal": is_fatal, "fielding": fielding}
        return page(request, member, "campaign/battles/mark_damage.html#outcome", **outcome)
    return form_page(
        request,
        member,
        form,
        reports.mark_damage.given(fielding=fielding),
        then=back.url,
        template="campaign/battles/mark_damage.html",
        title=fielding.unit.name,
        intro="Enter what the unit has left after the battle."
        if fielding.unit.design.sheet.troopers
        else "Enter the armor, structure and ammunition left, and tick each critical hit.",
        back=back,
        fielding=fielding,
        machine=battles.as_marked(fielding) if is_open else fielding.unit.machine,
        is_fatal=fielding.is_killed_in_cockpit,
        is_read_only=not is_open,
    )
