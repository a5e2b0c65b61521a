"""How an account is reached, in every campaign: its email address and its Discord id."""

from django.conf import settings
from django.core.cache import cache

from campaign.models import Membership, User
from campaign.rules.letters import Letter
from campaign.rules.notices import Verdict
from campaign.rules.refusal import Refusal
from campaign.selectors import notices
from campaign.services.boundary import bookkeeping
from campaign.services.notices import mail, outbox, outlets

CONFIRMATIONS_AN_HOUR = 5


def set_discord_id(user: User, discord_id: str) -> None:
    user.discord_id = discord_id
    user.save(update_fields=["discord_id"])


def set_address(user: User, address: str) -> None:
    if address != user.email:
        user.email, user.email_is_confirmed = address, False
        user.save(update_fields=["email", "email_is_confirmed"])


def ask_to_confirm(user: User) -> None:
    """Sent at once and not by an outbox: it belongs to no campaign, and its reader is waiting."""
    if not settings.SENDS_MAIL:
        raise Refusal("This site sends no mail.")
    slots = (f"confirmation:{user.pk}:{slot}" for slot in range(CONFIRMATIONS_AN_HOUR))
    if not any(cache.add(slot, True, timeout=60 * 60) for slot in slots):
        raise Refusal(f"At most {CONFIRMATIONS_AN_HOUR} links are sent in an hour. Try again later.")
    body = (
        f"To get mail from your Stormcrow campaigns at this address, open this link within "
        f"{mail.CONFIRM_DAYS} days:\n{mail.CONFIRM.url(user)}\n\n"
        "If you did not ask for this, do nothing, and no news will be sent."
    )
    outcome = mail.send(user, Letter("Confirm your address for Stormcrow", body))
    if outcome.verdict is not Verdict.SENT:
        raise Refusal(f"The link to confirm it was not sent. {outcome.problem}")


def confirm(user: User) -> None:
    # Naming the address keeps a link from confirming one that was typed a moment ago.
    User.objects.filter(pk=user.pk, email=user.email).update(email_is_confirmed=True)
    for outlet in notices.mailboxes_of(user):
        with bookkeeping(outlet.campaign_id) as act:
            outbox.write(act)  # For the turns that are waiting already.


def stop_campaign_mail(member: Membership) -> None:
    with bookkeeping(member.campaign_id) as act:
        outlets.choose_mail(act, member=member, kinds=())
