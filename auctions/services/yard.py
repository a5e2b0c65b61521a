"""F11: what a battle leaves to the Fixers comes back as the first lots of later auctions."""

from auctions.models import Lot, Wreck
from auctions.selectors import yard
from auctions.selectors.floor import Floor
from campaign.models import Casualty
from campaign.services.boundary import Act


def take_in(act: Act, casualty: Casualty) -> None:
    unit, battle = casualty.fielding.unit, casualty.fielding.combatant.battle
    if not act.campaign.wrecks_return or unit.design.is_supertank:
        return
    history = (
        f"Once {unit} of {casualty.owner}, {casualty.misfortune} in {battle} "
        f"at {battle.site}, week {battle.week}."
    )
    Wreck.objects.create(campaign=act.campaign, unit=unit, history=history)


def show_wreck(act: Act, floor: Floor) -> Lot | None:
    """The next lot, if it is one from the yard. Once the table has been rolled on, the rest come from it."""
    if not act.campaign.wrecks_return or not all(lot.wreck_id for lot in floor.lots):
        return None
    if (wreck := yard.next_to_offer(act.campaign)) is None:
        return None
    design = wreck.unit.design
    lot = floor.auction.lots.create(
        campaign=act.campaign,
        number=len(floor.lots) + 1,
        dice=[],
        wreck=wreck,
        design=design,
        vehicle=design.name,
        faction=design.faction_name or "",
        count=1,
        normal_cost=design.normal_cost,
        cost_is_made_up=design.price_is_made_up,
    )
    floor.lots.append(lot)
    return lot
