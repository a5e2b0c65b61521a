"""One effect per form: a double click or a retry finds the first one's receipt."""

from campaign.core.boundary import Act
from campaign.models import Campaign, Receipt


def keep(act: Act, *, key: str, destination: str) -> None:
    Receipt.objects.create(campaign=act.campaign, key=key, destination=destination)


def find(campaign: Campaign, key: str) -> Receipt | None:
    return Receipt.objects.filter(campaign=campaign, key=key).first()
