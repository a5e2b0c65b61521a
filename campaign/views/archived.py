"""What can still be done in an archived campaign. Anything else is refused, so it is not offered."""

from django.http import HttpRequest

STILL_ALLOWED = frozenset(
    {
        "join",
        "campaign:bring_back",
        "campaign:delete_sample",
        "campaign:download",
        "campaign:invite_back",
        "campaign:leave",
        "campaign:remove_member",
        "campaign:revoke",
        "campaign:set_role",
    }
)


def allows(request: HttpRequest) -> bool:
    return request.resolver_match is not None and request.resolver_match.view_name in STILL_ALLOWED
