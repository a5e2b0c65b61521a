"""What stands in the way of a correction, in words that say what to do first."""

from campaign.designs.sheet import Part
from campaign.market.selectors import market
from campaign.models import Army, Expense, LedgerEntry, Site, Unit
from campaign.rules.jobs import Job

_WITH_THE_FACTORY = "Finish or cancel its order first."
_WAY_OUT = {
    Job.PICKED: "Take it out of the units picked for that battle first.",
    Job.FIELDED: "File the report first.",
    Job.LEAVING: "Cancel its trip first.",
    Job.TRAVELLING: "Correct its location first.",
    Job.QUEUED: _WITH_THE_FACTORY,
    Job.AT_FACTORY: _WITH_THE_FACTORY,
}


def why_not_reversible(entry: LedgerEntry) -> str | None:
    if entry.reverses_id or entry.refunds_id:
        kind = "reversal" if entry.reverses_id else "refund"
        return f"You cannot reverse a {kind}. Grant money to the army, or take it away, instead."
    if entry.is_reversed:
        return f"That entry was already reversed, in week {entry.reversal.week}."
    if refund := entry.refunded_by.first():
        return f"Money from that entry was refunded in week {refund.week}. To return more money, use a grant."
    settled = Expense.objects.filter(payment=entry, engagement__payment__isnull=False)
    if expense := settled.filter(engagement__payment__reversal=None).first():
        contract = expense.engagement.contract
        return (
            f"The employer of {contract} has already paid part of that cost. "
            "To return more money, use a grant."
        )
    if retired := [side.army for side in entry.both_sides if side.army.is_retired]:
        return f"{retired[0]} is retired, and its ledger is closed. Bring it back first."
    return None


def why_condition_is_fixed(unit: Unit) -> str | None:
    """A report and a refit are both worked out from the sheet as it was."""
    return _why_busy(unit, may_be=(Job.PICKED, Job.LEAVING, Job.TRAVELLING)) or _why_in_pieces(unit)


def why_place_is_fixed(unit: Unit) -> str | None:
    return _why_busy(unit, may_be=(Job.TRAVELLING,))


def why_not_removable(unit: Unit) -> str | None:
    return _why_busy(unit, may_be=()) or _why_in_pieces(unit)


def _why_busy(unit: Unit, *, may_be: tuple[Job, ...]) -> str | None:
    if unit.is_free or unit.job in may_be:
        return None
    return f"{unit} is {unit.job_description}. {_WAY_OUT[Job(unit.job)]}"


def _why_in_pieces(unit: Unit) -> str | None:
    return (
        f"{unit} is out of action after a failed field refit. {_WITH_THE_FACTORY}"
        if unit.out_of_action_until
        else None
    )


def parts_to_correct(army: Army, site: Site) -> dict[str, Part]:
    """By key: all that any store would offer the army, and whatever it keeps here."""
    kept = {pile.key: pile.part for pile in army.stock.filter(site=site)}
    return market.goods(army.campaign, army) | kept
