"""Putting a campaign away, and bringing it back. In between, the write boundary refuses everything."""

from campaign.core import registry
from campaign.core.boundary import Act
from campaign.core.commands import GM, command
from campaign.core.registry import Moment
from campaign.rules.refusal import Refusal


@command(GM, needs_account=True)
def archive(act: Act) -> None:
    act.dice.replace_seed()
    _set_archived(act, True)
    act.log(f"{act.campaign} was archived. Every roll can now be checked on the Dice page.")


@command(GM, even_if_archived=True)
def bring_back(act: Act) -> None:
    if not act.campaign.is_archived:
        raise Refusal(f"{act.campaign} has already been brought back.")
    act.log(f"{act.campaign} was brought back from the archive.")
    _set_archived(act, False)


def _set_archived(act: Act, is_archived: bool) -> None:
    act.campaign.is_archived = is_archived
    act.campaign.save(update_fields=["is_archived"])
    registry.at[Moment.ARCHIVE_CHANGED](act)
