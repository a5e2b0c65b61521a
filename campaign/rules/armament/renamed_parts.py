"""A plain design's part is known by its name and category, so a change to either must reach every copy."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from campaign.designs.plain.design import PlainComponent, PlainDesign, weapon_fed_by
from campaign.designs.sheet import Part


@dataclass(frozen=True)
class RenamedPart:
    old: PlainComponent
    new: PlainComponent
    army_ids: Collection[int] = ()  # Whose stores, drafts and orders take the new name.
    # Each changed design's digest, by its old one.
    constructions: Mapping[str, str] = field(default_factory=dict)

    def in_part(self, part: Part) -> Part:
        if part.key != self.old.part.key:
            return part
        return replace(part, key=self.new.part.key, name=self.new.name, category=self.new.category)

    def in_design(self, design: PlainDesign) -> PlainDesign:
        return replace(design, components=tuple(self.in_components(design.components)))

    def in_components(self, components: Sequence[PlainComponent]) -> list[PlainComponent]:
        """Ammunition keeps its weapon, even where only their names had linked them."""
        renamed = [self._in_component(component) for component in components]
        for place, component in enumerate(components):
            if weapon := weapon_fed_by(component, components):
                weapon, now = self._in_component(weapon), weapon_fed_by(renamed[place], renamed)
                if now is None or now.part.key != weapon.part.key:
                    renamed[place] = replace(renamed[place], feeds=weapon.name)
        return renamed

    def _in_component(self, component: PlainComponent) -> PlainComponent:
        if component.part.key == self.old.part.key:
            return replace(component, name=self.new.name, category=self.new.category)
        if component.feeds.casefold() == self.old.name.casefold():
            return replace(component, feeds=self.new.name)
        return component
