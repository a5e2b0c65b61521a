"""W1: a week, told by subject and not in the order of the log."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from campaign.rules.battles.story import ArmyStanding, BattleStory
from campaign.rules.topics import Topic
from campaign.rules.words import counted

TITLES = {
    Topic.BATTLE: "Battles",
    Topic.AUCTION: "Auctions",
    Topic.UNSOLD_LOT: "Auctions",
    Topic.MARKET: "The market",
    Topic.DELIVERY: "Deliveries",
    Topic.ARRIVAL: "Arrivals",
}


@dataclass(frozen=True)
class News:
    topic: Topic
    subject: str
    text: str


@dataclass(frozen=True)
class Story:
    """All that happened in one battle or auction, or to one army."""

    subject: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class DigestSection:
    title: str
    stories: tuple[Story, ...]


@dataclass(frozen=True)
class Flow:
    label: str
    amount: int  # Negative for money going out.


@dataclass(frozen=True)
class ArmyFinances:
    """One army's money over the week."""

    army: str
    flows: tuple[Flow, ...]
    closing: int

    @property
    def came_in(self) -> int:
        return sum(flow.amount for flow in self.flows if flow.amount > 0)

    @property
    def went_out(self) -> int:
        return -sum(flow.amount for flow in self.flows if flow.amount < 0)

    @property
    def opening(self) -> int:
        return self.closing - self.came_in + self.went_out


@dataclass(frozen=True)
class Digest:
    week: int
    sections: tuple[DigestSection, ...]
    accounts: tuple[ArmyFinances, ...]
    battles: tuple[BattleStory, ...] = ()  # Those that were decided this week. It leads with them.
    standings: tuple[ArmyStanding, ...] = ()  # Only in a week that changed them.

    def in_words(self, money: Callable[[int], str]) -> Iterator[tuple[str, str]]:
        """Each line with its heading, for a message."""
        week = f"Week {self.week}"
        for battle in self.battles:
            yield from ((f"{week} · {battle.name}", line) for line in battle.in_words())
        for row in self.standings:
            yield f"{week} · Standings", f"{row.army}: {row.won} won, {row.drawn} drawn, {row.lost} lost."
        if not self.sections and not self.battles:
            yield week, "There were no battles, auctions, deliveries or arrivals this week."
        for section in self.sections:
            for story in section.stories:
                yield from ((f"{week} · {section.title} · {story.subject}", line) for line in story.lines)
        for each in self.accounts:
            moved = f"{each.came_in:,} in, {each.went_out:,} out" if each.flows else "nothing in or out"
            yield f"{week} · Money", f"{each.army}: {moved}, leaving {money(each.closing)}."


def sections_of(news: Iterable[News]) -> tuple[DigestSection, ...]:
    filed: dict[str, dict[str, list[News]]] = {title: defaultdict(list) for title in TITLES.values()}
    for item in news:
        filed[TITLES[item.topic]][item.subject].append(item)
    return tuple(
        DigestSection(title, tuple(Story(subject, tuple(_told(items))) for subject, items in stories.items()))
        for title, stories in filed.items()
        if stories
    )


def _told(news: Sequence[News]) -> Iterator[str]:
    unsold = [item for item in news if item.topic is Topic.UNSOLD_LOT]
    for item in news:
        if item.topic is not Topic.UNSOLD_LOT:
            yield item.text
        elif item is unsold[-1]:
            yield f"{counted(len(unsold), 'lot')} went unsold."
