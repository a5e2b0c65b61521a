from campaign.models import Campaign, Event, LedgerEntry, Roll
from campaign.transfer.selectors.campaign_tables import columns, every_table

# Setting a campaign up writes these, and no rule reads their week.
DATED_RECORDS = (Event, LedgerEntry, Roll)


def is_still_open(campaign: Campaign) -> bool:
    """Whether the week can be renumbered, because nothing in any app began in it or counts from it."""
    return campaign.week == campaign.first_week and not any(
        table._base_manager.filter(campaign=campaign, **{f"{name}__isnull": False}).exists()
        for table in every_table()
        if table not in DATED_RECORDS
        for name in columns(table)
        if name == "week" or name.endswith("_week")
    )
