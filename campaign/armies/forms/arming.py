from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from campaign.rules.armament.arming import MountOffer


class ArmingForm(forms.Form):
    """A tick for each mount that something can go into. All start ticked."""

    def __init__(self, data: Any, *, offers: Sequence[MountOffer]) -> None:
        super().__init__(data, auto_id=False)
        for offer in offers:
            if offer.part:
                self.fields[offer.key] = forms.BooleanField(required=False, initial=True)
        self.rows = [(offer, self[offer.key] if offer.part else None) for offer in offers]


def ticked(values: Mapping[str, Any]) -> list[str]:
    return [key for key, is_ticked in values.items() if is_ticked]
