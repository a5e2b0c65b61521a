"""To MegaMek and back."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse

from campaign.battles.forms.results import AnswerForm, ResultsForm
from campaign.battles.selectors import results, unlisted_enemies
from campaign.battles.selectors.results import BattleResults
from campaign.battles.services import results as services
from campaign.battles.views.battles import played_combatant, require_play
from campaign.designs.kinds import kind_of
from campaign.designs.mul import write_mul
from campaign.models import Combatant, Fielding, Membership, ResultFile
from campaign.rules.words import listed
from campaign.web.access import Gone, find, member_view
from campaign.web.downloads import designs_zip_download, download
from campaign.web.pages import Link, back_to, url
from campaign.web.submitting import form_page, perform, posted


@member_view
def download_force(request: HttpRequest, member: Membership, combatant_id: int) -> HttpResponse:
    return mul_download(played_combatant(member, combatant_id))


def mul_download(combatant: Combatant) -> HttpResponse:
    battle = combatant.battle
    if not (force := results.force_to_download(combatant)):
        raise Gone(
            "You can download the MUL only after the battle starts and before the army files its report.",
            instead=battle.get_absolute_url(),
        )
    return download(write_mul(force), f"{combatant.army} - {battle}", "mul", content_type="application/xml")


@member_view
def download_designs(request: HttpRequest, member: Membership, combatant_id: int) -> HttpResponse:
    """For anyone in the game: a MegaMek that ignores the designs in a MUL needs them installed."""
    combatant = find(member, Combatant.objects.select_related("army", "battle"), combatant_id)
    if not combatant.is_seen_by(member):
        raise Http404
    battle = combatant.battle
    is_secret = battle.is_planned and not combatant.is_played_by(member)
    if is_secret or not (force := results.force_to_download(combatant)):
        raise Gone(
            "You can download an army’s designs only while its units are in the battle.",
            instead=battle.get_absolute_url(),
        )
    designs = [unit.design for unit in force if kind_of(unit.design).file]
    return designs_zip_download(designs, f"Designs of {combatant.army} - {battle}")


def what_the_files_hold(battle_results: BattleResults) -> dict[str, Any]:
    """The context of `parts/result_files.html`."""
    return {
        "battle_results": battle_results,
        "unlisted_enemies": unlisted_enemies.all_in(battle_results),
    }


def _page_for(member: Membership, combatant: Combatant) -> str:
    return url(member, "campaign:report" if combatant.owes_report else "campaign:results", combatant.pk)


@member_view
def upload(request: HttpRequest, member: Membership, combatant_id: int) -> HttpResponse:
    combatant = played_combatant(member, combatant_id)
    battle, destination = combatant.battle, _page_for(member, combatant)
    form = ResultsForm(posted(request), request.FILES or None)
    form.is_valid()  # Reads the files before the lock is taken.

    def after(repeats: list[str]) -> str:
        if repeats:
            messages.info(request, f"{listed(repeats)} had already been uploaded, so nothing changed.")
        return destination

    return form_page(
        request,
        member,
        form,
        services.upload.given(combatant=combatant),
        then=after,
        template="campaign/battles/results.html",
        title=f"Files from {battle}",
        intro=(
            "MegaMek’s files fill in the damage for every army that has not reported yet, and show the GM "
            "the salvage."
        ),
        button="Upload the files",
        back=Link("The report", destination) if combatant.owes_report else back_to(battle),
        is_closed_to_me=battle.is_closed and not member.is_gm,
        **what_the_files_hold(BattleResults(battle)),
    )


@member_view
def take_back(request: HttpRequest, member: Membership, result_file_id: int) -> HttpResponse:
    file = find(member, ResultFile.objects.defer("listed"), result_file_id)
    require_play(member, file.brought_by)
    return perform(
        request,
        member,
        services.take_back.given(file=file),
        then=_page_for(member, file.brought_by),
    )


@member_view
def identify(request: HttpRequest, member: Membership, fielding_id: int) -> HttpResponse:
    fielding = find(member, Fielding.objects.select_related("combatant__army"), fielding_id)
    require_play(member, fielding.combatant)
    form, report = AnswerForm(request.POST), url(member, "campaign:report", fielding.combatant_id)
    return perform(
        request,
        member,
        services.identify.given(fielding=fielding),
        then=f"{report}#unit-{fielding.unit_id}",
        refused=report,
        form=form,
    )
