from itertools import groupby
from operator import itemgetter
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
            (army, [(pk, f"{name} (gone)" if fate else name) for _, pk, name, fate in its_units])
            for army, its_units in groupby(records.units_on_record(member), key=itemgetter(0))
        ]
        choices: dict[str, list[Any]] = {
            "army": [(army.pk, army.name) for army in armies.in_sight_of(member)],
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
