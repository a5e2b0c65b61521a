"""Finding a design by the name a MUL gives it."""

from campaign.designs.mul.entities import Entity
from campaign.designs.names import Named, NameMatcher, is_same_design


def goes_by(entity: Entity, name: str) -> bool:
    return is_same_design(entity.name, name)


class NameIndex(NameMatcher[Named]):
    def find(self, entity: Entity) -> Named | None:
        """Of two things with one name, the first."""
        return next(iter(self.matches(entity.name)), None)
