"""F10: returning a whole lot under the guarantee."""

from auctions.models import Lot
from auctions.selectors import purchases
from auctions.services.recall import recall
from campaign.rules.refusal import Refusal
from campaign.rules.topics import Topic
from campaign.services import ledger
from campaign.services.boundary import Act


def return_lot(act: Act, *, lot: Lot) -> None:
    """The price comes back. Fines do not."""
    purchase = purchases.of_lot(act.campaign, act.load(lot))
    if purchase is None:
        raise Refusal(f"Lot {lot.number} delivered nothing that could be returned.")
    army, lot = act.command(purchase.buyer), purchase.lot
    if reason := purchase.why_not_returnable:
        raise Refusal(f"{lot} cannot be returned: {reason}.")
    kept = " Its weapons went to the stores." if purchase.fittings else ""
    recall(act, lot, fate="returned to the Fixers under the guarantee")
    memo = f"Returned under the guarantee. {lot.auction}, lot {lot.number}: {lot}"
    ledger.post(act, army, purchase.price, kind=ledger.Kind.AUCTION, memo=memo)
    lot.is_returned = True
    lot.save(update_fields=["is_returned"])
    act.log(
        f"{army} returned {lot} to the Fixers, and got back {act.campaign.money(purchase.price)}.{kept}",
        army=army,
        topic=Topic.AUCTION,
        subject=lot.auction,
    )
