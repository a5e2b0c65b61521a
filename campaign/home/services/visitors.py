"""A sample for someone with no account. A guest is its GM until they keep it, or until it is cleared away."""

from datetime import timedelta

from django.db import transaction

from campaign.core import due_work
from campaign.core.boundary import acting_as_system, bookkeeping
from campaign.gm.services import deletion
from campaign.home.services import sample
from campaign.models import Campaign, DueWork, Membership, User
from campaign.people.services import guests
from campaign.rules.presets import Preset
from campaign.rules.refusal import Refusal

DUE_KIND = "visitor's sample"
LIFE = timedelta(days=3)
MOST_AT_ONCE = 200


@transaction.atomic
def make_sample(*, preset: Preset, key: str, time_zone: str = "UTC") -> Membership:
    if DueWork.objects.filter(kind=DUE_KIND).count() >= MOST_AT_ONCE:
        raise Refusal("This server has no room for more samples right now. Try again tomorrow, or sign in.")
    visitor = guests.create(name="Visitor")
    campaign = sample.make(founder=visitor, preset=preset, key=key, time_zone=time_zone)
    seats = Membership.objects.filter(campaign=campaign).select_related("user", "campaign")
    if seats.filter(user=visitor).exists():
        with bookkeeping(campaign.pk) as act:
            due_work.schedule(act, DUE_KIND, 0, at=act.now + LIFE)
    else:
        visitor.delete()  # This is a second click, and the first has made the sample.
    if seat := seats.filter(user__is_guest=True).first():
        return seat
    raise Refusal("That page was out of date. Choose a sample again.")


def keep(visitor: Membership, *, by: User) -> None:
    with acting_as_system(visitor.campaign_id, asked_by=by) as act:
        if not Membership.objects.filter(pk=visitor.pk).exists():
            return  # It was cleared away, or kept from another tab, a moment ago.
        Membership.objects.create(campaign=act.campaign, user=by, is_gm=True)
        guests.replace(act, visitor.user, by=by)
        due_work.unschedule(act, DUE_KIND)
        act.log(f"{by} kept this sample.")


def expire(due: DueWork) -> None:
    if Campaign.objects.filter(pk=due.campaign_id).exists():
        with bookkeeping(due.campaign_id) as act:
            if due_work.mark_done(act, due):  # Otherwise it has just been kept.
                deletion.delete(act)
