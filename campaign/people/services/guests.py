"""People with no account: the players of a quick campaign, and those of a loaded one who are not yet back."""

import secrets

from django.contrib.auth.hashers import make_password
from django.db import transaction

from campaign.core.boundary import Act
from campaign.models import Campaign, Deputy, Membership, User
from campaign.transfer.selectors import campaign_tables


def create(*, name: str = "A guest") -> User:
    return User.objects.create(
        username=_new_username(),
        first_name=name,
        password=make_password(None),
        is_active=False,
        is_guest=True,
    )


def _new_username() -> str:
    return f"guest-{secrets.token_hex(8)}"


def end_sessions(guest: User) -> None:
    """Browsers and links know a guest only by its username, so a new one shuts all of them out."""
    guest.username = _new_username()
    guest.save(update_fields=["username"])


def admit(act: Act) -> User:
    return Membership.objects.create(campaign=act.campaign, user=create()).user


def replace(act: Act, guest: User, *, by: User) -> None:
    """Its armies, and its name in the records, pass to someone who is a member."""
    members = Membership.objects.filter(campaign=act.campaign)
    Deputy.objects.filter(campaign=act.campaign, member__user=guest).update(member=members.get(user=by))
    members.filter(user=guest).delete()
    for model in campaign_tables.filed_tables():
        for name in campaign_tables.links(model, to=User):
            model._base_manager.filter(campaign=act.campaign, **{name: guest}).update(**{name: by})
    guest.delete()


@transaction.atomic
def delete_with(campaign: Campaign) -> None:
    guests = list(User.objects.filter(is_guest=True, memberships__campaign=campaign))
    campaign.delete()
    for guest in guests:
        guest.delete()
