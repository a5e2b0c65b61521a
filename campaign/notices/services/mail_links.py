"""Signed links in mail. Each needs no sign-in, and dies when its address leaves the account."""

from dataclasses import dataclass
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core import signing
from django.urls import reverse
from django.utils.crypto import salted_hmac

from campaign.designs.file_text import one_line
from campaign.models import Campaign, User


@dataclass(frozen=True)
class StopLink:
    """With a campaign it stops that campaign's mail. Without, it takes the address off the account."""

    user: User
    address: str
    campaign: Campaign | None = None

    @property
    def what(self) -> str:
        return f"from {one_line(self.campaign.name)}" if self.campaign else "to this address"

    @property
    def url(self) -> str:
        signed = [self.user.pk, _fingerprint(self.address), self.campaign and self.campaign.pk]
        return settings.SITE_URL + reverse("stop_email", args=[signing.dumps(signed, salt="stop_email")])


def read_stop_link(token: str) -> tuple[EmailAddress, int | None] | None:
    """The address that it was sent to, and the id of its campaign."""
    return _read(token, salt="stop_email")


def read_old_confirmation_link(token: str) -> EmailAddress | None:
    """Version 0.1 mailed these, before allauth confirmed addresses."""
    found = _read(token, salt="confirm_email", lasts=timedelta(days=3))
    return found[0] if found else None


def _read(token: str, *, salt: str, lasts: timedelta | None = None) -> tuple[EmailAddress, int | None] | None:
    try:
        user_id, fingerprint, campaign_id = signing.loads(token, salt=salt, max_age=lasts)
    except signing.BadSignature:
        return None
    for address in EmailAddress.objects.filter(user=user_id).select_related("user"):
        # Version 0.1 signed an address as it was typed, which only `User.email` remembers.
        spellings = [each for each in (address.email, address.user.email) if each.lower() == address.email]
        if fingerprint in map(_fingerprint, spellings):
            return address, campaign_id
    return None


def _fingerprint(address: str) -> str:
    """Stands for the address, which should not be readable in a link."""
    return salted_hmac("email", address, algorithm="sha256").hexdigest()[:16]
