"""A turn's deadline. It is kept on the auction and as due work, so it outlasts the process."""

from datetime import datetime
from typing import Annotated
from zoneinfo import ZoneInfo

from django.db.models import F, QuerySet
from pydantic import AfterValidator

from auctions.models import Auction
from auctions.rules.clock import Clock
from auctions.selectors.auction_state import AuctionState, state_of
from campaign.core import due_work, field_edits
from campaign.core.boundary import Act
from campaign.core.registry import DeadlineCheck
from campaign.models import DueWork
from campaign.models.clocks import TURN_LIMITS


def start_turn(auction: Auction) -> None:
    """Every open page is now out of date. `reset_deadline` must follow, to time the turn and save it."""
    auction.turn_number += 1
    auction.deadline = None


def reset_deadline(act: Act, state: AuctionState) -> None:
    """The clock runs only while an army is being waited for. A turn that has a deadline keeps it."""
    auction = state.auction
    if auction.is_paused or act.campaign.is_archived or not state.awaited:
        auction.deadline = None
    elif auction.deadline is None:
        auction.deadline = auction.clock.deadline(act.now, ZoneInfo(auction.time_zone))
    auction.save(update_fields=["turn_number", "deadline"])
    if auction.deadline:
        due_work.schedule(act, Auction.DUE_KIND, auction.pk, at=auction.deadline)
    else:
        due_work.unschedule(act, Auction.DUE_KIND, auction.pk)


def _distant_turns(waiting: QuerySet[DueWork], now: datetime) -> QuerySet[DueWork]:
    """Quiet hours can rightly put a deadline further off than the turn is long."""
    longer = Auction.objects.filter(pk__in=waiting.values("subject"), deadline__gt=now + F("turn_limit"))
    return waiting.filter(subject__in=[auction.pk for auction in longer if _is_distant(auction, now)])


def _is_distant(auction: Auction, now: datetime) -> bool:
    latest = auction.clock.deadline(now, ZoneInfo(auction.time_zone))
    return latest is not None and not auction.is_overdue(latest)


def _time_turn_again(act: Act, due: DueWork) -> None:
    state = state_of(act.load(Auction(pk=due.subject)))
    state.auction.deadline = None
    reset_deadline(act, state)
    act.log(
        f"{state.auction}: the server’s clock was put back, so the time limit for this turn was restarted."
    )


DEADLINE_CHECK = DeadlineCheck(_distant_turns, _time_turn_again)


def _offered(clock: Clock) -> Clock:
    if clock.turn_limit not in (None, *TURN_LIMITS):
        raise ValueError("should have one of the turn limits that the house rules offer")
    field_edits.require_consistent(Auction(**vars(clock)))
    return clock


AllowedClock = Annotated[Clock, AfterValidator(_offered)]
