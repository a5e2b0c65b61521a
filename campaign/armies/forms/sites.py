from typing import Any

from campaign.models import Site
from campaign.web.row_form import NeedsModifierReason, RowForm


class SiteForm(NeedsModifierReason, RowForm[Site]):
    class Meta(RowForm.Meta):
        model = Site
        fields = [
            "name",
            "facility",
            "markup",
            "travel_weeks",
            "gravity",
            "atmosphere",
            "extreme_temperature",
            "repair_modifier",
            "repair_modifier_reason",
        ]

    def __init__(self, data: Any, *, row: Site | None = None, **options: Any) -> None:
        super().__init__(data, row=row, **options)
        if row and row.is_outreach:
            del self.fields["facility"], self.fields["markup"]
