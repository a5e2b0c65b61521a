"""What can be bought where, and for how much (W3)."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from campaign.designs.catalogue.equipment import market_parts
from campaign.designs.sale_limits import NO_CLAN_GOODS, SaleLimits
from campaign.designs.sheet import Part
from campaign.library.selectors import armouries, library
from campaign.models import Army, Campaign, Design, Site
from campaign.rules.quote import Quote, QuoteLine
from campaign.rules.refusal import Refusal
from campaign.rules.sites import Store
from campaign.rules.words import listed

_WHAT_A_UNIT_IS_BUILT_FROM = ("army", "damage", "design__kind", "design__spec", "design__appraised")


def outreach(campaign: Campaign) -> Site:
    return Site.objects.get(campaign=campaign, is_outreach=True)


def limits_for(campaign: Campaign, army: Army) -> SaleLimits:
    """The latest year does not keep an army from buying what its own units are built from."""
    limits = campaign.sale_limits
    if limits.latest_year is None:
        return limits
    return replace(limits, spares=frozenset(part.key for part in spares_for(army)))


def store_at(site: Site, limits: SaleLimits) -> Store:
    return Store(site.name, site.markup, limits)


def why_not_sold(campaign: Campaign, design: Design) -> str | None:
    if design.built_for_id:
        return "it is a custom design, which has to be ordered from the factory"
    if barred := why_not_allowed(campaign, is_clan=design.is_clan, year=design.year):
        return barred
    if design.cost is None:
        return f"the GM has not priced {listed(item['name'] for item in design.unpriced) or 'it'}"
    return None


def why_not_allowed(campaign: Campaign, *, is_clan: bool, year: int | None) -> str | None:
    """W3's limits, which hold for what the factory builds too."""
    if is_clan and not campaign.clan_goods:
        return NO_CLAN_GOODS
    if year and campaign.latest_year and year > campaign.latest_year:
        return f"it dates from {year}, and this campaign only sells designs up to {campaign.latest_year}"
    return None


def quote_units(campaign: Campaign, *, army: Army, design: Design, count: int) -> Quote:
    label = f"{count} × {design}"
    if army.is_opposition:
        return Quote((QuoteLine(f"{label}, free to the opposition", 0, "W3"),))
    if (reason := why_not_sold(campaign, design)) or design.cost is None:
        raise Refusal(f"{design} is not for sale: {reason}.")
    line = QuoteLine(f"{label} at {design.cost:,}", count * design.cost, "W3")
    return Quote((line,), faction_warnings(army, design))


def faction_warnings(army: Army, design: Design) -> tuple[str, ...]:
    is_foreign = design.faction_id not in (None, army.faction_id)
    return (f"{army} cannot field {design} against the {design.faction} (F7).",) if is_foreign else ()


def spares_for(army: Army) -> list[Part]:
    """Every part that the army's own units are built from, sized for them.

    A mount that was never armed opens no other faction's armoury (F9).
    """
    parts = {}
    units = army.units.select_related("design").only(*_WHAT_A_UNIT_IS_BUILT_FROM)
    builds = dict.fromkeys((unit.design, unit.condition.bare) for unit in units)
    for design, bare in builds:
        sheet = design.sheet
        own = [c.part for c in sheet.components if c.is_removable and c.slot not in bare]
        armor = [sheet.armor.part] if any(section.armor for section in sheet.sections) else []
        for part in (*armor, *own, *(section.part for section in sheet.sections if section.part)):
            parts[part.key] = part
    return list(parts.values())


def listed_parts(campaign: Campaign) -> list[Part]:
    """The equipment list, if this campaign sells it. A price that the GM gave before it was listed holds."""
    if not campaign.sells_equipment:
        return []
    prices = library.item_prices(campaign)
    return [part.repriced(prices) for part in market_parts()]


@dataclass(frozen=True)
class Shop:
    """A site's store, as one army finds it."""

    store: Store
    goods: Mapping[str, Part]  # By key, with those that the store may not sell.

    @property
    def spares(self) -> frozenset[str]:
        return self.store.limits.spares

    def quote(self, counts: Mapping[str, int]) -> Quote:
        if not counts:
            raise Refusal("Choose at least one thing to buy.")
        if counts.keys() - self.goods.keys():
            raise Refusal("Something in this order is no longer sold. Check it and confirm again.")
        return Quote(tuple(self._line(self.goods[key], count) for key, count in counts.items()))

    def _line(self, part: Part, count: int) -> QuoteLine:
        if reason := self.store.why_not_sold(part):
            raise Refusal(f"{part.name} cannot be bought: {reason}.")
        price = self.store.price(part)
        return QuoteLine(f"{count} × {part.name} at {price:,}", count * price, "W3")


def shop_at(campaign: Campaign, *, army: Army, site: Site) -> Shop:
    spares = spares_for(army)
    limits = replace(campaign.sale_limits, spares=frozenset(part.key for part in spares))
    return Shop(store_at(site, limits), _goods(campaign, army, spares))


def goods(campaign: Campaign, army: Army) -> dict[str, Part]:
    """By key: the equipment list, if this campaign sells it, the army's own spares and its armoury."""
    return _goods(campaign, army, spares_for(army))


def _goods(campaign: Campaign, army: Army, spares: list[Part]) -> dict[str, Part]:
    armoury = (component.part for component in armouries.components_for(army))
    return {part.key: part for part in (*spares, *listed_parts(campaign), *armoury)}
