"""The refresh as due work. Each step reads and works outside the lock, and takes it only to write.

The first step moves whatever names an item by its key. It has to come first, because only a design that is
still stored as it was can say which key became which. The others take the designs a few at a time.
"""

from django.db.models import Exists, OuterRef, QuerySet

from campaign.core import due_work
from campaign.core.boundary import Act, acting_as_system, bookkeeping
from campaign.library.selectors.library import item_figures
from campaign.library.selectors.refresh import current_version, survey
from campaign.library.services.refresh import designs, prices, stores
from campaign.models import Campaign, DueWork, Refresh
from campaign.rules.words import counted, listed


def note_new_campaign(act: Act) -> None:
    Refresh.objects.create(campaign=act.campaign, version=current_version(), is_finished=True)


def schedule_outdated() -> None:
    """The tick calls this, so it makes no difference how a campaign came by its older figures."""
    for campaign_id in _outdated().values_list("pk", flat=True):
        with bookkeeping(campaign_id) as act:
            schedule_if_outdated(act)


def schedule_if_outdated(act: Act) -> None:
    """A campaign that is loaded or brought back need not wait for an idle server's next tick."""
    if _outdated().filter(pk=act.campaign.pk).exists():
        due_work.schedule(act, Refresh.DUE_KIND, 0, at=act.now)


def _outdated() -> QuerySet[Campaign]:
    current = Refresh.objects.filter(campaign=OuterRef("pk"), version=current_version())
    scheduled = DueWork.objects.filter(campaign=OuterRef("pk"), kind=Refresh.DUE_KIND)
    return Campaign.objects.filter(~Exists(current), ~Exists(scheduled), is_archived=False)


def run(due: DueWork) -> None:
    """Go on from where the refresh stands, until it ends or it is another campaign's turn."""
    begin(due.campaign_id)
    while _take_step(due):
        pass


def begin(campaign_id: int) -> None:
    """The first step, unless it has been taken."""
    begun = Refresh.objects.filter(campaign=campaign_id, version=current_version())
    if begun.exists():
        return
    found = survey(campaign_id)
    with acting_as_system(campaign_id) as act:
        if begun.exists():
            return  # A second runner got here first.
        prices.carry_over(act, found)
        stores.carry_over(act, found)
        designs.tell_apps(act, found.rereadings)
        start = {"version": current_version(), "last_design": 0, "is_finished": False}
        Refresh.objects.update_or_create(campaign=act.campaign, defaults=start)
        due_work.schedule(act, Refresh.DUE_KIND, 0, at=act.now)


def _take_step(due: DueWork) -> bool:
    """False when this run is over."""
    seen = Refresh.objects.select_related("campaign").get(campaign=due.campaign_id)
    figures = item_figures(seen.campaign)
    batch = [] if seen.is_finished else designs.next_batch(seen, figures)
    with acting_as_system(due.campaign_id) as act:
        refresh = act.load(seen)
        if refresh.last_design != seen.last_design:
            return False  # A second runner got here first.
        if not batch:
            _finish(act, refresh)
            return False
        # If the GM has changed any of it meanwhile, the step is worked out again.
        if figures == item_figures(act.campaign) and designs.are_as_read(batch):
            designs.write(act, batch, refresh)
        return due_work.take_turns(act, due)


def _finish(act: Act, refresh: Refresh) -> None:
    news = [
        f"{counted(count, 'design')} {what}"
        for count, what in ((refresh.priced, "got a price"), (refresh.amended, "had other figures updated"))
        if count
    ]
    if news:
        act.log(f"The library was brought up to date with the equipment list: {listed(news)}.")
    refresh.is_finished, refresh.priced, refresh.amended = True, 0, 0
    refresh.save()
    due_work.unschedule(act, Refresh.DUE_KIND)
