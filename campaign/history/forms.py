from itertools import groupby
from typing import Any

from django import forms

from campaign.armies.selectors import armies
from campaign.history.selectors import records
from campaign.models import Membership


class LogFilterForm(forms.Form):
    """Offers only what the member may see."""

    def __init__(self, data: Any, *, member: Membership) -> None:
        super().__init__(data)
        units = [
            (army, [(unit.pk, f"{unit} (gone)" if unit.fate else unit.name) for unit in its_units])
            for army, its_units in groupby(records.units_on_record(member), key=lambda unit: unit.army.name)
        ]
        choices: dict[str, list[Any]] = {
            "army": [(army.pk, army.name) for army in armies.visible_to(member)],
            "unit": units,
            "week": [(week, str(week)) for week in reversed(member.campaign.weeks)],
        }
        for name, own in choices.items():
            self.fields[name] = forms.TypedChoiceField(
                coerce=int,
                choices=[("", "All"), *own],
                required=False,
                empty_value=None,
                error_messages={"invalid_choice": f"There is no such {name}. Choose another."},
            )
