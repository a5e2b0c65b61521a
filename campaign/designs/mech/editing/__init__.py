"""The 'Mech editor. Each operation gives the next design, or raises `EditRefused`.

The next design may be illegal: `construction.problems` says why, `tons_left` and `slots_left` by how much.
"""

from campaign.designs.errors import EditRefused
from campaign.designs.mech.editing.blank import blank_chassis
from campaign.designs.mech.editing.choices import (
    contents,
    equipment_choices,
    places_to_move,
    system_choices,
    walk_choices,
)
from campaign.designs.mech.editing.frame import (
    System,
    maximise_armor,
    rename,
    set_armor,
    set_heat_sinks,
    set_system,
    set_walk,
    why_types_are_fixed,
)
from campaign.designs.mech.editing.items import add, add_all, move, remove, set_pod, side_effects, swap, turn

__all__ = [
    "EditRefused",
    "System",
    "add",
    "add_all",
    "blank_chassis",
    "contents",
    "equipment_choices",
    "maximise_armor",
    "move",
    "places_to_move",
    "remove",
    "rename",
    "set_armor",
    "set_heat_sinks",
    "set_pod",
    "set_system",
    "set_walk",
    "side_effects",
    "swap",
    "system_choices",
    "turn",
    "walk_choices",
    "why_types_are_fixed",
]
