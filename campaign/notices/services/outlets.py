"""Choosing what is told, and where."""

from collections.abc import Sequence

from campaign.core.boundary import Act
from campaign.core.commands import GM, MEMBER, command
from campaign.core.parameters import columns_of
from campaign.models import Membership, Notice, Outlet
from campaign.notices import selectors as notices
from campaign.notices.discord_markup import Webhook
from campaign.notices.services import outbox
from campaign.rules.inputs import Distinct, Key
from campaign.rules.notices import NoticeKind
from campaign.rules.refusal import Refusal


@command(GM, fields=columns_of(Outlet, "origin"), needs_account=True)
def set_webhook(act: Act, *, address: Key, kinds: Distinct[NoticeKind], origin: str) -> None:
    """With no address, the saved one is kept."""
    outlet = notices.webhook(act.campaign)
    if address or outlet is None:
        Webhook.parse(address)
        _close(act, outlet)
        _mark_gone(act, is_gone=False)
        outlet = Outlet(campaign=act.campaign, webhook=address)
        act.log("The campaign now posts to a Discord channel.")
    outlet.origin = origin
    _choose(outlet, kinds)


@command(GM)
def remove_webhook(act: Act) -> None:
    outlet = notices.webhook(act.campaign)
    if outlet is None and not act.campaign.webhook_is_gone:
        raise Refusal("This campaign has no Discord webhook.")
    _close(act, outlet)
    _mark_gone(act, is_gone=False)
    act.log("The campaign no longer posts to Discord.")


def lose_webhook(act: Act, outlet: Outlet) -> None:
    """Discord bars a site that keeps calling a deleted webhook, so its address is not kept."""
    _close(act, outlet)
    _mark_gone(act, is_gone=True)
    act.log("The Discord webhook no longer works. Nothing is posted until a GM replaces it.")


@command(MEMBER, needs_account=True)
def choose_mail(act: Act, *, kinds: Distinct[NoticeKind]) -> None:
    """Nobody else's business, so it is not logged."""
    member = act.own_membership()
    if kinds:
        _choose(notices.mailbox(member) or Outlet(campaign=act.campaign, member=member), kinds)
    else:
        stop_mail(act, member)


def stop_mail(act: Act, member: Membership) -> None:
    _close(act, notices.mailbox(member))


@command(GM, needs_account=True)
def test_webhook(act: Act) -> None:
    if not (outlet := notices.webhook(act.campaign)):
        raise Refusal("Save a webhook’s address first.")
    _test(act, outlet, "Stormcrow can post to this channel.")


@command(MEMBER, needs_account=True)
def test_mail(act: Act) -> None:
    outlet = notices.mailbox(act.own_membership())
    if not outlet or not outlet.is_open:
        raise Refusal("First confirm your email address, and choose what you want emails about.")
    _test(act, outlet, "This is a test. Email from Stormcrow reaches you.")


def _test(act: Act, outlet: Outlet, text: str) -> None:
    """It goes the way that every notice does, but waits for no burst and no retry."""
    Notice.objects.get_or_create(
        campaign=act.campaign,
        outlet=outlet,
        kind=NoticeKind.TEST,
        defaults={
            "heading": "Test",
            "text": text,
            "path": act.campaign.get_absolute_url(),
            "ready_at": act.now,
            "send_by": act.now,
        },
    )
    outlet.retry_at = None
    outlet.save(update_fields=["retry_at"])
    outbox.schedule(act, outlet)


def _choose(outlet: Outlet, kinds: Sequence[str]) -> None:
    outlet.kinds = list(kinds)
    outlet.save()
    outlet.notices.exclude(kind__in=[*kinds, NoticeKind.TEST]).delete()


def _close(act: Act, outlet: Outlet | None) -> None:
    if outlet:
        outbox.unschedule(act, outlet.pk)
        outlet.delete()


def _mark_gone(act: Act, *, is_gone: bool) -> None:
    act.campaign.webhook_is_gone = is_gone
    act.campaign.save(update_fields=["webhook_is_gone"])
