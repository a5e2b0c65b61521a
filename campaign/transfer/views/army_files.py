"""The preview of an army that comes in from a MUL or a MekHQ save."""

from django.http import HttpRequest, HttpResponse

from campaign.models import Army, DesignImport, Membership
from campaign.spreadsheets.reader import ParsedRows
from campaign.transfer.forms.army_files import ArrivingArmyForm, carried_army
from campaign.transfer.selectors import army_preview
from campaign.transfer.selectors.army_preview import NewUnit
from campaign.transfer.services.army_import import bring_in_army
from campaign.web.pages import Link, page, url
from campaign.web.spreadsheet_forms import answers_in
from campaign.web.submitting import submit

TITLE = "Bring in an army"


def preview_page(request: HttpRequest, member: Membership, carried: str) -> HttpResponse | None:
    if not (file := carried_army(carried, purpose=request.path)):
        return None
    answers = answers_in(request.POST)
    form = ArrivingArmyForm(request.POST if "agreed" in request.POST else None, member=member, file=file)
    command = bring_in_army.given(file=file, answers=answers, agreed=request.POST.get("agreed", ""))
    if "commit" in request.POST and (
        done := submit(request, member, form, command, then=Army.get_absolute_url)
    ):
        return done
    preview = army_preview.compare(member.campaign, file, answers).completed(ParsedRows())
    new_units = [each.item for each in preview.added if isinstance(each.item, NewUnit)]
    return page(
        request,
        member,
        "campaign/transfer/army_preview.html",
        title=TITLE,
        back=Link("GM dashboard", url(member, "campaign:dashboard")),
        form=form,
        carried=carried,
        file=file,
        preview=preview,
        unfinished_upload=DesignImport.objects.filter(campaign=member.campaign, is_finished=False).first(),
        unit_count=len(new_units),
        pilot_count=len(preview.added) - sum(not unit.pilot for unit in new_units),
    )
