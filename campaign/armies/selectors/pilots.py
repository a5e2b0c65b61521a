from campaign.models import Army, Campaign
from campaign.rules.economy import pilots
from campaign.rules.quote import Quote, QuoteLine


def quote_skills(
    campaign: Campaign, *, army: Army, now: pilots.Skills, wanted: pilots.Skills, waived: bool = False
) -> Quote:
    """W6. The GM can set any skill, free, and the opposition's always are."""
    if waived or army.is_opposition:
        return Quote((QuoteLine(f"Skills of {wanted}, set by the GM", 0, "W6"),))
    quote = pilots.quote_training(now, wanted, step_price=campaign.training_price)
    return quote if quote.lines else Quote((QuoteLine(f"No training: {wanted}", 0, "W6"),))
