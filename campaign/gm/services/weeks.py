"""W1: the week advances exactly once, wholly or not at all."""

from datetime import timedelta
from typing import Annotated

from campaign.armies.selectors.readiness import force_totals
from campaign.core import due_work, registry
from campaign.core.boundary import Act, acting_as_system
from campaign.core.commands import GM, command
from campaign.core.distant_deadlines import at_most
from campaign.core.registry import DeadlineCheck
from campaign.gm.selectors.weeks import next_advance, scheduled_advance
from campaign.history.selectors.army_history import force_values
from campaign.library.services.refresh import steps as refresh
from campaign.models import Army, Campaign, DueWork, ForceValue
from campaign.rules.inputs import Name, Number, TimeOfDay, within
from campaign.rules.refusal import Refusal, RefusalCode
from campaign.rules.topics import Topic
from campaign.rules.weeks import Stage, time_zones
from campaign.rules.words import counted


@command(GM)
def request_advance(act: Act, *, from_week: Number, replaces_scheduled: bool = True) -> None:
    """The GM's button. It names its week, so a stale page cannot end the next one too."""
    if from_week != act.campaign.week:
        fault = "has already ended" if from_week < act.campaign.week else "has not begun"
        raise Refusal(
            f"Week {from_week} {fault}. It is now week {act.campaign.week}.", RefusalCode.OUT_OF_DATE
        )
    if scheduled := scheduled_advance(act.campaign):
        following = scheduled.if_replaced if replaces_scheduled else scheduled.at
        due_work.schedule(act, Campaign.DUE_KIND, from_week + 1, at=following)
    due_work.schedule(act, Campaign.DUE_KIND, from_week, at=act.now, requested_by=act.actor)


@command(GM)
def set_schedule(
    act: Act, *, weekday: Annotated[int, within(0, 6)] | None, at: TimeOfDay, time_zone: Name
) -> None:
    if time_zone not in time_zones():
        raise Refusal(f"{time_zone} is not a time zone.", RefusalCode.INVALID_INPUT, "time_zone")
    campaign = act.campaign
    before = campaign.schedule
    campaign.advance_weekday, campaign.advance_time, campaign.time_zone = weekday, at, time_zone
    campaign.save(update_fields=["advance_weekday", "advance_time", "time_zone"])
    # Saving the same schedule again must not bring back an advance that the button replaced.
    if campaign.schedule != before:
        # An advance that is already due goes ahead.
        DueWork.objects.filter(campaign=campaign, kind=Campaign.DUE_KIND, due_at__gt=act.now).delete()
    _schedule_next(act)
    if weekday is None:
        act.log("The week no longer advances automatically.")
    else:
        day = campaign.get_advance_weekday_display()
        act.log(f"The week now advances every {day} at {at:%H:%M}, {time_zone}.")


def reset_schedule(act: Act) -> None:
    """An archived campaign has no next advance, and one that comes back makes none up."""
    due_work.unschedule(act, Campaign.DUE_KIND)
    if not act.campaign.is_archived:
        _schedule_next(act)


def advance_when_due(due: DueWork) -> None:
    # Just after an upgrade, the factory would not recognise the parts that it holds for its orders.
    refresh.begin(due.campaign_id)
    with acting_as_system(due.campaign_id, asked_by=due.requested_by) as act:
        if due_work.mark_done(act, due) and due.subject == act.campaign.week:
            advance(act)


def advance(act: Act) -> None:
    act.require_gm()
    campaign = act.campaign
    due_work.unschedule(act, Campaign.DUE_KIND, campaign.week)
    _record_force_values(act)
    campaign.week += 1
    campaign.save(update_fields=["week"])
    logged_before = len(act.events)
    with act.logging_in_bulk():
        for stage in Stage:
            registry.week_steps[stage].run(act)
    act.dice.replace_seed()
    _schedule_next(act)
    seen = [event for event in act.events[logged_before:] if not (event.army and event.army.is_hidden)]
    news = f", and {counted(len(seen), 'change')} took effect" if seen else ""
    act.log(f"Week {campaign.week} began{news}. Last week’s dice can now be checked.", topic=Topic.NEW_WEEK)


def _record_force_values(act: Act) -> None:
    campaign, values = act.campaign, force_values(act.campaign)
    everyone = list(Army.objects.filter(campaign=campaign))
    totals = force_totals(everyone)
    ForceValue.objects.bulk_create(
        ForceValue(
            campaign=campaign,
            week=campaign.week,
            at=act.now,
            army=army,
            value=values[army.pk],
            bv=totals[army.pk].if_any_is_known,
        )
        for army in everyone
    )


def _schedule_next(act: Act) -> None:
    """Unless the button has already set the time. Counted from now, so missed weeks are skipped."""
    if (schedule := act.campaign.schedule) and next_advance(act.campaign) is None:
        due_work.schedule(act, Campaign.DUE_KIND, act.campaign.week, at=schedule.next_after(act.now))


def _reschedule_advance(act: Act, due: DueWork) -> None:
    reset_schedule(act)
    act.log("The server’s clock was put back, so the time of the next advance was worked out again.")


# An advance by button can stand in for the next scheduled one, and daylight saving can add an hour.
LONGEST_WAIT_FOR_AN_ADVANCE = timedelta(weeks=2, hours=1)
DEADLINE_CHECK = DeadlineCheck(at_most(LONGEST_WAIT_FOR_AN_ADVANCE).find_distant, _reschedule_advance)
