from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from django import forms

from campaign.armies.selectors import armies
from campaign.battles.forms.damage import SectionFields, SheetForm
from campaign.designs.catalogue.munitions import loaded_with, other_munitions
from campaign.designs.condition import Condition
from campaign.designs.machine import Machine
from campaign.designs.sheet import Component
from campaign.market.services.buying import MOST_PARTS_AT_ONCE, MOST_UNITS_AT_ONCE
from campaign.models import Army, Campaign, Membership, Pilot, Site, Unit, User
from campaign.people.selectors import people
from campaign.rules.economy.pilots import FATAL_WOUNDS
from campaign.web.edit_form import EditForm
from campaign.web.fields import set_choices
from campaign.web.submitting import AdaptedForm, Values


def reason_field() -> forms.CharField:
    return forms.CharField(max_length=200, help_text="Everyone can read this in the log.")


class ReasonForm(forms.Form):
    """The reason comes after a subclass's own fields."""

    def __init__(self, data: Any, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["reason"] = reason_field()


class PlaceForm(EditForm, ReasonForm):
    site = forms.ModelChoiceField(Site.objects.none(), label="Move it to", empty_label="Choose a site")

    def __init__(self, data: Any, *, unit: Unit) -> None:
        super().__init__(data, initial={"site": unit.site})
        set_choices(self, "site", armies.sites(unit.campaign))


class GrantUnitsForm(ReasonForm):
    army = forms.ModelChoiceField(Army.objects.none(), label="To", empty_label="Choose an army")
    site = forms.ModelChoiceField(Site.objects.none(), label="At", empty_label=None)
    count = forms.IntegerField(label="How many", min_value=1, max_value=MOST_UNITS_AT_ONCE, initial=1)

    def __init__(self, data: Any, *, member: Membership, army_id: str | None) -> None:
        super().__init__(data, initial={"army": army_id})
        set_choices(self, "army", armies.visible_to(member))
        set_choices(self, "site", armies.sites(member.campaign))


class StandInChoice(forms.ModelMultipleChoiceField[Unit]):
    def label_from_instance(self, obj: Unit) -> str:
        design = f", a {obj.design}" if obj.name != obj.design.name else ""
        return f"{obj} of {obj.army}{design}{' (damaged)' if obj.damage else ''}"


class StandInsForm(ReasonForm):
    chosen = StandInChoice(
        Unit.objects.none(),
        label="Units to replace",
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one unit."},
    )

    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        super().__init__(data, initial={"reason": "Its real design is now in the library."})
        set_choices(self, "chosen", armies.plain_units(campaign).order_by("design__name", "army", "pk"))


class PartsForm(AdaptedForm, ReasonForm):
    GRANT = "grant"

    change = forms.ChoiceField(
        choices=[(GRANT, "Grant parts"), ("remove", "Remove parts")], widget=forms.RadioSelect, initial=GRANT
    )
    count = forms.IntegerField(
        label="How many",
        min_value=1,
        max_value=MOST_PARTS_AT_ONCE,
        initial=1,
        help_text=(
            "Armor and ammunition are counted in tons. Armor for battle armor suits is counted in points."
        ),
    )

    def arguments(self, values: Values) -> Values:
        return {name: values[name] for name in ("count", "reason")}


class WoundsForm(EditForm, ReasonForm):
    wounds = forms.TypedChoiceField(
        coerce=int,
        choices=[(n, f"{n}: killed" if n == FATAL_WOUNDS else str(n)) for n in range(FATAL_WOUNDS + 1)],
    )

    def __init__(self, data: Any, *, pilot: Pilot) -> None:
        super().__init__(data, initial={"wounds": pilot.wounds})


class HandOverForm(EditForm, ReasonForm):
    player = forms.ModelChoiceField(
        User.objects.none(),
        label="To",
        required=False,
        empty_label="The GM, under the same rules as a player",
        help_text="A new player appears here after joining with an invitation link.",
    )

    def __init__(self, data: Any, *, army: Army) -> None:
        super().__init__(data, initial={"player": army.player})
        set_choices(self, "player", people.users(army.campaign))


@dataclass(frozen=True)
class CorrectableSection(SectionFields):
    absences: list[forms.BoundField]
    munitions: list[forms.BoundField]


class ConditionForm(AdaptedForm, EditForm, SheetForm):
    """The sheet of a new machine, marked as the unit stands, so that it can go either way."""

    TOO_MANY = "The maximum is {most}."

    def __init__(self, data: Any, *, unit: Unit) -> None:
        now = unit.machine
        self._as_new = Condition(munitions=now.condition.munitions)
        super().__init__(
            data, before=Machine(now.sheet, self._as_new), marked=replace(now.condition, absent=frozenset())
        )
        self._bins = [c for c in now.sheet.components if other_munitions(c) and not now.is_bare(c)]
        for component in self._bins:
            options = (component.part, *(each.part for each in other_munitions(component)))
            self.fields[f"munition-{component.slot}"] = forms.ChoiceField(
                label=f"Munition in place of {now.sheet.distinct_name(component)}",
                choices=[(part.key, part.name) for part in options],
                initial=component.part.key,
                required=False,
            )
        self._removable = [c for c in now.sheet.components if c.is_removable]
        for component in self._removable:
            self.fields[f"absent-{component.slot}"] = forms.BooleanField(
                label=component.name, required=False, initial=_is_missing_on_its_own(now, component)
            )
        self.fields["reason"] = reason_field()

    def sections(self) -> list[SectionFields]:
        return [
            CorrectableSection(
                **vars(group),
                absences=[
                    self[f"absent-{component.slot}"]
                    for component in self._removable
                    if component.slot.section == group.section.code
                ],
                munitions=[
                    self[f"munition-{component.slot}"]
                    for component in self._bins
                    if component.slot.section == group.section.code
                ],
            )
            for group in super().sections()
        ]

    def _reloaded(self) -> Iterator[tuple[Component, int]]:
        """Each bin with a new munition, and its shots: a full load, unless they were changed too."""
        for component in self._bins:
            key, shots = self.cleaned_data.get(f"munition-{component.slot}"), f"shots-{component.slot}"
            if key and key != component.part.key:
                new = loaded_with(component, key)
                yield new, self.cleaned_data.get(shots, 0) if shots in self.changed_data else new.shots

    def clean(self) -> None:
        for component, left in list(self._reloaded()):
            if left > component.shots:
                too_many = f"A ton of {component.name} has {component.shots} shots. Enter that many or fewer."
                self.add_error(f"shots-{component.slot}", too_many)
        super().clean()

    def marked(self) -> Condition:
        condition = super().marked()
        for component, left in self._reloaded():
            condition = condition.with_munition(component, component.part.key)
            condition = condition.with_shots_fired(component.slot, component.shots - left)
        absent = (each for each in self._removable if self.cleaned_data[f"absent-{each.slot}"])
        return replace(condition, absent=Condition().without(absent).absent)

    def arguments(self, values: Values) -> Values:
        return {
            "marked": self._as_new if "as_new" in self.data else self.marked(),
            "reason": values["reason"],
        }


def _is_missing_on_its_own(machine: Machine, component: Component) -> bool:
    """What was lost with a section is left unticked, so that it comes back if the section does."""
    sections = (machine.sheet.section(slot.section) for slot in component.slots)
    return machine.is_absent(component) and not any(machine.section_state(each).is_gone for each in sections)
