"""The workshop's tables."""

from workshop.models.repairs import RepairOrder, RepairStep

__all__ = ["RepairOrder", "RepairStep"]
