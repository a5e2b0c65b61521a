import calendar
from typing import Any

from django import forms

from campaign.armies.selectors import armies
from campaign.core import registry
from campaign.gm.services.campaigns import HOUSE_RULES
from campaign.gm.services.starting_week import LATEST_START
from campaign.models import Campaign
from campaign.rules.weeks import time_zones
from campaign.web.edit_form import EditForm
from campaign.web.row_form import RowForm
from campaign.web.submitting import AdaptedForm, Values


class HouseRulesForm(RowForm[Campaign]):
    class Meta(RowForm.Meta):
        model = Campaign
        fields = list(HOUSE_RULES)

    def __init__(self, data: Any, *, row: Campaign) -> None:
        super().__init__(data, row=row)
        # The log tells the changes in this order.
        self.order_fields([name for group in sorted(registry.house_rule_groups) for name in group.fields])
        if not armies.has_mixed_forces(row):
            del self.fields["vehicle_part_rate"]

    def groups(self) -> dict[str, list[forms.BoundField]]:
        groups = sorted(registry.house_rule_groups)
        return {group.title: [field for field in self if field.name in group.fields] for group in groups}


class ScheduleForm(AdaptedForm, RowForm[Campaign]):
    time_zone = forms.ChoiceField(choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()])
    advance_weekday = forms.TypedChoiceField(
        label="Advance the week",
        coerce=int,
        required=False,
        empty_value=None,
        choices=[
            ("", "Manually, by a GM"),
            *((n, f"Every {day}") for n, day in enumerate(calendar.day_name)),
        ],
    )

    class Meta(RowForm.Meta):
        model = Campaign
        fields = ["advance_weekday", "advance_time", "time_zone"]

    def __init__(self, data: Any, *, row: Campaign) -> None:
        super().__init__(data, row=row)
        if not self.is_bound and row.schedule is None and row.time_zone == "UTC":
            self.fields["time_zone"].widget.attrs["data-time-zone"] = True  # The browser offers its own.

    def arguments(self, values: Values) -> Values:
        return {
            "weekday": values["advance_weekday"],
            "at": values["advance_time"],
            "time_zone": values["time_zone"],
        }


class WelcomeForm(RowForm[Campaign]):
    class Meta(RowForm.Meta):
        model = Campaign
        fields = ["welcome"]


class AdvanceForm(AdaptedForm, forms.Form):
    week = forms.IntegerField()
    replaces_scheduled = forms.BooleanField(required=False)

    def arguments(self, values: Values) -> Values:
        return {"from_week": values["week"], "replaces_scheduled": values["replaces_scheduled"]}


class StartingWeekForm(EditForm, forms.Form):
    week = forms.IntegerField(label="Current week", min_value=1, max_value=LATEST_START)
