"""Posting, taking and paying contracts (W4)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from campaign.core import field_edits, ledger
from campaign.core.boundary import Act
from campaign.market.selectors import contracts
from campaign.market.selectors.contracts import Earned
from campaign.models import Army, Battle, Bonus, Contract, ContractGame, Engagement, Fielding, Site
from campaign.rules.economy.contracts import MOST_BONUSES
from campaign.rules.money import MAX_AMOUNT
from campaign.rules.refusal import Refusal
from campaign.rules.words import listed


def post(act: Act, *, site: Site, bonuses: Mapping[str, int], **terms: Any) -> Contract:
    act.require_gm()
    contract = Contract.objects.create(
        campaign=act.campaign, site=act.load(site), posted_week=act.campaign.week, **terms
    )
    _write_bonuses(act, contract, bonuses)
    retainer = act.campaign.money(contract.retainer)
    act.log(f"A contract was posted: {contract}, at {contract.site}, for {retainer} a unit a game.")
    return contract


def amend(act: Act, *, contract: Contract, bonuses: Mapping[str, int], **terms: Any) -> None:
    """A new retainer holds for the games already played too."""
    act.require_gm()
    contract = _open(act, contract)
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
    if len(bonuses) > MOST_BONUSES:
        raise Refusal(f"A contract has at most {MOST_BONUSES} bonuses.")
    contract.bonuses.all().delete()
    Bonus.objects.bulk_create(
        Bonus(campaign=act.campaign, contract=contract, name=name, amount=amount)
        for name, amount in bonuses.items()
    )


def take(act: Act, *, contract: Contract, army: Army) -> None:
    army, contract = act.command(army), _open(act, contract)
    if army.is_opposition:
        raise Refusal(f"{army} is the opposition, which takes no contracts.")
    if held := contracts.engagements_at(contract.site).filter(army=army).first():
        raise Refusal(f"{army} already holds {held.contract}, and can hold one contract at {contract.site}.")
    Engagement.objects.create(campaign=act.campaign, contract=contract, army=army)
    act.log(f"{army} took the contract {contract}. Its games at {contract.site} now count.", army=army)


def give_up(act: Act, *, engagement: Engagement) -> None:
    engagement = act.load(engagement)
    army, contract = act.command(engagement.army), _open(act, engagement.contract)
    if engagement.games.exists():
        raise Refusal(f"{army} has fought under {contract}, and holds it until the GM closes it.")
    engagement.delete()
    act.log(f"{army} gave up the contract {contract}.", army=army)


def count_game(act: Act, battle: Battle, fieldings: Sequence[Fielding]) -> None:
    fielded = Counter(fielding.combatant_id for fielding in fieldings)
    held = {engagement.army_id: engagement for engagement in contracts.engagements_at(battle.site_id)}
    ContractGame.objects.bulk_create(
        ContractGame(
            campaign=act.campaign,
            engagement=held[combatant.army_id],
            combatant=combatant,
            unit_count=fielded[combatant.pk],
        )
        for combatant in battle.combatants.filter(army__in=list(held))
    )


def close(act: Act, *, contract: Contract, earned: Earned, agreed: str) -> None:
    act.require_gm()
    contract = act.load(contract)
    earned = {army: [act.load(bonus) for bonus in bonuses] for army, bonuses in earned.items()}
    contracts.quote_pay(contract, earned).require_agreed(agreed)
    money, accounts = act.campaign.money, contracts.accounts(contract, earned)
    for account in accounts:
        if account.total > MAX_AMOUNT:
            raise Refusal(f"{account.army} would get {money(account.total)}. The most is {MAX_AMOUNT:,}.")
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


def _open(act: Act, contract: Contract) -> Contract:
    contract = act.load(contract)
    contracts.require_open(contract)
    return contract
