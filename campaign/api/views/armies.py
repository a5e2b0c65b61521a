"""Armies, with their units and ledgers."""

from ninja import Query

from campaign.api.access import ApiRequest
from campaign.api.paging import Paged, Paging, page_of
from campaign.api.routing import ApiRouter
from campaign.api.schemas.armies import ArmyOut, LedgerEntryOut, SectionOut, UnitDetailOut, UnitOut
from campaign.armies.selectors import armies
from campaign.armies.views.armies import visible_army
from campaign.web.access import find, require_sight

router = ApiRouter(tags=["Armies"])


@router.reads("/armies", page_of(ArmyOut))
def list_armies(request: ApiRequest, paging: Query[Paging]) -> Paged[ArmyOut]:
    """The armies in play, with the opposition last."""
    return paging.of(armies.visible_to(request.auth.member), ArmyOut.of)


@router.reads("/armies/{int:army_id}", ArmyOut)
def get_army(request: ApiRequest, army_id: int) -> ArmyOut:
    """One army, even if it has retired."""
    return ArmyOut.of(visible_army(request.auth.member, army_id, retired_too=True))


@router.reads("/armies/{int:army_id}/ledger", page_of(LedgerEntryOut))
def list_ledger_entries(request: ApiRequest, army_id: int, paging: Query[Paging]) -> Paged[LedgerEntryOut]:
    """Every movement of an army’s money, newest first."""
    army = visible_army(request.auth.member, army_id, retired_too=True)
    return paging.of(armies.ledger(army), LedgerEntryOut.model_validate)


@router.reads("/armies/{int:army_id}/units", page_of(UnitOut))
def list_units(request: ApiRequest, army_id: int, paging: Query[Paging]) -> Paged[UnitOut]:
    """An army’s roster, site by site and lance by lance."""
    return paging.of(armies.roster(visible_army(request.auth.member, army_id, retired_too=True)), UnitOut.of)


@router.reads("/units/{int:unit_id}", UnitDetailOut)
def get_unit(request: ApiRequest, unit_id: int) -> UnitDetailOut:
    """One unit with its damage, even if it has left play."""
    member = request.auth.member
    unit = find(member, armies.units(past_too=True), unit_id)
    require_sight(member, unit.army)
    if unit.fate:
        return UnitDetailOut.of(unit, sections=[])
    machine = unit.machine
    return UnitDetailOut.of(unit, sections=[SectionOut.of(each, machine) for each in machine.sheet.sections])
