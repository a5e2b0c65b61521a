"""The army in a save. Each unit holds an entity as a MUL does, with its damage and without its crew."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal
from typing import IO
from xml.etree.ElementTree import Element

from campaign.designs.errors import UnreadableFile
from campaign.designs.mul.abilities import title_of
from campaign.designs.mul.embedding import Unpacker
from campaign.designs.mul.entities import Entity
from campaign.designs.mul.reader import MAX_ENTITIES, read_entity
from campaign.rules.money import MAX_AMOUNT
from campaign.rules.words import counted, listed
from campaign.transfer.army_files.contents import ArmyFile, ListedUnit, as_name
from campaign.transfer.army_files.mekhq.markup import parse, said
from campaign.transfer.army_files.mekhq.people import Personnel

# Older saves name no currency.
_C_BILLS = re.compile(r"(-?[0-9]{1,18}(?:\.[0-9]{1,18})?(?:E[0-9])?)(?: CSB)?")
_NEVER_BROUGHT_IN = (
    "Ranks, experience points, salaries, Edge, implants, permanent injuries, units’ quirks and quality, "
    "the date and the ledger’s history."
)


def read_save(file: IO[bytes]) -> ArmyFile:
    save = parse(file)
    hangar = [*save.iterfind("units/unit[entity]"), *save.iterfind("baseHangar/unit[entity]")]
    personnel, lances, entities = Personnel(save), _lances(save), _entities(save, hangar)
    units = tuple(
        ListedUnit(
            entity,
            personnel.crew_of(unit, entity),
            name=as_name(said(unit, "fluffName")),
            lance=lances.get(unit.get("id", ""), ""),
        )
        for unit, entity in zip(hangar, entities, strict=False)
    )
    spare_pilots = tuple(personnel.spare_pilots())
    if len(hangar) + len(spare_pilots) > MAX_ENTITIES:
        raise UnreadableFile(f"The save is over the limit of {MAX_ENTITIES:,} units and spare pilots.")
    balance = _balance(save)
    left_behind = tuple(_left_behind(save, personnel, has_balance=balance is not None))
    return ArmyFile(
        as_name(said(save, "info/name")), "a MekHQ save", units, spare_pilots, balance, left_behind
    )


def _entities(save: Element, hangar: list[Element]) -> Iterator[Entity]:
    customs = {
        said(custom, "name"): (custom.findtext("mtf") or custom.findtext("blk") or "").encode()
        for custom in save.iterfind("custom")
    }
    unpacker = Unpacker()
    for unit in hangar[:MAX_ENTITIES]:
        element = next(unit.iterfind("entity"))
        # MekHQ adds a vehicle's full speed, which is no damage.
        element[:] = [child for child in element if child.tag != "movement"]
        yield read_entity(element, lambda entity: unpacker.admit(customs.get(entity.name, b"")) or None)


def _lances(save: Element) -> dict[str, str]:
    """By unit: the formation that it is directly in. Namesakes are told apart by what is above them."""
    names = {each: as_name(said(each, "name")) for each in (*save.iter("force"), *save.iter("formation"))}
    above = {child: name for parent, name in names.items() for child in parent.iterfind("*/*")}
    filled = [each for each in names if each.find("units/unit") is not None]
    uses = Counter(names[each].casefold() for each in filled)
    spellings: dict[str, str] = {}
    lances: dict[str, str] = {}
    for formation in filled:
        name = names[formation]
        if uses[name.casefold()] > 1 and above.get(formation):
            name = as_name(f"{name}, {above[formation]}")
        name = spellings.setdefault(name.casefold(), name)
        lances |= {unit.get("id", ""): name for unit in formation.iterfind("units/unit")}
    return lances


def _balance(save: Element) -> int | None:
    """A save states no balance, only the transactions that add up to it."""
    total = Decimal()
    for transaction in save.iterfind("finances//transaction"):
        if not (amount := _C_BILLS.fullmatch(said(transaction, "amount"))):
            return None
        total += Decimal(amount[1])
    return int(total.to_integral_value(ROUND_HALF_UP)) if abs(total) <= MAX_AMOUNT else None


def _left_behind(save: Element, personnel: Personnel, *, has_balance: bool) -> Iterator[str]:
    def count(*paths: str) -> int:
        return sum(len(save.findall(path)) for path in paths)

    if not has_balance:
        yield "The balance, since it is not an amount in C-bills that a treasury can hold. Enter it yourself."
    spare_parts = count("*/part") - count("*/part[unitId]")
    for number, noun, plural, rest in (
        (
            personnel.unplaced,
            "person",
            "people",
            " on the staff, such as techs, doctors and unassigned crew.",
        ),
        (
            personnel.merged,
            "other crew member",
            "",
            ". Each crew comes in as one, under its commander’s name.",
        ),
        (
            personnel.former,
            "person",
            "people",
            " listed as dead, missing, departed, a prisoner or a follower.",
        ),
        (spare_parts, "stock of spare parts", "stocks of spare parts", "."),
        (count("finances//loan"), "loan", "", ". What is still owed is not taken off the balance."),
        (count("finances//asset"), "financial asset", "", "."),
        (
            count("missions/mission", "info/contracts/contract"),
            "contract or mission",
            "contracts or missions",
            ".",
        ),
        (count("*/unit/refit"), "unfinished refit", "", ". Such a unit comes in as it was before."),
    ):
        if number:
            yield counted(number, noun, plural) + rest
    if abilities := sorted(map(title_of, personnel.other_abilities)):
        yield f"Abilities and flaws that MegaMek does not use: {listed(abilities)}."
    yield _NEVER_BROUGHT_IN
