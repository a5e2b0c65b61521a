"""Making and revoking tokens. They are nobody else's business, so nothing is logged or announced."""

import secrets

from campaign.core.boundary import Act
from campaign.core.commands import MEMBER, command
from campaign.models import ApiToken
from campaign.rules.inputs import Name
from campaign.rules.refusal import Refusal, RefusalCode
from campaign.rules.seals import seal_of_text

MOST_TOKENS = 20


@command(MEMBER, even_if_archived=True, needs_account=True)
def make_token(act: Act, *, name: Name, is_read_only: bool) -> str:
    """Returns the secret, which is kept nowhere."""
    member = act.own_membership()
    if member.api_tokens.count() >= MOST_TOKENS:
        raise Refusal(f"You can have {MOST_TOKENS} tokens in a campaign. Revoke one first.")
    secret = f"stormcrow_{secrets.token_urlsafe(32)}"
    member.api_tokens.create(
        campaign=act.campaign,
        name=name,
        digest=seal_of_text(secret),
        is_read_only=is_read_only,
        made_at=act.now,
    )
    act.keep_unannounced()
    return secret


@command(MEMBER, even_if_archived=True)
def revoke_token(act: Act, *, token: ApiToken) -> None:
    if token.member != act.own_membership():
        raise Refusal("You can revoke only your own tokens.", RefusalCode.NOT_ALLOWED)
    token.delete()
    act.keep_unannounced()
