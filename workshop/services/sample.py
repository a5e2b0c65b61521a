"""The workshop's part in a sample campaign."""

from campaign.core.boundary import Act
from campaign.library.selectors import library
from campaign.models import Army
from workshop.rules.kinds import why_not_built
from workshop.selectors import repairs
from workshop.selectors.quotes import plan_order
from workshop.services import drafts, factory_orders
from workshop.services.repairs import file_order


def repair_the_rival(act: Act) -> None:
    """The visitor's own army is left damaged, for the visitor to repair."""
    for army in Army.objects.filter(campaign=act.campaign, player=None, is_opposition=False):
        army.campaign = act.campaign
        if suggested := repairs.suggested_order(army):
            file_order(act, army=army, choices=suggested.choices, agreed=suggested.quote.seal)


def fabricate_a_spare(act: Act) -> None:
    """It waits at Outreach, so that the visitor has a unit with kinks to roll for and to refit."""
    _fabricate_the_cheapest(act, Army.objects.get(campaign=act.campaign, player=act.actor))


def busy_the_factory(act: Act) -> None:
    _fabricate_the_cheapest(act, Army.objects.get(campaign=act.campaign, player=None, is_opposition=False))


def _fabricate_the_cheapest(act: Act, army: Army) -> None:
    designs = library.designs(act.campaign).filter(faction=army.faction).order_by("cost", "pk")
    design = next(each for each in designs if not why_not_built(each.blueprint))
    draft = drafts.start_fabrication(act, army=army, source=design)
    quote = plan_order(act.campaign, draft).quote
    if quote.total <= army.treasury // 2:  # The dice decide what the auctions have left it.
        factory_orders.file(act, draft=draft, agreed=quote.seal)
