from enum import StrEnum


class Topic(StrEnum):
    """What makes a line of the log news: it is told as it happens, and goes in the week's digest."""

    BATTLE = "battle"
    AUCTION = "auction"
    UNSOLD_LOT = "unsold lot"  # Told when it happens, but only counted in the digest.
    MARKET = "market"
    DELIVERY = "delivery"
    ARRIVAL = "arrival"
    NEW_WEEK = "new week"  # The last line of an advance, and so where one digest ends and the next begins.
