"""Whether a report that is filed can still be reopened."""

from typing import Any

from campaign.armies.selectors.retirement import retired_from
from campaign.battles.selectors import munitions
from campaign.models import Combatant, Fielding


def snapshot(fielding: Fielding) -> dict[str, Any]:
    """All of a unit and its pilot that a report changes, or relies on."""
    unit, pilot = fielding.unit, fielding.pilot
    return {
        "design": unit.design.seal,
        "damage": unit.damage,
        "wounds": pilot.wounds if pilot else 0,
        "is_empty": unit.pilot_id is None,
        "has_same_pilot": unit.pilot_id == fielding.pilot_id,
    }


def why_final(combatant: Combatant) -> str | None:
    """What has been built on a filed report. Completes “It cannot be reopened: …”."""
    fieldings = list(combatant.fieldings.select_related("unit__army", "unit__design", "pilot"))
    if not fieldings:
        return f"{combatant.army} fielded nothing"
    if retired := retired_from(combatant.battle):
        return f"{retired} has been retired"
    fought = Fielding.objects.filter(
        unit__in=[each.unit_id for each in fieldings], combatant__battle__week__isnull=False
    )
    latest = dict(fought.order_by("pk").values_list("unit_id", "pk"))
    reasons = (
        _what_followed(each, combatant, is_latest=latest[each.unit_id] == each.pk) for each in fieldings
    )
    return next(filter(None, reasons), None) or munitions.why_final(combatant, fieldings)


def _what_followed(fielding: Fielding, combatant: Combatant, *, is_latest: bool) -> str | None:
    unit, now, then = fielding.unit, snapshot(fielding), fielding.came_out
    if unit.fate and not (unit.fate == unit.WIPED_OUT and is_latest):
        return f"{unit} was {unit.fate}"
    if unit.army_id != combatant.army_id or then is None:
        return f"{unit} has changed hands"
    if fielding.pilot and fielding.pilot.is_retired:
        return f"{fielding.pilot} has been retired"
    if fielding.pilot and fielding.pilot.experience < fielding.experience:
        return f"{fielding.pilot} has spent the experience from it"
    if not is_latest:
        return f"{unit} has fought again"
    if not unit.is_free:
        return f"{unit} is {unit.job_description}"
    if unit.site_id != combatant.battle.site_id:
        return f"{unit} has been shipped from {combatant.battle.site}"
    if now["design"] != then["design"] or unit.out_of_action_until:
        return f"{unit} has been refitted"
    if now["damage"] != then["damage"]:
        return f"{unit} has been worked on"
    return (
        f"the {unit.design.unit_kind.crew.noun} of {unit} has healed or been changed" if now != then else None
    )
