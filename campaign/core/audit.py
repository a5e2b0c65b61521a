"""Checking the books against the ledger, and the dice against their seeds."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db.models import BigIntegerField, F, Sum
from django.db.models.functions import Coalesce

from campaign.models import Army, Campaign, LedgerEntry, Roll, Seed
from campaign.rules import dice


@dataclass
class BooksCheck:
    treasuries: int = 0
    problems: list[str] = field(default_factory=list)


@dataclass
class DiceCheck:
    checked: int = 0
    sealed: int = 0
    typed: int = 0
    problems: list[str] = field(default_factory=list)


def audit_everything() -> Iterator[tuple[Campaign, BooksCheck, DiceCheck]]:
    for campaign in Campaign.objects.order_by("pk"):
        yield campaign, check_books(campaign), check_dice(campaign)


def check_books(campaign: Campaign) -> BooksCheck:
    armies = Army.all_objects.filter(campaign=campaign).annotate(booked=Sum("ledger__amount", default=0))
    unbalanced = [
        f"{army} holds {army.treasury:,}, but its ledger adds up to {army.booked:,}."
        for army in armies
        if army.treasury != army.booked
    ]
    return BooksCheck(len(armies), [*unbalanced, *_excess_refunds(campaign)])


def _excess_refunds(campaign: Campaign) -> Iterator[str]:
    """A reversal returns the whole payment, so it counts together with the refunds."""
    refunded = LedgerEntry.objects.filter(campaign=campaign, refunded_by__isnull=False)
    returned = Sum("refunded_by__amount") + Coalesce("reversal__amount", 0, output_field=BigIntegerField())
    for payment in refunded.annotate(returned=returned).filter(returned__gt=-F("amount")).order_by("pk"):
        yield (
            f"{payment.army} paid {-payment.amount:,} for “{payment.memo}” in week {payment.week}, "
            f"but got {payment.returned:,} back."
        )


def check_dice(campaign: Campaign) -> DiceCheck:
    """Up to the campaign's count as it was read, so that play can go on during the check."""
    check = DiceCheck()
    seeds = list(Seed.objects.filter(campaign=campaign))
    for seed in seeds:
        if seed.revealed_at and dice.commitment(seed.secret) != seed.commitment:
            check.problems.append(
                f"The seed from roll {seed.first_roll} does not match the hash shown for it."
            )
    unseen = set(range(1, campaign.roll_count + 1))
    for roll in Roll.objects.filter(campaign=campaign, number__lte=campaign.roll_count).order_by("number"):
        unseen.discard(roll.number)
        # The seed is found by the roll's number, so a roll cannot be passed off under a kinder one.
        seed = next(seed for seed in seeds if seed.first_roll <= roll.number)
        if roll.is_typed:
            check.typed += 1
        elif not seed.revealed_at:
            check.sealed += 1
        else:
            check.checked += 1
            true = list(dice.faces(seed.secret, roll.number, count=len(roll.faces), sides=roll.sides))
            if roll.faces != true:
                check.problems.append(f"Roll {roll.number} shows {roll.faces}, but its seed gives {true}.")
    check.problems += [f"Roll {number} is missing." for number in sorted(unseen)]
    return check
