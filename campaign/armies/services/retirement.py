"""Removing an army, a site, a faction or a pilot. One with a history is retired, not deleted.

Of these only a pilot belongs to an army, so the rest are the GM's. A player who could remove their own army
could shed a fine by starting again.
"""

from typing import Annotated, cast

from django.db.models import Q
from pydantic import PlainValidator, ValidationInfo

from campaign.armies.selectors import retirement
from campaign.armies.selectors.retirement import Removable
from campaign.armies.services import units
from campaign.core.boundary import Act
from campaign.core.commands import command, player_of
from campaign.market.selectors import market
from campaign.models import Army, Event, Membership, Pilot, Site, Unit
from campaign.rules.economy.pilots import FATAL_WOUNDS
from campaign.rules.refusal import Refusal


def _even_if_retired(row: object, info: ValidationInfo) -> Removable:
    if not isinstance(row, Removable):
        raise ValueError("should be an army, a site, a faction or a pilot")
    act = cast("Act", info.context)
    return type(row).all_objects.filter(pk=row.pk, campaign=act.campaign).first() or act.load(row)


_ABOUT_A_HIDDEN_ARMY = "This line was about a hidden army, which has been deleted."


@command(player_of("row.army"))
def retire(act: Act, *, row: Removable) -> None:
    """An army keeps all that it has, and has it again if it is brought back."""
    _release(row)
    row.retired_week = act.campaign.week
    row.save(update_fields=["retired_week"])
    if isinstance(row, Army):
        row.units.update(fate=Unit.RETIRED_WITH_ARMY)
    elif isinstance(row, Site):
        # A GM can bring any of these back into play, and they must then be somewhere on the map.
        out_of_play = Q(retired_week__isnull=False) | Q(wounds__gte=FATAL_WOUNDS)
        Pilot.all_objects.filter(out_of_play, site=row).update(site=market.outreach(act.campaign))
    act.log(f"{_named(row)} was retired.", army=_army_of(row))
    act.mention([row] if isinstance(row, Pilot) else [])


@command(player_of("row.army"))
def delete(act: Act, *, row: Removable) -> None:
    _release(row)
    if retirement.has_history(row):
        raise Refusal(
            f"{row} has now been used in play, and cannot be deleted. You can retire {row} instead."
        )
    if not isinstance(row, Army):
        act.log(f"{_named(row)} was deleted.", army=_army_of(row))
    else:
        _detach_from_log(row)
        act.log("A hidden army was deleted." if row.is_hidden else f"{_named(row)} was deleted.")
    row.delete()


@command(player_of("row.army"))
def bring_back(act: Act, *, row: Annotated[Removable, PlainValidator(_even_if_retired)]) -> None:
    if not row.is_retired:
        raise Refusal(f"{row} is not retired.")
    if why_not := retirement.why_it_cannot_return(row):
        raise Refusal(why_not)
    row.retired_week = None
    row.save(update_fields=["retired_week"])
    act.log(f"{_named(row)} was brought back.", army=_army_of(row))
    act.mention([row] if isinstance(row, Pilot) else [])
    if isinstance(row, Army):
        _return_to_play(act, row)


def _release(row: Removable) -> None:
    """Refuse if anything still depends on it, and take a pilot out of their unit."""
    if obstacles := retirement.obstacles_to_removal(row):
        raise Refusal(" ".join(obstacle.text for obstacle in obstacles))
    if isinstance(row, Pilot):
        Unit.objects.filter(pilot=row).update(pilot=None)


def _detach_from_log(army: Army) -> None:
    """The log has no gaps, so the army's lines stay. Those of a hidden army would come into view."""
    lines = Event.objects.filter(army=army)
    if army.is_hidden:
        lines.update(text=_ABOUT_A_HIDDEN_ARMY, topic="", subject="")
    lines.update(army=None, acting_for=None)


def _return_to_play(act: Act, army: Army) -> None:
    if not Membership.objects.filter(campaign=act.campaign, user=army.player).exists():
        army.player = None
        army.save(update_fields=["player"])
        army.deputies.all().delete()
    Unit.all_objects.filter(army=army, fate=Unit.RETIRED_WITH_ARMY).update(fate="")
    units.come_to_rest(act, list(army.units.select_related("army", "design", "site")))


def _named(row: Removable) -> str:
    return (
        f"The pilot {row} of {row.army}" if isinstance(row, Pilot) else f"The {row._meta.verbose_name} {row}"
    )


def _army_of(row: Removable) -> Army | None:
    if isinstance(row, Pilot):
        return row.army
    return row if isinstance(row, Army) else None
