"""Factions, their armouries and their vehicles."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from campaign.designs.plain.design import PlainComponent, weapon_fed_by
from campaign.library.selectors.plain_designs import in_library, plain_of
from campaign.models import Armament, Army, Campaign, Design, Faction


def factions(campaign: Campaign) -> QuerySet[Faction]:
    return Faction.objects.filter(campaign=campaign).annotate(armaments=Count("armoury")).order_by("name")


def armaments(campaign: Campaign, faction: Faction | None = None) -> QuerySet[Armament]:
    rows = Armament.objects.filter(campaign=campaign).select_related("faction")
    return (rows.filter(faction=faction) if faction else rows).order_by("faction__name", "name")


def components_for(army: Army) -> list[PlainComponent]:
    """What its own faction's armoury holds."""
    if army.faction_id is None:
        return []
    return [armament.component for armament in Armament.objects.filter(faction=army.faction_id)]


def priced_components(campaign: Campaign) -> dict[str, PlainComponent]:
    """By part key. Where designs and armouries disagree on a price, the highest holds."""
    priced = [
        c for design in in_library(campaign) for c in plain_of(design).components if c.price is not None
    ]
    priced += [armament.component for armament in armaments(campaign)]
    return {c.part.key: c for c in sorted(priced, key=lambda c: (c.name.casefold(), c.price))}


def with_weapons_fed(armoury: Sequence[Armament]) -> list[tuple[Armament, PlainComponent | None]]:
    """Weapons first."""
    components = [armament.component for armament in armoury]
    rows = [(armament, weapon_fed_by(armament.component, components)) for armament in armoury]
    return sorted(rows, key=lambda row: row[0].shots is not None)


@dataclass(frozen=True)
class Vehicle:
    design: Design

    @property
    def mounts(self) -> list[PlainComponent]:
        """Of a plain design, where each can be edited."""
        return [component for component in plain_of(self.design).components if component.is_armament]

    @property
    def summary(self) -> str:
        counts = Counter(c.name for c in self.design.sheet.components if c.is_armament)
        return ", ".join(name if count == 1 else f"{count} × {name}" for name, count in counts.items())
