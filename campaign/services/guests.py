"""People with no account, who take part in one quick campaign and go when it does."""

import secrets

from django.contrib.auth.hashers import make_password
from django.db import transaction

from campaign.models import Campaign, Membership, User
from campaign.services.boundary import Act


def admit(act: Act) -> User:
    guest = User.objects.create(
        username=f"guest-{secrets.token_hex(8)}", password=make_password(None), is_active=False, is_guest=True
    )
    Membership.objects.create(campaign=act.campaign, user=guest)
    return guest


@transaction.atomic
def delete_quick_campaign(campaign_id: int) -> None:
    guests = list(User.objects.filter(is_guest=True, memberships__campaign=campaign_id))
    Campaign.objects.filter(pk=campaign_id, is_quick=True).delete()
    for guest in guests:
        guest.delete()
