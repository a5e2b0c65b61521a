import pytest

from tests.support.campaigns.accounts import give_password
from tests.support.campaigns.game import account


@pytest.fixture(autouse=True)
def site_with_mail(settings):
    settings.SENDS_MAIL, settings.SITE_URL = True, "https://stormcrow.example"


@pytest.fixture
def alice(db):
    user = account("Alice")
    give_password(user)
    return user
