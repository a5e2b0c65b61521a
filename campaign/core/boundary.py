"""The one write boundary: lock the campaign, then check, then write."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache, partial
from typing import TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaign.core import registry
from campaign.core.dice import Dice
from campaign.core.per_version import reading_afresh
from campaign.core.prepared import prepared
from campaign.core.registry import Moment
from campaign.models import Army, Campaign, Combatant, Event, Membership, Mention, Pilot, Unit, User
from campaign.models.base import InCampaign
from campaign.rules.refusal import Refusal, RefusalCode
from campaign.rules.topics import Topic

Row = TypeVar("Row", bound=InCampaign)


class Act:
    """One change to a campaign, made under its lock."""

    def __init__(self, campaign: Campaign, actor: User | None, *, is_system: bool = False) -> None:
        self.campaign = campaign
        self.actor = actor
        self.member = None if is_system or not actor else next(iter(_membership(campaign, actor)), None)
        self.is_gm = is_system or bool(self.member and self.member.is_gm)
        self.now = timezone.now()
        self.dice = Dice(campaign, self.now)
        self.events: list[Event] = []
        self.is_announced = True
        self._acting_for: Army | None = None
        self._is_holding_log = False
        self._unwritten_events: list[Event] = []
        self._unwritten_mentions: list[Mention] = []

    def load(self, row: Row) -> Row:
        """Read a row again. What was read before the lock was taken may be out of date."""
        found: Row | None = next(iter(_reader_of(type(row))(self.campaign, row.pk or 0)), None)
        if found is None:
            raise _not_found(row)
        found.campaign = self.campaign
        return found

    def load_argument(self, row: Row) -> Row:
        found = self.load(row)
        is_lent = isinstance(found, Combatant) and found.is_lent_to(self.member)
        if not self.is_gm and not is_lent and found.is_secret:
            raise _not_found(row)
        return found

    def require_member(self) -> None:
        if not self.member and not self.is_gm:
            raise Refusal("You are no longer a member of this campaign.", RefusalCode.NOT_A_MEMBER)

    def own_membership(self) -> Membership:
        if self.member is None:
            raise Refusal("Members can do that only for themselves.", RefusalCode.NOT_ALLOWED)
        self.member.campaign = self.campaign
        return self.member

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Refusal("Only a GM can do that.", RefusalCode.NOT_ALLOWED)
        self._acting_for = None  # A ruling is the GM's own act.

    def plays(self, army: Army) -> bool:
        """Whether the actor is its player, or a deputy of its player."""
        if self.actor is None:
            return False
        return self.member.plays(army) if self.member else army.player_id == self.actor.pk

    def act_for(self, army: Army, *, is_lent: bool = False) -> None:
        """For an army that was read under this lock. If a GM acts for somebody else's, the log says so."""
        if army.is_retired:
            raise _not_found(army)
        is_own = self.plays(army)
        if not (is_own or is_lent or self.is_gm):
            raise Refusal("Only its own player or a GM can act for that army.", RefusalCode.NOT_ALLOWED)
        army.campaign = self.campaign
        self._acting_for = army if self.is_gm and self.actor and not is_own else None

    def keep_unannounced(self) -> None:
        """For a secret: unless the act logs something, the version stays, so no live page stirs."""
        self.is_announced = False

    @contextmanager
    def unattended(self) -> Iterator[None]:
        """What the rules do by themselves is not put down to whoever happened to set them off."""
        person = self.actor, self.is_gm, self._acting_for
        self.actor, self.is_gm, self._acting_for = None, True, None
        try:
            yield
        finally:
            self.actor, self.is_gm, self._acting_for = person

    def log(
        self,
        text: str,
        *,
        army: Army | None = None,
        unit: Unit | None = None,
        topic: Topic | None = None,
        subject: object = None,
    ) -> None:
        """Name the army an event concerns: that is what keeps a hidden army's doings from the players.

        A topic makes it news, told under the name of its subject or else of its army.
        """
        army = army or (unit.army if unit else None)
        self.campaign.event_count += 1
        event = Event(
            campaign=self.campaign,
            number=self.campaign.event_count,
            week=self.campaign.week,
            at=self.now,
            text=text,
            actor=self.actor,
            acting_for=army if army == self._acting_for else None,
            army=army,
            unit=unit,
            topic=topic or "",
            subject=str(subject or army or self.campaign) if topic else "",
        )
        self.events.append(event)
        self._unwritten_events.append(event)
        self._write_log()

    def mention(self, subjects: Iterable[Unit | Army | Pilot]) -> None:
        """Put what has just been logged into the history of each of these."""
        columns = {Unit: "unit", Army: "army", Pilot: "pilot"}
        self._unwritten_mentions += (
            Mention(campaign=self.campaign, event=self.events[-1], **{columns[type(each)]: each})
            for each in subjects
        )
        self._write_log()

    @contextmanager
    def logging_in_bulk(self) -> Iterator[None]:
        """For work that logs many lines, which are then written together at its end.

        Until then no query finds them, so the work must not read the log or delete a row that it names.
        """
        was_holding, self._is_holding_log = self._is_holding_log, True
        try:
            yield
        finally:
            self._is_holding_log = was_holding
        self._write_log()

    def _write_log(self) -> None:
        if not self._is_holding_log:
            Event.objects.bulk_create(self._unwritten_events)
            Mention.objects.bulk_create(self._unwritten_mentions)
            self._unwritten_events, self._unwritten_mentions = [], []


@prepared
def _membership(campaign: Campaign, user: User) -> QuerySet[Membership]:
    return Membership.objects.filter(campaign=campaign, user=user)


@cache
def _reader_of(model: type[Row]) -> Callable[[Campaign, int], list[Row]]:
    return prepared(lambda campaign, pk: model._default_manager.filter(campaign=campaign, pk=pk))


def _not_found(row: InCampaign) -> Refusal:
    return Refusal(f"That {row._meta.verbose_name} is no longer in this campaign.", RefusalCode.NOT_FOUND)


def acting(campaign_id: int, actor: User, *, even_if_archived: bool = False) -> AbstractContextManager[Act]:
    """A person, who can do only what their role allows."""
    return _changing(campaign_id, partial(Act, actor=actor), even_if_archived)


def acting_as_system(
    campaign_id: int, *, asked_by: User | None = None, even_if_archived: bool = False
) -> AbstractContextManager[Act]:
    """The scheduler or the app itself, which may do all that a GM may. The log names whoever asked."""
    return _changing(campaign_id, partial(Act, actor=asked_by, is_system=True), even_if_archived)


def require_unarchived(campaign: Campaign) -> None:
    if campaign.is_archived:
        raise Refusal(
            "This campaign is archived, so nothing in it can change. A GM can bring it back.",
            RefusalCode.ARCHIVED,
        )


@contextmanager
def _changing(campaign_id: int, begin: Callable[[Campaign], Act], even_if_archived: bool) -> Iterator[Act]:
    with transaction.atomic(), reading_afresh():
        campaign = _lock(campaign_id)
        if not even_if_archived:
            require_unarchived(campaign)
        act = begin(campaign)
        rolls_before = campaign.roll_count
        try:
            yield act
        except Refusal as refusal:
            if campaign.roll_count != rolls_before:
                # The roll is undone and will come up again, so the refusal could give it away.
                raise RuntimeError("A service refused after it had rolled.") from refusal
            raise
        registry.at[Moment.ACT_ENDING](act)
        if act.is_announced or act.events:
            campaign.version += 1
            transaction.on_commit(partial(registry.version_committed, campaign.pk, campaign.version))
        campaign.save(update_fields=["version", "event_count", "roll_count"])


@contextmanager
def bookkeeping(campaign_id: int) -> Iterator[Act]:
    """The lock alone, for rows that are no part of the game: no log, no dice, and no page is refreshed."""
    with transaction.atomic(), reading_afresh():
        yield Act(_lock(campaign_id), None, is_system=True)


def _lock(campaign_id: int) -> Campaign:
    if not (found := _locked(campaign_id)):
        raise Refusal("That campaign has been deleted.", RefusalCode.NOT_FOUND)
    return found[0]


@prepared
def _locked(campaign_id: int) -> QuerySet[Campaign]:
    # SQLite has no row locks; there, beginning the transaction has already taken the write lock.
    return Campaign.all_objects.select_for_update().filter(pk=campaign_id)
