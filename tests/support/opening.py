"""What it means for a stored campaign to open."""

from django.test import override_settings

from campaign.models import Campaign, Membership
from campaign.selectors.audit import check_books, check_dice
from campaign.services import weeks
from campaign.services.boundary import acting
from tests.support.routes import addresses
from tests.support.visitor import Visitor

PLAIN_STATIC_FILES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}


@override_settings(ALLOWED_HOSTS=["testserver"], STORAGES=PLAIN_STATIC_FILES)
def assert_opens_and_plays_on(campaign_id):
    gm = Membership.objects.get(campaign=campaign_id, is_gm=True).user
    visitor = Visitor(gm)
    for url in addresses(campaign_id, missing=1).values():
        assert visitor.get(url).status_code in (200, 403, 404, 405), url
    with acting(campaign_id, gm) as act:
        weeks.advance(act)
    campaign = Campaign.objects.get(pk=campaign_id)
    assert check_books(campaign).problems == check_dice(campaign).problems == []
