"""An army's small badge: its insignia or else its initials, on its colour."""

from dataclasses import dataclass
from typing import Self

from django.urls import reverse

from campaign.models import Army, PublicPage
from campaign.rules.livery import initials


@dataclass(frozen=True)
class Emblem:
    colour: str
    initials: str
    insignia_url: str  # Empty if it has none.

    @classmethod
    def of(cls, army: Army, public_page: PublicPage | None) -> Self:
        """A public page has addresses of its own, since its readers are not members."""
        if not army.insignia_seal:
            return cls(army.colour, initials(army.name), "")
        route, place = (
            ("public_insignia", public_page.token) if public_page else ("campaign:insignia", army.campaign_id)
        )
        return cls(army.colour, "", reverse(route, args=[place, army.pk], query={"v": army.insignia_seal}))
