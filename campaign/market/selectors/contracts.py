"""Contracts, and what each army has earned under one (W4)."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from itertools import chain

from django.db.models import Count, Prefetch, QuerySet

from campaign.core.registry import Panel
from campaign.models import (
    Army,
    Battle,
    Bonus,
    Campaign,
    Contract,
    ContractGame,
    Engagement,
    Membership,
    Site,
)
from campaign.rules.economy.contracts import bonus_line, retainer_line
from campaign.rules.inputs import Distinct
from campaign.rules.jobs import Job
from campaign.rules.quote import Quote, QuoteLine
from campaign.rules.refusal import Refusal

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


def contracts(campaign: Campaign) -> QuerySet[Contract]:
    engagements = Prefetch("engagements", Engagement.objects.select_related("army"))
    return Contract.objects.filter(campaign=campaign).select_related("site").prefetch_related(engagements)


def accounts(contract: Contract, earned: Earned | None = None) -> list[Earnings]:
    games = Prefetch("games", ContractGame.objects.select_related("combatant__battle"))
    engagements = Engagement.objects.filter(contract=contract).prefetch_related(games)
    engagements = engagements.select_related("army", "payment__reversal")
    return [Earnings(each, _lines(contract, each, (earned or {}).get(each.army, ()))) for each in engagements]


def _lines(contract: Contract, engagement: Engagement, bonuses: Collection[Bonus]) -> tuple[QuoteLine, ...]:
    if not contract.is_open:
        return tuple(QuoteLine(**line) for line in engagement.paid_lines)
    retainers = (
        retainer_line(
            f"{game}, week {game.combatant.battle.week}", units=game.unit_count, retainer=contract.retainer
        )
        for game in engagement.games.all()
    )
    return (*retainers, *(bonus_line(bonus.name, bonus.amount) for bonus in bonuses))


def quote_pay(contract: Contract, earned: Earned) -> Quote:
    """All that closing the contract would pay, to every army."""
    require_open(contract)
    for bonus in chain.from_iterable(earned.values()):
        if bonus.contract_id != contract.pk:
            raise Refusal(f"{bonus} is not a bonus of {contract}.", field="earned")
    lines = (
        replace(line, label=f"{account.army}. {line.label}")
        for account in accounts(contract, earned)
        for line in account.lines
    )
    planned = Battle.objects.filter(site=contract.site_id, status=Battle.Status.PLANNED)
    return Quote(tuple(lines), tuple(f"{battle} has not started, and will not count." for battle in planned))


def require_open(contract: Contract) -> None:
    if not contract.is_open:
        raise Refusal(f"{contract} was closed in week {contract.closed_week}.")


def engagements_at(site: Site | int) -> QuerySet[Engagement]:
    held = Engagement.objects.filter(contract__site=site, contract__closed_week=None)
    return held.select_related("contract", "army")


def games_in(battle: Battle) -> QuerySet[ContractGame]:
    games = ContractGame.objects.filter(combatant__battle=battle)
    return games.select_related("engagement__contract", "combatant__army")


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
