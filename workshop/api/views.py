from collections.abc import Mapping, Sequence

from django.http import Http404
from ninja import Query

from campaign.api.access import ApiRequest
from campaign.api.paging import Paged, Paging, page_of
from campaign.api.routing import ApiRouter, ApiWrite
from campaign.api.schemas.common import PriceLineOut
from campaign.armies.selectors import armies
from campaign.armies.views.armies import visible_army
from campaign.models import Army, Unit
from campaign.web.access import commanded_army
from workshop.api.schemas import (
    QuotedOrderOut,
    RepairOrderIn,
    RepairOrderOut,
    RepairQuoteIn,
    RepairQuoteOut,
    UnitNeedsOut,
    UnitRepairsIn,
    UnitRepairsOut,
)
from workshop.models import RepairOrder
from workshop.rules.repairs.repair_plan import RepairChoice, plan_order
from workshop.selectors import repairs
from workshop.services.repairs import file_order

router = ApiRouter(tags=["Repairs"])


@router.reads("/armies/{int:army_id}/repairs/needs", page_of(UnitNeedsOut))
def list_repair_needs(request: ApiRequest, army_id: int, paging: Query[Paging]) -> Paged[UnitNeedsOut]:
    """The army’s damaged units, each with the tasks that would put it right."""
    army = visible_army(request.auth.member, army_id)
    units = repairs.in_need(army.campaign).filter(army=army)
    found = repairs.inspect(army.campaign, army=army, units=paging.cut_from(units))
    return paging.holding([UnitNeedsOut.of(*each) for each in found.items()], out_of=units.count())


@router.reads("/armies/{int:army_id}/repairs/quote", RepairQuoteOut, method="POST")
def quote_repairs(request: ApiRequest, army_id: int, body: RepairQuoteIn) -> RepairQuoteOut:
    """Price a repair order, as the army’s player or a GM. Send `{}` for the suggested order.

    This changes nothing, so it needs no idempotency key, and a read-only token can ask.
    """
    army = commanded_army(request.auth.member, army_id)
    choices = _suggested(army) if body.units is None else _chosen(army, body.units)
    found = repairs.inspect(army.campaign, army=army, units=choices)
    quote = plan_order({inspection: choices[unit] for unit, inspection in found.items()}).quote
    units = [UnitRepairsOut.of(unit, choice) for unit, choice in choices.items() if choice.ticked]
    return RepairQuoteOut(
        lines=[PriceLineOut.model_validate(line) for line in quote.lines],
        total=quote.total,
        warnings=list(quote.warnings),
        order=QuotedOrderOut(units=units, agreed=quote.seal),
    )


@router.writes("/armies/{int:army_id}/repairs/orders", RepairOrderOut)
def file_repairs(request: ApiRequest, army_id: int, body: RepairOrderIn) -> ApiWrite[RepairOrder]:
    """File the `order` from a quote. The army pays, and the server makes the rolls.

    If the quote no longer holds, nothing is charged and the error is `quote_changed`.
    """
    army = commanded_army(request.auth.member, army_id)
    order = file_order.given(army=army, choices=_chosen(army, body.units), agreed=body.agreed)
    return ApiWrite(order, RepairOrderOut.of)


def _suggested(army: Army) -> Mapping[Unit, RepairChoice]:
    suggestion = repairs.suggested_order(army)
    return suggestion.choices if suggestion else {}


def _chosen(army: Army, ordered: Sequence[UnitRepairsIn]) -> Mapping[Unit, RepairChoice]:
    """In the units' own order, which is the one in which a filed order draws on the stores."""
    by_id = {each.unit_id: each.choice for each in ordered}
    units = armies.units().filter(army=army, pk__in=by_id)
    if len(units) != len(by_id):
        raise Http404
    return {unit: by_id[unit.pk] for unit in units}
