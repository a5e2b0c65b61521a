"""How the auctions, the workshop and the campaign’s own features add to code that cannot import them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from itertools import chain
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, TypeVar

from django.db.models import Model, QuerySet

from campaign.core.task_queues import TaskQueue
from campaign.designs.rereading import Rereading
from campaign.models import (
    Army,
    Battle,
    Campaign,
    Casualty,
    Design,
    DueWork,
    Engagement,
    Faction,
    Fielding,
    Membership,
    Unit,
)
from campaign.rules.armament.renamed_parts import RenamedPart
from campaign.rules.weeks import Stage

if TYPE_CHECKING:
    from campaign.core.boundary import Act

Step = Callable[["Act"], None]
Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Waiting:
    """Something the campaign is waiting for: from an army, or with no army, from a GM."""

    text: str
    action: str
    url: str
    army: Army | None = None
    holds_up_others: bool = True
    deadline: datetime | None = None  # When the rules will act in the army's place.
    turn: int = 0  # Tells this turn from the one before, if that could read the same.
    borrower_id: int | None = None  # W9: the user who was lent the army for this.


@dataclass(frozen=True)
class PreviewItem:
    """Something the next advance will do."""

    text: str
    army: Army | None = None
    is_loss: bool = False  # Somebody would be the worse for it, and could still see to it at `url`.
    url: str = ""


@dataclass(frozen=True)
class Obstacle:
    """Something to settle first, in words that say what to do, and the page to do it on."""

    text: str
    url: str = ""


@dataclass(frozen=True)
class Panel:
    """A template to include in another app's page. It finds its data in `panel`."""

    template: str
    data: Mapping[str, Any]


@dataclass(frozen=True)
class DeadlineCheck:
    """For a clock that ran ahead and was put right, which leaves deadlines far in the future."""

    # Of these rows, those that are due later than anything scheduled at this moment could be.
    find_distant: Callable[[QuerySet[DueWork], datetime], QuerySet[DueWork]]
    reschedule: Callable[["Act", DueWork], None]


@dataclass(frozen=True)
class DueHandler:
    queue: TaskQueue
    run: Callable[[DueWork], None]  # May be called twice for one row, so it checks under the lock.
    deadlines: DeadlineCheck


@dataclass(frozen=True)
class WeekStep:
    run: Step
    preview: Callable[[Campaign], Iterable[PreviewItem]]  # What it would do. This only reads.


@dataclass(frozen=True, order=True)
class HouseRuleGroup:
    """A heading on the page of house rules, with the columns of `HouseRules` that stand under it."""

    place: int
    title: str
    fields: Sequence[str]


class Moment(Enum):
    """Something that happens to a campaign as a whole."""

    STARTED = auto()
    LOADED = auto()  # From a file, which holds no due work.
    ARCHIVE_CHANGED = auto()  # It was archived, or brought back. Its due work waits in between.
    HOUSE_RULES_CHANGED = auto()
    PRICES_CHANGED = auto()  # Its steps may roll dice, so it comes after a service's last refusal.
    ACT_ENDING = auto()  # Every act has one, so its steps must cost next to nothing when there is no work.
    # While a sample campaign's story is played:
    SAMPLE_BEFORE_BATTLE = auto()
    SAMPLE_AFTER_BATTLE = auto()
    SAMPLE_TODAY = auto()


class Hook(Generic[Arguments, Answer]):
    """Calling it calls each function that was added to it, in that order, and lists their answers."""

    def __init__(self) -> None:
        self.listeners: list[Callable[Arguments, Answer]] = []

    def add(self, *listeners: Callable[Arguments, Answer]) -> None:
        self.listeners += listeners

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> list[Answer]:
        return [listener(*args, **kwargs) for listener in self.listeners]


class ListHook(Hook[Arguments, Iterable[Answer]]):
    """A hook whose functions each answer with any number of things."""

    def all(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> list[Answer]:
        return list(chain.from_iterable(self(*args, **kwargs)))


week_steps: dict[Stage, WeekStep] = {}
due_handlers: dict[str, DueHandler] = {}
house_rule_groups: list[HouseRuleGroup] = []

at = defaultdict[Moment, Hook[["Act"], None]](Hook)
# These two may roll, and so may not refuse. A report that the GM has reopened is filed a second time.
battle_started = Hook[["Act", Battle, Sequence[Fielding]], None]()
battle_reported = Hook[["Act", Battle, Sequence[Unit]], None]()
# They have come to rest at a site between advances: from a battle or an instant trip.
units_at_rest = Hook[["Act", Sequence[Unit]], None]()
unit_leaving = Hook[["Act", Unit], None]()  # It is about to leave its army, for another or for good.
stand_in_replaced = Hook[["Act", Unit], None]()  # It is now of another kind.
unit_abandoned = Hook[["Act", Casualty], None]()  # It was left to the Fixers, and is already out of play.
army_changed = Hook[["Act", Army, Collection[str]], None]()  # With the changed fields. This may refuse.
fell_into_debt = Hook[["Act", Army], None]()  # In mid-service, so this may neither roll nor refuse.
part_renamed = Hook[["Act", RenamedPart], None]()  # An item of an armoury.
faction_renamed = Hook[["Act", Faction, str], None]()  # With its old name.
# After an upgrade, with each design that carries such an item, by its id. One may come twice.
items_became_known = Hook[["Act", Mapping[int, Rereading]], None]()
# With a campaign's id and its new version, once that is committed. Only this process's acts call it.
version_committed = Hook[[int, int], None]()

waiting = ListHook[[Campaign], Waiting]()
chores = ListHook[[Campaign], Waiting]()  # They keep nobody else waiting, so stay off the GM's dashboard.
ending_this_week = ListHook[[Campaign], PreviewItem]()  # What needs no step, since it simply runs out.
game_notes = ListHook[[Sequence[Fielding]], tuple[int, str]]()  # For record sheets, by the unit's id.
# W4: the army's units that still have damage from that contract's battles.
awaiting_covered_repairs = ListHook[[Engagement], Unit]()
# By model: what must be settled before such a row is removed, or before a battle starts or is called off.
obstacles = defaultdict[type[Model], ListHook[[Any], Obstacle]](ListHook)
# By model: what to show on such a row's page. Those for `Campaign` go on the GM's dashboard.
panels = defaultdict[type[Model], Hook[[Membership, Any], Panel | None]](Hook)
comparison_panels = Hook[[Membership, Design, Design], Panel | None]()  # Beside two designs, left and right.


def obstacles_to(row: Model) -> list[Obstacle]:
    return obstacles[type(row)].all(row)


def panels_for(member: Membership, row: Model) -> list[Panel]:
    return list(filter(None, panels[type(row)](member, row)))


def due_kinds(queue: TaskQueue) -> list[str]:
    return [kind for kind, handler in due_handlers.items() if handler.queue is queue]
