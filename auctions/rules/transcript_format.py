"""An auction as JSON: what a transcript holds, and how it is written and read."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, BinaryIO

from auctions.rules.moves import AUTOMATIC, BY_THE_GM, STATING_AN_AMOUNT, Action, Move
from auctions.rules.terms import LARGEST_LOT, LotGoods, Party
from campaign.rules.money import MAX_AMOUNT, parse_amount
from campaign.rules.refusal import Refusal
from campaign.rules.words import listed

MAX_BYTES = 5 * 1024 * 1024
MAX_ARMIES = 50
MAX_LOTS = 100
MAX_NAME_LENGTH = 200
MAX_FUNDS = 2**63 - 1  # Grants add up, so a treasury can outgrow any one amount.

_ACTIONS = {action.value: action for action in Action if action not in AUTOMATIC}


@dataclass(frozen=True)
class LotRecord:
    goods: LotGoods
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class Transcript:
    step: int
    parties: tuple[Party, ...]
    lots: tuple[LotRecord, ...]
    reserve_percent: int = 0


def write(transcript: Transcript) -> str:
    # Naming an enemy that none of these lots belongs to would only give a hidden army away.
    on_sale = {lot.goods.faction for lot in transcript.lots if lot.goods.faction}
    armies = [
        {"name": p.name, "faction": p.faction, "funds": p.funds, "enemies": sorted(p.enemies & on_sale)}
        for p in transcript.parties
    ]
    lots = [
        vars(lot.goods) | {"moves": [_write_move(move, transcript) for move in lot.moves]}
        for lot in transcript.lots
    ]
    reserve = {"reserve_percent": transcript.reserve_percent} if transcript.reserve_percent else {}
    return json.dumps(
        {"step": transcript.step, **reserve, "armies": armies, "lots": lots}, indent=1, ensure_ascii=False
    )


def _write_move(move: Move, transcript: Transcript) -> list[str | int]:
    who = "GM" if move.seat is None else transcript.parties[move.seat].name
    return [who, move.action, move.amount] if move.action in STATING_AN_AMOUNT else [who, move.action]


@contextmanager
def at(place: str) -> Iterator[None]:
    """Say where in the file a refusal arose."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from refusal


def read(file: BinaryIO) -> Transcript:
    with at("The transcript"):
        fields = _object(_load(file), "step", "armies", "lots")
        step = _amount(fields["step"], "step", 1)
        reserve_percent = _amount(fields.get("reserve_percent", 0), "reserve_percent", 0, 100)
        armies = _list(fields["armies"], "armies", 2, MAX_ARMIES)
        lots = _list(fields["lots"], "lots", 0, MAX_LOTS)
    parties = _read_parties(armies)
    seats = {party.name.casefold(): seat for seat, party in enumerate(parties)}
    records = tuple(_read_lot(lot, n, seats) for n, lot in enumerate(lots, start=1))
    return Transcript(step, parties, records, reserve_percent)


def _load(file: BinaryIO) -> object:
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise Refusal(f"It is over the limit of {MAX_BYTES // 1024**2} MB.")
    if not data.strip():
        raise Refusal("The file is empty.")
    try:
        return json.loads(data, object_pairs_hook=_with_plain_keys)
    except UnicodeDecodeError as problem:
        raise Refusal(f"Byte {problem.start + 1} is not UTF-8 or UTF-16 text. Save it as UTF-8.") from problem
    except json.JSONDecodeError as problem:
        where = f"line {problem.lineno}, column {problem.colno}"
        raise Refusal(f"It is cut short or is not JSON, at {where} ({problem.msg}).") from problem
    except RecursionError as problem:
        raise Refusal("Its brackets are nested too deeply.") from problem
    except ValueError as problem:
        raise Refusal("It holds a number with thousands of digits.") from problem


def _with_plain_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if (plain := key.strip().casefold()) in fields:
            raise Refusal(f"{_shown(key)} is given twice in one object.")
        fields[plain] = value
    return fields


def _read_parties(armies: list[object]) -> tuple[Party, ...]:
    parties: list[Party] = []
    fight_everyone = set()
    for seat, army in enumerate(armies):
        with at(f"Army {seat + 1}"):
            fields = _object(army, "name", "funds")
            name = _text(fields["name"], "name")
            if any(name.casefold() == other.name.casefold() for other in parties):
                raise Refusal(f"Another army is already called {name}.")
            if "enemies" not in fields:
                fight_everyone.add(seat)
            named = _list(fields.get("enemies", []), "enemies", 0, MAX_ARMIES)
            enemies = frozenset(filter(None, map(_faction, named)))
            parties.append(Party(name, _faction(fields.get("faction")), _funds(fields["funds"]), enemies))
    everyone = frozenset(party.faction for party in parties if party.faction)
    return tuple(replace(p, enemies=everyone) if s in fight_everyone else p for s, p in enumerate(parties))


def _read_lot(lot: object, number: int, seats: Mapping[str, int]) -> LotRecord:
    with at(f"Lot {number}"):
        fields = _object(lot, "vehicle", "moves")
        cost = fields.get("normal_cost")
        goods = LotGoods(
            _text(fields["vehicle"], "vehicle"),
            _faction(fields.get("faction")),
            _amount(fields.get("count", 1), "count", 1, LARGEST_LOT),
            None if cost is None else _amount(cost, "normal_cost", 0),
        )
        written = _list(fields["moves"], "moves", 0, MAX_BYTES)
    moves = []
    for place, move in enumerate(written, start=1):
        with at(f"Lot {number}, move {place}"):
            moves.append(_read_move(move, seats))
    return LotRecord(goods, tuple(moves))


def _read_move(move: object, seats: Mapping[str, int]) -> Move:
    if not isinstance(move, list) or len(move) < 2:
        raise Refusal(f'A move looks like ["A", "bid", 5] or ["A", "pass"], not {_shown(move)}.')
    who, word, *rest = move
    action = _ACTIONS.get(_text(word, "move").casefold())
    if action is None:
        raise Refusal(f"{_shown(word)} is not a move. The moves are {listed(_ACTIONS)}.")
    seat = None if action in BY_THE_GM else seats.get(_text(who, "army").casefold())
    if seat is None and action not in BY_THE_GM:
        raise Refusal(f"No army in this transcript is called {_shown(who)}.")
    if len(rest) != (action in STATING_AN_AMOUNT):
        raise Refusal(f'"{action}" takes {"one" if action in STATING_AN_AMOUNT else "no"} amount.')
    if action is Action.TREASURY:
        return Move(action, seat, _funds(rest[0]))
    return Move(action, seat, _amount(rest[0], action, 0) if rest else 0)


def _object(value: object, *required: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Refusal(f"It must be an object with {listed(map(_shown, required))}, not {_shown(value)}.")
    if missing := [key for key in required if key not in value]:
        raise Refusal(f"It has no {listed(map(_shown, missing), 'or')}.")
    return value


def _list(value: object, name: str, fewest: int, most: int) -> list[object]:
    if not isinstance(value, list):
        raise Refusal(f'"{name}" must be a list, not {_shown(value)}.')
    if not fewest <= len(value) <= most:
        raise Refusal(f'"{name}" must list from {fewest} to {most}, not {len(value):,}.')
    return value


def _text(value: object, name: str) -> str:
    if not isinstance(value, str) or not 0 < len(value.strip()) <= MAX_NAME_LENGTH:
        raise Refusal(f'"{name}" must be text of 1 to {MAX_NAME_LENGTH} characters, not {_shown(value)}.')
    return _printable(value.strip())


def _printable(text: str) -> str:
    """JSON can hold half of a surrogate pair, which cannot be printed."""
    return text.encode(errors="replace").decode()


def _faction(value: object) -> str | None:
    return None if value in (None, "") else _text(value, "faction").casefold()


def _funds(value: object) -> int:
    return _amount(value, "funds", -MAX_FUNDS, MAX_FUNDS)


def _amount(value: object, name: str, least: int, most: int = MAX_AMOUNT) -> int:
    with at(f'"{name}"'):
        number = parse_amount(_printable(value)) if isinstance(value, str) else value
    if isinstance(number, float) and number.is_integer():
        number = int(number)
    if isinstance(number, bool) or not isinstance(number, int):
        raise Refusal(f'"{name}" must be a whole number, not {_shown(value)}.')
    if not least <= number <= most:
        raise Refusal(f'"{name}" must be from {least:,} to {most:,}, not {_shown(value)}.')
    return number


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = _printable(json.dumps(value, ensure_ascii=False))
    return text if len(text) <= 40 else f"{text[:40]}…"
