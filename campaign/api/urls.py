"""The pages for tokens. The API's own addresses are in `campaign.config.api_urls`."""

from django.urls import path

from campaign.api.views import tokens

urlpatterns = [
    path("tokens/", tokens.index, name="api_tokens"),
    path("tokens/<int:api_token_id>/revoke/", tokens.revoke, name="revoke_api_token"),
]
