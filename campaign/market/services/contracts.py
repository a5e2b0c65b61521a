"""Posting, taking and paying contracts (W4)."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Annotated, Any

from annotated_types import MaxLen

from campaign.core import field_edits, ledger
from campaign.core.boundary import Act
from campaign.core.commands import GM, command, player_of
from campaign.core.parameters import columns_of
from campaign.designs.tonnage import weight_class
from campaign.market.selectors import contracts
from campaign.market.selectors.contracts import Earned
from campaign.models import Army, Battle, Bonus, Contract, ContractGame, Engagement, Fielding, Site
from campaign.rules.economy.contracts import LIGHT, MOST_BONUSES
from campaign.rules.inputs import Name, PositiveAmount, Seal
from campaign.rules.money import MAX_AMOUNT
from campaign.rules.refusal import Refusal
from campaign.rules.words import listed

TERMS = columns_of(Contract, "name", "retainer", "salvage_rights", "briefing", *Contract.FURTHER_TERMS)
Bonuses = Annotated[Mapping[Name, PositiveAmount], MaxLen(MOST_BONUSES)]


@command(GM, fields=TERMS)
def post(
    act: Act, /, *, name: str, site: Site, bonuses: Bonuses, retainer: int = 0, **terms: Any
) -> Contract:
    contract = Contract.objects.create(
        campaign=act.campaign, site=site, posted_week=act.campaign.week, name=name, retainer=retainer, **terms
    )
    _write_bonuses(act, contract, bonuses)
    pay = f", for {contract.pay_in_words}" if contract.pay_in_words else ""
    act.log(f"A contract was posted: {contract}, at {contract.site}{pay}.")
    return contract


@command(GM, fields=TERMS)
def amend(act: Act, /, *, contract: Contract, bonuses: Bonuses, **terms: Any) -> None:
    """New pay holds for the games already played too. A new share holds for what is spent from now on."""
    contracts.require_open(contract)
    briefing = terms.pop("briefing", contract.briefing)
    phrases = [field_edits.apply(contract, terms)]
    if field_edits.apply(contract, {"briefing": briefing}):
        phrases.append("a new briefing")
    if bonuses != dict(contract.bonuses.values_list("name", "amount")):
        _write_bonuses(act, contract, bonuses)
        now = listed(f"{name} ({amount:,})" for name, amount in bonuses.items())
        phrases.append(f"the bonuses are now {now or 'none'}")
    if changed := "; ".join(filter(None, phrases)):
        act.log(f"The contract {contract} changed: {changed}.")


def _write_bonuses(act: Act, contract: Contract, bonuses: Mapping[str, int]) -> None:
    contract.bonuses.all().delete()
    Bonus.objects.bulk_create(
        Bonus(campaign=act.campaign, contract=contract, name=name, amount=amount)
        for name, amount in bonuses.items()
    )


@command(player_of("army"))
def take(act: Act, *, contract: Contract, army: Army) -> None:
    contracts.require_open(contract)
    if army.is_opposition:
        raise Refusal(f"{army} is the opposition, so it cannot take contracts.")
    if held := contracts.engagements_at(contract.site).filter(army=army).first():
        raise Refusal(
            f"{army} already holds {held.contract}, and can hold only one contract at {contract.site}."
        )
    Engagement.objects.create(campaign=act.campaign, contract=contract, army=army)
    act.log(
        f"{army} took the contract {contract}. It will be paid for its battles at {contract.site}.", army=army
    )


@command(player_of("engagement.army"))
def give_up(act: Act, *, engagement: Engagement) -> None:
    army, contract = engagement.army, engagement.contract
    contracts.require_open(contract)
    if engagement.games.exists():
        raise Refusal(f"{army} has already fought under {contract}, so it cannot give the contract up.")
    engagement.delete()
    act.log(f"{army} gave up the contract {contract}.", army=army)


def count_game(act: Act, battle: Battle, fieldings: Sequence[Fielding]) -> None:
    fielded = defaultdict[int, Counter[str]](Counter)
    for fielding in fieldings:
        fielded[fielding.combatant_id][weight_class(fielding.unit.design.tons)] += 1
    held = {engagement.army_id: engagement for engagement in contracts.engagements_at(battle.site_id)}
    ContractGame.objects.bulk_create(
        ContractGame(
            campaign=act.campaign,
            engagement=held[combatant.army_id],
            combatant=combatant,
            unit_count=fielded[combatant.pk].total(),
            heavier_units={name: count for name, count in fielded[combatant.pk].items() if name != LIGHT},
        )
        for combatant in battle.combatants.filter(army__in=list(held))
    )


@command(GM)
def close(act: Act, *, contract: Contract, earned: Earned, agreed: Seal) -> None:
    contracts.quote_pay(contract, earned).require_agreed(agreed)
    money, accounts = act.campaign.money, contracts.accounts(contract, earned)
    for account in accounts:
        if account.total > MAX_AMOUNT:
            raise Refusal(f"{account.army} would get {money(account.total)}. The limit is {MAX_AMOUNT:,}.")
        memo = f"Pay for {contract}"
        account.engagement.payment = ledger.post(
            act, account.army, account.total, kind=ledger.Kind.CONTRACT, memo=memo, lines=account.lines
        )
        account.engagement.paid_lines = [asdict(line) for line in account.lines]
        account.engagement.save(update_fields=["paid_lines", "payment"])
        act.log(f"{account.army} was paid {money(account.total)} for {contract}.", army=account.army)
    contract.closed_week = act.campaign.week
    contract.save(update_fields=["closed_week"])
    act.log(
        f"The contract {contract} was closed, paying {money(sum(each.total for each in accounts))} in all."
    )
