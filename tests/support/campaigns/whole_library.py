"""MegaMek's current designs in a campaign's library, without the wait for an upload."""

from campaign.designs.design_files import open_designs
from campaign.library.services import library
from campaign.models import Campaign, Design
from tests.support import SAMPLES


def add_to_library(campaign_id, zip_name):
    campaign = Campaign.objects.get(pk=campaign_id)
    with (SAMPLES / zip_name).open("rb") as file:
        designs = (entry.design for entry in open_designs(file, zip_name).read() if entry.design)
        return len(Design.objects.bulk_create(library.design_row(campaign, each, {}) for each in designs))
