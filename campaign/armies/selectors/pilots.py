"""W6: what training costs, in money or in experience."""

from campaign.models import Army, Campaign, Pilot
from campaign.rules.economy.pilots import REGULAR, Skills, training_steps
from campaign.rules.quote import Quote, QuoteLine
from campaign.rules.refusal import Refusal


def quote_skills(
    campaign: Campaign, *, army: Army, now: Skills, wanted: Skills, waived: bool = False
) -> Quote:
    """In money. The GM can set any skill, free, and the opposition's always are."""
    if waived or army.is_opposition:
        return Quote((QuoteLine(f"Skills of {wanted}, set by the GM", 0, "W6"),))
    steps = training_steps(now, wanted, most_steps=campaign.training_steps)
    is_above_regular = wanted.gunnery < REGULAR.gunnery or wanted.piloting < REGULAR.piloting
    if steps and campaign.uses_experience and is_above_regular:
        raise Refusal(
            f"The best recruit you can hire is {REGULAR}. Better skills must be earned with experience."
        )
    lines = tuple(QuoteLine(f"Training, step {step}", step * campaign.training_price, "W6") for step in steps)
    return Quote(lines or (QuoteLine(f"Skills of {wanted}, with no training", 0, "W6"),))


def quote_training(pilot: Pilot, *, wanted: Skills, waived: bool = False) -> Quote:
    """For a pilot who has already been hired, and so may have experience to pay with."""
    if not (prices := experience_by_step(pilot, wanted=wanted, waived=waived)):
        return quote_skills(pilot.campaign, army=pilot.army, now=pilot.skills, wanted=wanted, waived=waived)
    needed = sum(prices.values())
    if needed > pilot.experience:
        raise Refusal(
            f"Training to {wanted} takes {needed:,} experience, and {pilot} has {pilot.experience:,}."
        )
    return Quote(
        tuple(
            QuoteLine(f"Training, step {n}, for {price:,} experience", 0, "W6") for n, price in prices.items()
        ),
        notes=(f"{pilot} will have {pilot.experience - needed:,} experience left.",),
    )


def experience_by_step(pilot: Pilot, *, wanted: Skills, waived: bool) -> dict[int, int]:
    """Empty unless this training is paid for with experience."""
    campaign = pilot.campaign
    if waived or pilot.army.is_opposition or not campaign.uses_experience:
        return {}
    steps = training_steps(pilot.skills, wanted, most_steps=campaign.training_steps)
    return {step: step * campaign.experience_per_step for step in steps}
