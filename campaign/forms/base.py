from typing import Any, TypeVar

from django import forms
from django.db import models

from campaign.forms.fields import field_for

Row = TypeVar("Row", bound=models.Model)


class KeepsOthersEdits(forms.BaseForm):
    """Each field carries what it showed, so a page left open changes only what was typed into it."""

    def watch_for_edits(self) -> None:
        for field in self.fields.values():
            field.show_hidden_initial = True

    def clean(self) -> None:
        super().clean()
        for name in self.cleaned_data:
            if self.add_initial_prefix(name) in self.data and name not in self.changed_data:
                field = self.fields[name]
                self.cleaned_data[name] = field.clean(field.prepare_value(self[name].initial))


class RowForm(KeepsOthersEdits, forms.ModelForm[Row]):
    """Takes its fields from a model, but never saves: its `cleaned_data` goes to a service."""

    class Meta:
        formfield_callback = field_for

    def __init__(self, data: Any, *, row: Row | None = None, **options: Any) -> None:
        # Validation writes to a form's instance, so it gets a blank one and the page keeps the real one.
        initial = forms.model_to_dict(row, self._meta.fields) if row else {}
        super().__init__(data, initial=initial | options.pop("initial", {}), **options)
        if row:
            self.watch_for_edits()


class NeedsModifierReason(forms.BaseForm):
    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("repair_modifier") and not self.cleaned_data.get("repair_modifier_reason"):
            self.add_error("repair_modifier_reason", "Say why: players see this beside each roll.")
