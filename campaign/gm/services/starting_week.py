"""A campaign that moves in keeps its own count of weeks."""

from typing import Annotated

from campaign.core.boundary import Act
from campaign.core.commands import GM, command
from campaign.gm.selectors.starting_week import DATED_RECORDS, is_still_open
from campaign.gm.services import weeks
from campaign.rules.inputs import within
from campaign.rules.refusal import Refusal

LATEST_START = 9999
TOO_LATE = (
    "The starting week can be set only before play begins. This campaign has already advanced a week, or "
    "has a battle, trip, order or something else that is dated by week."
)


@command(GM)
def set_starting_week(act: Act, *, week: Annotated[int, within(1, LATEST_START)]) -> None:
    """The week is only renumbered, so what is already in the log and the ledgers goes with it."""
    campaign = act.campaign
    if not is_still_open(campaign):
        raise Refusal(TOO_LATE)
    if week == campaign.week:
        return
    campaign.week = campaign.first_week = week
    campaign.save(update_fields=["week", "first_week"])
    for table in DATED_RECORDS:
        table.objects.filter(campaign=campaign).update(week=week)
    weeks.reset_schedule(act)
    act.log(f"The campaign now starts in week {week}.")
