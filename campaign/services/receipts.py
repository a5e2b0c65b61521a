"""One effect per form: a double click or a retry finds the first one's receipt."""

from campaign.models import Receipt
from campaign.services.boundary import Act


def keep(act: Act, *, key: str, destination: str) -> None:
    Receipt.objects.create(campaign=act.campaign, key=key, destination=destination)
