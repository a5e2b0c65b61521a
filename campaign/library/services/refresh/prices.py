"""The GM's price for an unknown item goes on holding once it is known. Its other figures are the list's."""

from campaign.core.boundary import Act
from campaign.core.commands import GM, command
from campaign.designs.catalogue.successors import Successor
from campaign.library.selectors.refresh import Survey, reread
from campaign.library.services import library
from campaign.models import Design, ItemPrice, Stock
from campaign.rules.inputs import Key
from campaign.rules.refusal import Refusal


def carry_over(act: Act, found: Survey) -> None:
    for item in ItemPrice.objects.filter(campaign=act.campaign).order_by("pk"):
        if successors := found.successors_of(item.key):
            item.delete()
            outcomes = [_carry(act, item, each, found) for each in successors]
            act.log(f"The equipment list now includes {item}. {' '.join(outcomes)}")


def _carry(act: Act, item: ItemPrice, successor: Successor, found: Survey) -> str:
    """Returns a sentence on what came of it."""
    part, money = successor.part, act.campaign.money
    price = round(item.price / successor.copies)
    # One more spelling of an item that other designs already carry must not change what those cost.
    if successor.price_key is None or price == part.price or successor.name_in_slots in found.names_in_slots:
        return f"{part.name} now uses its list price."
    kept, _ = ItemPrice.objects.get_or_create(
        campaign=act.campaign,
        key=successor.price_key,
        defaults={**item.figures, "name": part.name, "price": price},
    )
    listed = "" if part.price is None else f", instead of the list price of {part.price:,}"
    return f"{part.name} keeps the GM’s price of {money(kept.price)}{listed}."


@command(GM)
def use_list_price(act: Act, *, design: Design, key: Key) -> None:
    """Give up a price that was carried over, on this design and on every other."""
    item = ItemPrice.objects.filter(campaign=act.campaign, key=key).first()
    if item is None or key not in design.repriced:
        raise Refusal(f"The GM has not set a price for that item on {design}.")
    item.delete()
    if part := reread(design).parts.get(key):
        Stock.objects.filter(campaign=act.campaign, key=key).update(price=part.price)
    act.log(f"{item} now uses its list price.")
    library.apply_item_prices(act)
