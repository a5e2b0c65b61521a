"""Publishing a campaign, and taking it down. The address stays out of the log, which is exported."""

from campaign.core.boundary import Act
from campaign.core.commands import GM, command
from campaign.models import PublicPage
from campaign.rules.refusal import Refusal


@command(GM, even_if_archived=True, needs_account=True)
def publish(act: Act) -> PublicPage:
    page, is_new = PublicPage.objects.get_or_create(campaign=act.campaign)
    if not is_new:
        raise Refusal("The campaign already has a public page. For a new address, take it down first.")
    act.log("The public page was published. Anyone with its address can read it.")
    return page


@command(GM, even_if_archived=True)
def take_down(act: Act) -> None:
    deleted, _ = PublicPage.objects.filter(campaign=act.campaign).delete()
    if not deleted:
        raise Refusal("The public page has already been taken down.")
    act.log("The public page was taken down, and its address no longer works.")
