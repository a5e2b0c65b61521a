"""Contracts, and what each army has earned under one (W4)."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain

from django.db.models import Count, Prefetch, QuerySet

from campaign.core import registry
from campaign.core.registry import Panel
from campaign.models import (
    Army,
    Battle,
    Bonus,
    Campaign,
    Contract,
    ContractGame,
    Engagement,
    Expense,
    Membership,
    Site,
)
from campaign.rules.economy.contracts import Terms, bonus_line, share_line
from campaign.rules.inputs import Distinct
from campaign.rules.jobs import Job
from campaign.rules.quote import Quote, QuoteLine
from campaign.rules.refusal import Refusal
from campaign.rules.words import counted, listed

Earned = Mapping[Army, Distinct[Bonus]]


@dataclass(frozen=True)
class Earnings:
    """What one army has earned so far, or once the contract is closed, what it was paid."""

    engagement: Engagement
    lines: tuple[QuoteLine, ...]

    @property
    def army(self) -> Army:
        return self.engagement.army

    @property
    def total(self) -> int:
        return sum(line.amount for line in self.lines)

    @property
    def has_fought(self) -> bool:
        return bool(self.engagement.games.all())


def contracts(campaign: Campaign) -> QuerySet[Contract]:
    engagements = Prefetch("engagements", Engagement.objects.select_related("army"))
    return (
        Contract.objects.filter(campaign=campaign)
        .select_related("campaign", "site")
        .prefetch_related(engagements)
    )


def accounts(contract: Contract, earned: Earned | None = None) -> list[Earnings]:
    games = Prefetch("games", ContractGame.objects.select_related("combatant__battle"))
    expenses = Prefetch("expenses", Expense.objects.select_related("payment__reversal"))
    engagements = Engagement.objects.filter(contract=contract).prefetch_related(games, expenses)
    engagements = engagements.select_related("army", "payment__reversal")
    return [Earnings(each, _lines(contract, each, (earned or {}).get(each.army, ()))) for each in engagements]


def _lines(contract: Contract, engagement: Engagement, bonuses: Collection[Bonus]) -> tuple[QuoteLine, ...]:
    if not contract.is_open:
        return tuple(QuoteLine(**line) for line in engagement.paid_lines)
    return (*_earned(contract.terms, engagement), *(bonus_line(each.name, each.amount) for each in bonuses))


def _earned(terms: Terms, engagement: Engagement) -> Iterator[QuoteLine]:
    games = engagement.games.all()
    if any(game.unit_count for game in games):
        yield from terms.base_pay_lines()
    for game in games:
        name = f"{game}, week {game.combatant.battle.week}"
        yield from terms.retainer_lines(name, game.units_by_class)
        if game.unit_count and game.combatant.has_won:
            yield from terms.victory_lines(f"{name}: won")
    for expense in engagement.expenses.all():
        if not (expense.payment and expense.payment.is_reversed):
            yield share_line(expense.label, cost=expense.cost, percent=expense.percent)


def quote_pay(contract: Contract, earned: Earned) -> Quote:
    """All that closing the contract would pay, to every army."""
    require_open(contract)
    for bonus in chain.from_iterable(earned.values()):
        if bonus.contract_id != contract.pk:
            raise Refusal(f"{bonus} is not a bonus of {contract}.", field="earned")
    everyone = accounts(contract, earned)
    lines = (
        replace(line, label=f"{account.army}. {line.label}") for account in everyone for line in account.lines
    )
    planned = Battle.objects.filter(site=contract.site_id, status=Battle.Status.PLANNED)
    warnings = [f"{battle} has not started, and will not count." for battle in planned]
    warnings += [text for account in everyone for text in _still_to_earn(contract, account.engagement)]
    return Quote(tuple(lines), tuple(dict.fromkeys(warnings)))


def _still_to_earn(contract: Contract, engagement: Engagement) -> Iterator[str]:
    """What an army would lose if the contract were closed now."""
    army = engagement.army
    for battle in (game.combatant.battle for game in engagement.games.all()):
        if contract.victory_bonus and not battle.has_result:
            yield f"{battle} has no result yet, so nobody gets the bonus for winning it."
    there = army.units.filter(site=contract.site_id)
    if contract.freight_percent and not contract.site.is_outreach and (count := there.count()):
        yield (
            f"{army} still has {counted(count, 'unit')} at {contract.site}. "
            "The employer only helps pay for trips that leave before you close the contract."
        )
    if contract.repair_percent and (damaged := registry.awaiting_covered_repairs.all(engagement)):
        yield (
            f"{army} has not repaired {listed(damaged)} yet. "
            "The employer only helps pay for repairs that are made before you close the contract."
        )


def require_open(contract: Contract) -> None:
    if not contract.is_open:
        raise Refusal(f"{contract} was closed in week {contract.closed_week}.")


def engagements_at(site: Site | int) -> QuerySet[Engagement]:
    held = Engagement.objects.filter(contract__site=site, contract__closed_week=None)
    return held.select_related("contract", "army")


def games_in(battle: Battle) -> QuerySet[ContractGame]:
    games = ContractGame.objects.filter(combatant__battle=battle)
    return games.select_related("engagement__contract", "combatant__army")


def closed_with_victory_bonus(battle: Battle) -> QuerySet[Contract]:
    """Those that the battle counted for, and that were paid as its result then stood."""
    counted_for = Contract.objects.filter(engagements__games__combatant__battle=battle).distinct()
    return counted_for.filter(closed_week__isnull=False, victory_bonus__gt=0)


@dataclass(frozen=True)
class Deployment:
    """Where an army's units are, seen from a contract's site."""

    there: int
    coming: int
    elsewhere: list[tuple[Site, int]]  # Those that are free to be shipped.


def deployment(army: Army, site: Site) -> Deployment:
    sites = Site.objects.filter(units__army=army, units__fate="", units__job=Job.NONE).exclude(pk=site.pk)
    return Deployment(
        there=army.units.filter(site=site, trip=None).count(),
        coming=army.units.filter(trip__destination=site).count(),
        elsewhere=[(each, each.free) for each in sites.annotate(free=Count("units")).order_by("name")],
    )


def battle_panel(member: Membership, battle: Battle) -> Panel | None:
    """The contracts a battle counted for, or before it starts, those it could count for."""
    if battle.is_planned:
        relevant = Contract.objects.filter(site=battle.site_id, closed_week=None)
        held = engagements_at(battle.site_id).filter(army__combats__battle=battle)
    else:
        held = Engagement.objects.filter(games__combatant__battle=battle).select_related("army")
        relevant = Contract.objects.filter(engagements__in=held).distinct()
    rows = [
        (contract, [each.army for each in held if each.contract_id == contract.pk]) for contract in relevant
    ]
    return Panel("campaign/market/parts/contracts_panel.html", {"contracts": rows}) if rows else None
