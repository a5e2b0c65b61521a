"""What the Fixers sell from: their table and the wrecks that they hold."""

from django.db import models

from auctions.rules.terms import LARGEST_LOT, LotGoods
from campaign.models import Design, Unit
from campaign.models.base import InCampaign


class Cell(InCampaign):
    """F3. A cell can be changed but never emptied, so a hidden lot always finds something."""

    first_die = models.PositiveSmallIntegerField()
    second_die = models.PositiveSmallIntegerField()
    design = models.ForeignKey(Design, models.RESTRICT, related_name="fixer_cells")
    count = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["first_die", "second_die"]
        constraints = [
            models.UniqueConstraint(
                name="one_cell_of_a_roll", fields=["campaign", "first_die", "second_die"]
            ),
            models.CheckConstraint(
                name="cell_is_on_the_table",
                condition=models.Q(first_die__range=(1, 6), second_die__range=(1, 6)),
            ),
            models.CheckConstraint(
                name="cell_holds_a_lot", condition=models.Q(count__range=(1, LARGEST_LOT))
            ),
        ]

    def __str__(self) -> str:
        return str(LotGoods(self.design.name, None, self.count, None))

    @property
    def dice(self) -> tuple[int, int]:
        return self.first_die, self.second_die


class Wreck(InCampaign):
    """F11: a unit that was left to the Fixers. What they sell is a new unit of its design."""

    unit = models.OneToOneField(Unit, models.RESTRICT, related_name="+")
    history = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.history
