"""Finding the account of someone who cannot sign in."""

from django.db.models import QuerySet

from campaign.models import User


def named(name: str) -> User | None:
    """Capitals matter only between two accounts that differ in nothing else."""
    found = {user.username: user for user in User.objects.filter(username__iexact=name, is_guest=False)}
    return found.get(name) or (found.popitem()[1] if len(found) == 1 else None)


def with_confirmed_address(address: str) -> QuerySet[User]:
    users = User.objects.filter(is_active=True).order_by("pk")
    return users.filter(emailaddress__email=address.lower(), emailaddress__verified=True)
