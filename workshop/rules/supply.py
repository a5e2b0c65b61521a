"""R3, R8: parts come from the army's stores at a site, and only then from that site's store."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from campaign.designs.sheet import Category, Part
from campaign.rules.refusal import Refusal
from campaign.rules.sites import Store


@dataclass(frozen=True)
class PartsDrawn:
    """So many of one part, and where they come from."""

    part: Part
    from_stores: int
    bought: int
    price_each: int
    paid_earlier: int = 0  # W5: for those from the stores, known once they have been taken.

    @property
    def cost(self) -> int:
        return self.bought * self.price_each

    @property
    def source(self) -> str:
        if not self.bought:
            return "from the stores"
        if self.from_stores:
            return f"{self.from_stores} from the stores and {self.bought} bought at {self.price_each:,}"
        return "bought" if self.bought == 1 else f"at {self.price_each:,} each"


@dataclass(frozen=True)
class Supply:
    """What one army can lay its hands on at one site. `stock` counts its own parts by key."""

    store: Store
    stock: Mapping[str, int]
    prices: Mapping[str, int] = field(default_factory=dict)  # The GM's, which hold over the list's.

    def in_stores(self, part: Part) -> int:
        return self.stock.get(part.key, 0)

    def price(self, part: Part) -> int | None:
        """Of one, if it is sold here."""
        if part.category is Category.AMMO:  # Any other part comes from its design with the GM's price.
            part = part.repriced(self.prices)
        return None if self.store.why_not_sold(part) else self.store.price(part)

    def with_one_more(self, part: Part) -> "Supply":
        return replace(self, stock={**self.stock, part.key: self.in_stores(part) + 1})

    def why_short(self, part: Part, count: int = 1) -> str | None:
        have = self.in_stores(part)
        if have >= count or not (reason := self.store.why_not_sold(part)):
            return None
        return f"your stores here have {f'only {have}' if have else 'none'} to spare, and {reason}"

    def most(self, part: Part, *, wanted: int, funds: int) -> int:
        """How many of those wanted can be had for no more than `funds`."""
        price = self.price(part)
        if price == 0:
            return wanted
        return min(wanted, self.in_stores(part) + (0 if price is None else max(funds, 0) // price))

    def draw(self, part: Part, count: int = 1) -> tuple[PartsDrawn, "Supply"]:
        """The parts, and the supply that is left for the rest of the order."""
        if shortage := self.why_short(part, count):
            raise Refusal(f"Not enough {part.name} at {self.store.site}: {shortage}. Order less of it.")
        own = min(self.in_stores(part), count)
        left = replace(self, stock={**self.stock, part.key: self.in_stores(part) - own})
        return PartsDrawn(part, own, count - own, self.price(part) or 0), left
