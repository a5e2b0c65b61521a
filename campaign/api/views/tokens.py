"""The page on which a member makes and revokes their own tokens."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache

from campaign.api import selectors, services
from campaign.api.forms import TokenForm
from campaign.models import Membership
from campaign.web.access import find, member_view, needs_account
from campaign.web.pages import Link, absolute_url, page, url
from campaign.web.submitting import perform, posted, submit


@never_cache
@member_view
@needs_account
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    """A new secret is shown in the answer to the form, since a redirect would have to store it somewhere."""
    form, new_secret = TokenForm(posted(request)), ""

    def keep_to_show(secret: str) -> str:
        nonlocal new_secret
        new_secret = secret
        return request.path

    done = submit(request, member, form, services.make_token, then=keep_to_show)
    if done and not new_secret:
        return done  # The form was sent twice.
    return page(
        request,
        member,
        "campaign/api/tokens.html",
        title="API tokens",
        back=Link("Your account", reverse("account")),
        form=form,
        new_secret=new_secret,
        first_address=absolute_url(request, reverse("api:get_campaign")),
        tokens=selectors.tokens_of(member),
    )


@member_view
def revoke(request: HttpRequest, member: Membership, api_token_id: int) -> HttpResponse:
    token = find(member, selectors.tokens_of(member), api_token_id)
    tokens_page = url(member, "campaign:api_tokens")

    def confirm(_: None) -> str:
        messages.success(request, f"The token “{token}” no longer works.")
        return tokens_page

    return perform(
        request, member, services.revoke_token.given(token=token), then=confirm, refused=tokens_page
    )
