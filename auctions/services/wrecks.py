"""F11: the Fixers keep what a battle leaves to them, to auction it later."""

from auctions.models import Wreck
from campaign.core.boundary import Act
from campaign.models import Casualty
from campaign.rules.battles.salvage import LISTED_BY_THE_GM


def take_in(act: Act, casualty: Casualty) -> None:
    unit, battle = casualty.fielding.unit, casualty.fielding.combatant.battle
    design = unit.design
    if not act.campaign.wrecks_return or design.is_supertank or not design.unit_kind.is_dealt_in_by_fixers:
        return
    misfortune = "left behind" if casualty.misfortune == LISTED_BY_THE_GM else casualty.misfortune
    history = (
        f"It belonged to {casualty.owner} until it was {misfortune} in {battle} "
        f"at {battle.site}, in week {battle.week}."
    )
    if not unit.name.startswith(design.name):
        history += f" It was called {unit}."
    Wreck.objects.create(campaign=act.campaign, unit=unit, history=history)
