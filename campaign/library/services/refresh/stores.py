"""Spares at a site, in a shipment or on offer in a trade. What was paid for them stays as it is."""

from collections import defaultdict
from dataclasses import replace

from django.db.models import F

from campaign.armies.services import stores
from campaign.core.boundary import Act
from campaign.library.selectors.library import item_figures
from campaign.library.selectors.refresh import Survey
from campaign.models import Army, Stock, Trade, TradeItem
from campaign.rules.words import listed


def carry_over(act: Act, found: Survey) -> None:
    _in_trades(act, found)
    figures = item_figures(act.campaign)
    news: defaultdict[Army, list[str]] = defaultdict(list)
    for pile in Stock.objects.filter(campaign=act.campaign).select_related("army").order_by("pk"):
        if (successor := found.for_pile(pile.army_id, pile.key, pile.name)) is None:
            continue
        part, count = successor.part, successor.count_for(pile.count)
        if part.key in figures:
            part = replace(part, price=figures[part.key]["price"])
        copied = stores.columns_for(part)
        if all(getattr(pile, column) == value for column, value in copied.items()):
            continue
        here = Stock.objects.filter(army=pile.army_id, site=pile.site_id, trip=pile.trip_id)
        if part.key == pile.key:
            here.filter(pk=pile.pk).update(**copied)
            news[pile.army].append(f"{part.name} has new figures")
            continue
        news[pile.army].append(f"{pile} became {count} × {part.name}")
        if here.filter(key=part.key).update(count=F("count") + count, paid=F("paid") + pile.paid, **copied):
            pile.delete()
        else:
            here.filter(pk=pile.pk).update(count=count, **copied)
    for army, changes in news.items():
        act.log(
            f"An update to the equipment list changed the stores of {army}: {listed(changes)}.", army=army
        )


def _in_trades(act: Act, found: Survey) -> None:
    on_offer = TradeItem.objects.filter(campaign=act.campaign, trade__status__in=Trade.OPEN, unit=None)
    for item in list(on_offer):
        successor = found.for_pile(item.giver_id, item.part_key, item.name)
        if successor is None or successor.part.key == item.part_key:
            continue
        part, count = successor.part, successor.count_for(item.count)
        twin = TradeItem.objects.filter(trade=item.trade_id, giver=item.giver_id, part_key=part.key)
        if twin.update(count=F("count") + count):
            item.delete()
        else:
            item.part_key, item.name, item.count = part.key, part.name, count
            item.save(update_fields=["part_key", "name", "count"])
