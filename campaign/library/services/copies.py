"""Another campaign's designs as rows for this one. They share constructions, and nothing else."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, F, OuterRef

from campaign.core.one_moment import one_moment
from campaign.library.selectors.refresh import current_version
from campaign.library.services import library
from campaign.models import Campaign, Design, Faction, Refresh
from campaign.models.library import Figures


@one_moment()  # So that what was deferred is still there if it is needed.
def rows_for(campaign: Campaign, ids: Sequence[int], figures: Figures) -> list[Design | None]:
    """Unsaved, as from an upload. None stands for a design that has been removed since it was chosen."""
    refreshed = Refresh.objects.filter(
        campaign=OuterRef("campaign"), version=current_version(), is_finished=True
    )
    originals: dict[int, Any] = (
        Design.objects.defer("spec", "weapons")
        .annotate(is_current=Exists(refreshed), currency=F("campaign__currency"), side=F("faction__name"))
        .order_by()
        .in_bulk(ids)
    )
    factions = dict(Faction.objects.filter(campaign=campaign).values_list("name", "pk"))
    for design in originals.values():
        had_prices = _take_off_prices(design, is_same_currency=design.currency == campaign.currency)
        # Usually the figures in its row are right for this campaign too, and nothing need be worked out.
        if had_prices or figures or not design.is_current:
            library.describe(design, design.blueprint, figures)
            design.construction_id = None
        design.pk, design._state.adding = None, True
        design.campaign, design.faction_id = campaign, factions.get(design.side)
    return [originals.get(pk) for pk in ids]


def _take_off_prices(design: Design, *, is_same_currency: bool) -> bool:
    """True if it had any. A plain design keeps its own, which was typed in with the rest of it."""
    if is_same_currency and not design.unit_kind.is_priced_from_parts:
        return False
    had_any = bool(design.appraised) or (design.stated_cost, design.stated_unarmed_cost) != (None, None)
    design.stated_cost, design.stated_unarmed_cost, design.price_is_made_up = None, None, False
    return had_any
