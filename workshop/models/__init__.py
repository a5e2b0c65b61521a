"""The workshop's tables."""

from workshop.models.factory import Draft, Order
from workshop.models.kinks import GameKinks, Quirk
from workshop.models.repairs import RepairOrder, RepairStep

__all__ = ["Draft", "GameKinks", "Order", "Quirk", "RepairOrder", "RepairStep"]
