"""What it means for a stored campaign to open."""

from django.test import override_settings
from django.urls import resolve

from campaign.core.audit import check_books, check_dice
from campaign.core.boundary import acting
from campaign.gm.services import weeks
from campaign.models import Campaign, Membership, User
from tests.support.pages.routes import addresses
from tests.support.pages.visitor import Visitor

PLAIN_STATIC_FILES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
as_in_tests = override_settings(ALLOWED_HOSTS=["testserver"], STORAGES=PLAIN_STATIC_FILES)


@as_in_tests
def list_addresses():
    """A line for each address in the database's campaigns, after the status that their GM gets."""
    gm = Visitor(User.objects.get(username="gm"))
    inside = [url for campaign_id in (1, 2) for url in addresses(campaign_id, missing=1).values()]
    return "".join(f"{gm.get(url).status_code} {url}\n" for url in inside)


@as_in_tests
def assert_addresses_answer(listed):
    gm = Visitor(User.objects.get(username="gm"))
    for status, url in map(str.split, listed.splitlines()):
        assert resolve(url)
        assert gm.get(url).status_code in (200, int(status)), url


@as_in_tests
def assert_opens_and_plays_on(campaign_id):
    gm = Membership.objects.get(campaign=campaign_id, is_gm=True).user
    visitor = Visitor(gm)
    for url in addresses(campaign_id, missing=1).values():
        assert visitor.get(url).status_code in (200, 403, 404, 405), url
    with acting(campaign_id, gm) as act:
        weeks.advance(act)
    campaign = Campaign.objects.get(pk=campaign_id)
    assert check_books(campaign).problems == check_dice(campaign).problems == []
