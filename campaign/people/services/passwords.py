"""What follows from a new password."""

from campaign.models import ApiToken, User


def revoke_api_tokens(user: User) -> None:
    """Whoever knew the old password could have made one, and would otherwise keep that way in."""
    ApiToken.objects.filter(member__user=user).delete()
