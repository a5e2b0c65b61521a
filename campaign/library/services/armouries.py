"""The GM's edits to armouries, and to the mounts of a faction's vehicles."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Annotated

from campaign.core.boundary import Act
from campaign.core.commands import GM, command
from campaign.designs.plain.design import PlainDesign, ammunition_for
from campaign.library.selectors import armoury_files
from campaign.library.services import plain_designs, renamed_parts
from campaign.models import Armament, Design, Faction
from campaign.rules.armament.armouries import MOST_ARMAMENTS, ArmouryItem
from campaign.rules.armament.renamed_parts import RenamedPart
from campaign.rules.inputs import Number, Parsed, Seal, within
from campaign.rules.refusal import Refusal
from campaign.rules.words import counted, listed
from campaign.spreadsheets.cells import folded
from campaign.spreadsheets.reader import ParsedRows

MOST_MOUNTS_AT_ONCE = 20
_LISTED_FIELDS = ["name", "category", "price", "tons", "shots", "feeds", "is_made_up"]


@command(GM)
def save(act: Act, *, faction: Faction, armament: Armament | None, listing: ArmouryItem) -> Armament:
    row = armament or Armament(campaign=act.campaign, faction=faction)
    if row.faction != faction:
        raise Refusal(f"{row} is not in the {faction} armoury.")
    others = list(faction.armoury.exclude(pk=row.pk))
    if len(others) >= MOST_ARMAMENTS:
        raise Refusal(f"An armoury holds at most {MOST_ARMAMENTS} items. Remove one first.")
    if folded(listing.name) in {folded(other.name) for other in others}:
        raise Refusal(f"The {faction} armoury already has {listing.name}. Edit that, or choose another name.")
    for _, fault in listing.faults([other.name for other in others if not other.listing.is_ammunition]):
        raise Refusal(fault)
    if armament and row.listing == listing:
        return row
    old = row.component if armament else None
    _filled(row, listing).save()
    if old:
        _keep_ammunition(others, RenamedPart(old, row.component))
        renamed_parts.follow(act, faction, old=old, new=row.component)
    act.log(f"The {faction} armoury now lists {row}: {listing}.")
    return row


def _keep_ammunition(others: Sequence[Armament], renamed: RenamedPart) -> None:
    _, *components = renamed.in_components([renamed.old, *(other.component for other in others)])
    for other, component in zip(others, components, strict=True):
        other.feeds = component.feeds
    Armament.objects.bulk_update(others, ["feeds"])


def _filled(row: Armament, listing: ArmouryItem) -> Armament:
    row.is_made_up = row.is_made_up and row.price == listing.price
    for field, value in asdict(listing).items():
        setattr(row, field, value)
    return row


@command(GM)
def remove(act: Act, *, armament: Armament) -> None:
    """Units and stores keep those they have."""
    armament.delete()
    act.log(f"{armament} was removed from the {armament.faction} armoury.")


@command(GM)
def take_in(
    act: Act,
    *,
    rows: Parsed[ParsedRows],
    agreed: Seal,
    only: Faction | None = None,
    remove_missing: bool = False,
) -> None:
    preview = armoury_files.compare(act.campaign, rows, only=only).require_agreed(rows, agreed)
    added, changed, removed = (
        [change.item for change in changes]
        for changes in (preview.added, preview.changed, preview.removed if remove_missing else [])
    )
    if not (added or changed or removed):
        raise Refusal("There is nothing to change.")
    Armament.objects.filter(pk__in=[entry.known.pk for entry in removed if entry.known]).delete()
    Armament.objects.bulk_create(
        _filled(Armament(campaign=act.campaign, faction=entry.faction), entry.listing) for entry in added
    )
    edits = [(entry.known.component, _filled(entry.known, entry.listing)) for entry in changed if entry.known]
    Armament.objects.bulk_update([row for _, row in edits], _LISTED_FIELDS)
    for old, row in edits:
        renamed_parts.follow(act, row.faction, old=old, new=row.component)
    factions = dict.fromkeys(entry.faction for entry in (*added, *changed, *removed))
    tally = listed(
        f"{counted(len(entries), 'item')} {done}"
        for entries, done in ((added, "added"), (changed, "changed"), (removed, "removed"))
        if entries
    )
    act.log(f"An armoury list was imported for {listed(factions)}: {tally}.")


@command(GM)
def add_mounts(
    act: Act,
    *,
    design: Design,
    weapon: Armament,
    section: Number,
    count: Annotated[int, within(1, MOST_MOUNTS_AT_ONCE)],
    bins: Annotated[int, within(0, MOST_MOUNTS_AT_ONCE)],
) -> None:
    """Mounts for one of an armoury's weapons, and bins for its ammunition."""
    if weapon.faction_id != design.faction_id or weapon.listing.is_ammunition:
        raise Refusal(f"Choose a weapon from the armoury of the same faction as {design}.", field="weapon")
    armoury = [armament.component for armament in weapon.faction.armoury.all()]
    ammunition = ammunition_for(weapon.component, armoury)[:1]

    def change(plain: PlainDesign) -> PlainDesign:
        for piece in [weapon.component] * count + [replace(a, feeds=weapon.name) for a in ammunition] * bins:
            plain = plain.with_component(replace(piece, number=plain.next_number, section=section))
        return plain

    plain_designs.change_design(act, design, change)
