"""Writing a whole campaign as a file, to take it to another server."""

from contextlib import closing

from campaign.core.boundary import Act
from campaign.core.commands import GM, command, run
from campaign.core.one_moment import one_moment
from campaign.models import Membership
from campaign.transfer import file_format
from campaign.transfer.selectors import campaign_tables


def file_for(member: Membership) -> bytes:
    """Play goes on while it is written. It shows the seed, so it is handed over only once that is replaced.

    So every roll in the file can be checked, and none can be foreseen.
    """
    # On a refusal, the cursor must be closed before the transaction ends.
    with one_moment(), closing(campaign_tables.records(member.campaign, downloader=member.user)) as records:
        content = file_format.write(records)
    run(member, note_download, key=None)
    return content


@command(GM, even_if_archived=True)
def note_download(act: Act) -> None:
    act.dice.replace_seed()
    act.log("The campaign was downloaded as a file. Every roll so far can now be checked.")
