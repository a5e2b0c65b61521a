"""The workshop's part in a sample campaign."""

from campaign.models import Army
from campaign.services.boundary import Act
from workshop.rules.repairs.orders import plan_order
from workshop.rules.repairs.suggestion import suggest
from workshop.selectors import repairs
from workshop.services.repairs import file_order


def repair_the_rival(act: Act) -> None:
    """The visitor's own army is left damaged, for the visitor to repair."""
    for army in Army.objects.filter(campaign=act.campaign, player=None, is_opposition=False):
        found = repairs.inspect(
            act.campaign, army=army, units=repairs.in_need(act.campaign).filter(army=army)
        )
        suggested = suggest(list(found.values()), funds=army.treasury)
        if any(choice.ticked for choice in suggested.values()):
            choices = {unit: suggested[inspection] for unit, inspection in found.items()}
            file_order(act, army=army, choices=choices, agreed=plan_order(suggested).quote.seal)
