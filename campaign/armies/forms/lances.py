from typing import Any

from django import forms

from campaign.models import Army, Unit
from campaign.rules.inputs import NAME_LENGTH
from campaign.web.edit_form import EditForm
from campaign.web.fields import set_choices
from campaign.web.submitting import AdaptedForm, Values


class LanceUnitsField(forms.ModelMultipleChoiceField[Unit]):
    def label_from_instance(self, obj: Unit) -> str:
        return f"{obj} (in {obj.lance})" if obj.lance else str(obj)


class LanceForm(AdaptedForm, EditForm, forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH, help_text="For example, “Command Lance”.")
    units = LanceUnitsField(Unit.objects.none(), required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(self, data: Any, *, army: Army, lance: str) -> None:
        units = army.units.all()
        members = [unit for unit in units if lance and unit.lance == lance]
        super().__init__(data, initial={"name": lance, "units": members})
        set_choices(self, "units", units)

    def arguments(self, values: Values) -> Values:
        return {"name": values["name"], "units": list(values["units"])}
