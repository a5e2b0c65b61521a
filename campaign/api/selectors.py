from django.db.models import QuerySet

from campaign.models import ApiToken, Membership
from campaign.rules.seals import seal_of_text


def tokens_of(member: Membership) -> QuerySet[ApiToken]:
    return member.api_tokens.all()


def token_with(secret: str) -> ApiToken | None:
    tokens = ApiToken.objects.select_related("member__campaign", "member__user")
    return tokens.filter(digest=seal_of_text(secret), member__user__is_active=True).first()
