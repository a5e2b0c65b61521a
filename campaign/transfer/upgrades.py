"""Bringing an older campaign file up to date, one version at a time.

A step takes the rows of one version and yields those of the next. It sees only the file's data, never the
models, which go on changing. A new column needs no code here if its default is right for an older file.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from campaign.transfer import file_format
from campaign.transfer.file_format import Record

Step = Callable[[Iterator[Record]], Iterator[Record]]


def from_1_to_2(records: Iterator[Record]) -> Iterator[Record]:
    records = _link_contract_pay(map(_with_weapons, records))
    return _link_trade_payments(records)


STEPS: dict[int, Step] = {1: from_1_to_2}  # By the version that each starts from.


def upgraded(records: Iterator[Record], *, version: int) -> Iterator[Record]:
    for each in range(version, file_format.VERSION):
        records = STEPS[each](records)
    return records


def _with_weapons(record: Record) -> Record:
    """A design's shared fields have no defaults. The refresh lists its weapons."""
    is_design = record.table == "campaign.design"
    return replace(record, values={"weapons": []} | record.values) if is_design else record


# Version 1 has contracts and the ledger before engagements and trades. Identical payments pair up in order.


def _link_contract_pay(records: Iterator[Record]) -> Iterator[Record]:
    """Point each army's part in a closed contract at the ledger entry that paid it."""
    contracts: dict[int, tuple[int | None, str]] = {}
    entries: defaultdict[tuple[Any, ...], deque[int]] = defaultdict(deque)
    for record in records:
        row = record.values
        if record.table == "campaign.contract":
            contracts[record.id] = row["closed_week"], f"Pay for {row['name']}"
        elif record.table == "campaign.ledgerentry" and row["kind"] == "contract":
            entries[row["army"], row["amount"], row["week"], row["memo"]].append(record.id)
        elif record.table == "campaign.engagement":
            amount = sum(line["amount"] for line in row["paid_lines"])
            if found := entries.get((row["army"], amount, *contracts[row["contract"]])):
                record = replace(record, values=row | {"payment": found.popleft()})
        yield record


def _link_trade_payments(records: Iterator[Record]) -> Iterator[Record]:
    """Point each finished trade at its payer's ledger entry, whose memo ends with “: ” and the summary."""
    armies: dict[int, int] = {}
    entries: defaultdict[tuple[Any, ...], deque[int]] = defaultdict(deque)
    for record in records:
        row = record.values
        if record.table == "campaign.ledgerentry" and row["kind"] == "trade":
            armies[record.id] = row["army"]
            if (paid_by := row["paid_by"]) in armies:
                entries[armies[paid_by], row["army"], row["amount"], _ending(row["memo"])].append(paid_by)
        elif record.table == "campaign.trade" and row["status"] == "done":
            payer, payee = (row["proposer"], row["partner"])[:: 1 if row["payment"] > 0 else -1]
            if found := entries.get((payer, payee, abs(row["payment"]), _ending(row["summary"]))):
                record = replace(record, values=row | {"payers_entry": found.popleft()})
        yield record


def _ending(text: str) -> str:
    return text.rpartition(": ")[2]
