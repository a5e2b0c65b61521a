"""Battles, and the files that go to MegaMek and come back."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.datastructures import MultiValueDict
from ninja import File, Query, UploadedFile

from campaign.api.access import ApiRequest
from campaign.api.errors import ApiError, ErrorCode
from campaign.api.paging import Paged, Paging, page_of
from campaign.api.routing import ApiRouter, ApiWrite
from campaign.api.schemas.battles import BattleDetailOut, BattleOut, ForceOut, UploadOut
from campaign.battles.forms.results import ResultsForm
from campaign.battles.selectors import battles
from campaign.battles.services import results
from campaign.battles.views.battles import require_play
from campaign.battles.views.results import mul_download
from campaign.models import Army, Battle, Combatant, Membership
from campaign.web.access import find

router = ApiRouter(tags=["Battles"])

_ANSWERS_WITH_XML = {"responses": {200: {"content": {"application/xml": {"schema": {"type": "string"}}}}}}


def _played_combatant(member: Membership, battle_id: int, army_id: int) -> Combatant:
    battle, army = find(member, Battle, battle_id), find(member, Army, army_id)
    return require_play(member, get_object_or_404(battle.combatants, army=army))


@router.reads("/battles", page_of(BattleOut))
def list_battles(request: ApiRequest, paging: Query[Paging]) -> Paged[BattleOut]:
    """Every battle, newest first."""
    member = request.auth.member
    return paging.of(battles.battles(member.campaign), lambda battle: BattleOut.of(battle, member))


@router.reads("/battles/{int:battle_id}", BattleDetailOut)
def get_battle(request: ApiRequest, battle_id: int) -> BattleDetailOut:
    """One battle, with the units that each army fields."""
    member = request.auth.member
    battle = find(member, battles.battles(member.campaign), battle_id)
    forces = (battles.Force(combatant, member) for combatant in battles.order_of_battle(battle))
    shown = [ForceOut.of(force) for force in forces if not force.is_withheld]
    return BattleDetailOut.of(battle, member, briefing=battle.briefing, forces=shown)


@router.reads("/battles/{int:battle_id}/armies/{int:army_id}/mul", None, openapi_extra=_ANSWERS_WITH_XML)
def download_force(request: ApiRequest, battle_id: int, army_id: int) -> HttpResponse:
    """The MUL to load in MegaMek, for whoever plays the army. It has one from the start until its report."""
    return mul_download(_played_combatant(request.auth.member, battle_id, army_id))


@router.writes("/battles/{int:battle_id}/armies/{int:army_id}/results", UploadOut)
def upload_results(
    request: ApiRequest, battle_id: int, army_id: int, files: File[list[UploadedFile]]
) -> ApiWrite[list[str]]:
    """The MUL files that MegaMek saved after the game, from whoever plays the army. All are taken or none.

    They mark the damage on the sheets. It counts once the army files its report, on the battle’s page.
    """
    combatant = _played_combatant(request.auth.member, battle_id, army_id)
    form = ResultsForm({}, MultiValueDict({"uploads": list(files)}))
    if not form.is_valid():
        raise ApiError(ErrorCode.INVALID_INPUT, " ".join(map(str, form.errors["uploads"])), field="files")
    upload = results.upload.given(combatant=combatant, **form.arguments(form.cleaned_data))
    return ApiWrite(upload, lambda repeats: UploadOut(already_uploaded=repeats))
