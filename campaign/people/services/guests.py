"""People with no account.

They play a quick auction, try a sample, or have yet to come back to a campaign that was loaded.
"""

import secrets

from django.contrib.auth.hashers import make_password
from django.db.models import Model

from campaign.core.boundary import Act
from campaign.models import Campaign, Invitation, Membership, User
from campaign.transfer.selectors import campaign_tables


def create(*, name: str = "A guest", goes_with: Campaign | None = None) -> User:
    return User.objects.create(
        username=_new_username(),
        first_name=name,
        password=make_password(None),
        is_active=False,
        is_guest=True,
        goes_with=goes_with,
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
    """Its armies, those that it acts for, and its name in the records pass to someone who is a member."""
    members = Membership.objects.filter(campaign=act.campaign)
    if former := members.filter(user=guest).first():
        _relink(act, former, to=members.get(user=by))
        former.delete()
    _relink(act, guest, to=by)
    guest.delete()


def _relink(act: Act, row: Model, *, to: Model) -> None:
    """Invitations are left out, since one that was for the guest must not become one for an account."""
    for model in (each for each in campaign_tables.every_table() if each is not Invitation):
        for name in campaign_tables.links(model, to=row._meta.model):
            model._base_manager.filter(campaign=act.campaign, **{name: row}).update(**{name: to})
