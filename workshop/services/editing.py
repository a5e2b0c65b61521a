"""The editor's changes to a draft. Each returns what else it did to the design, for the player to be told."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Literal

from campaign.core.boundary import Act
from campaign.core.commands import command, player_of
from campaign.designs.sheet import Slot
from campaign.designs.unit_kind import Blueprint
from campaign.rules.inputs import Key, Name, Number, OptionalName, within
from campaign.rules.refusal import Refusal
from workshop.models import Draft
from workshop.rules.editors import Editor
from workshop.selectors import quotes
from workshop.services.drafts import edit

MOST_OF_ONE_ITEM = 20
ItemCount = Annotated[int, within(1, MOST_OF_ONE_ITEM)]
ItemAction = Literal["remove", "turn", "pod", "fixed"]


@command(player_of("draft.army"))
def rename(
    act: Act, *, draft: Draft, revision: Number, name: OptionalName, chassis: Name | None = None
) -> list[str]:
    return edit(draft, revision, lambda editor: editor.rename(name, chassis))


@command(player_of("draft.army"))
def add_items(
    act: Act, *, draft: Draft, revision: Number, counts: Mapping[Key, ItemCount], place: Key
) -> list[str]:
    """They go in together or not at all, and are undone as one change."""
    if not counts:
        raise Refusal("Choose at least one thing to add.")
    return edit(draft, revision, lambda editor: editor.add_all([*Counter(counts).elements()], place))


@command(player_of("draft.army"))
def change_item(
    act: Act,
    *,
    draft: Draft,
    revision: Number,
    section: Key,
    number: Number,
    part: Key = "",
    place: Key = "",
    action: ItemAction = "remove",
) -> list[str]:
    """Swap what is in that slot for a part, or move it to a place, or else take the action."""
    slot = Slot(section, number)

    def change(editor: Editor) -> Blueprint:
        if part:
            return editor.swap(slot, part)
        if place:
            return editor.move(slot, place)
        if action in ("pod", "fixed"):
            return editor.remount(slot, pod=action == "pod")
        return editor.turn(slot) if action == "turn" else editor.remove(slot)

    return edit(draft, revision, change)


@command(player_of("draft.army"))
def set_systems(
    act: Act,
    *,
    draft: Draft,
    revision: Number,
    walk: Number | None = None,
    types: Mapping[Key, Key] = {},
    sinks: Number | None = None,
) -> list[str]:
    """Name only what should change, since one change can move another: an engine brings free heat sinks."""
    return edit(draft, revision, lambda editor: editor.set_systems(walk, types, sinks))


@command(player_of("draft.army"))
def set_armor(
    act: Act,
    *,
    draft: Draft,
    revision: Number,
    front: Mapping[Key, Number],
    rear: Mapping[Key, Number] = {},
    armor: Key = "",
    maximise: bool = False,
) -> list[str]:
    """Points are given by the section's code. `armor` is its type."""
    return edit(draft, revision, lambda editor: editor.set_armor(front, rear, armor, maximise=maximise))


@command(player_of("draft.army"))
def leave_out_costly_changes(act: Act, *, draft: Draft, revision: Number) -> list[str]:
    def change(editor: Editor) -> Blueprint:
        saving = quotes.saving(act.campaign, draft, quotes.plan_order(act.campaign, draft))
        if saving is None or saving.saver.refit is None:
            raise Refusal("The draft has changed, and leaving out those changes no longer avoids the fee.")
        return saving.saver.refit.new

    return edit(draft, revision, change)
