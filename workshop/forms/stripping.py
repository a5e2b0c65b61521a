from dataclasses import dataclass
from typing import Any

from django import forms

from campaign.designs.machine import Machine
from campaign.designs.sheet import Component, Section, Slot
from workshop.rules.stripping import fitted_parts, why_not_strippable


@dataclass(frozen=True)
class PartRow:
    component: Component
    tick: forms.BoundField | None
    obstacle: str | None


class StripForm(forms.Form):
    def __init__(self, data: Any, *, machine: Machine, tick_all: bool) -> None:
        super().__init__(data)
        self.sections: dict[Section, list[PartRow]] = {}
        for component in fitted_parts(machine):
            name, obstacle = str(component.slot), why_not_strippable(machine, component)
            if not obstacle:
                self.fields[name] = forms.BooleanField(required=False, initial=tick_all)
            row = PartRow(component, None if obstacle else self[name], obstacle)
            self.sections.setdefault(machine.sheet.section(component.slot.section), []).append(row)

    def slots(self) -> list[Slot]:
        return [Slot.parse(name) for name, is_ticked in self.cleaned_data.items() if is_ticked]
