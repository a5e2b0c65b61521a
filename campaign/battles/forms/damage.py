"""The unit's sheet as a form. It asks for what is left, as a record sheet shows it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from django import forms

from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.machine import Machine
from campaign.designs.sheet import Component, Effect, Section, Slot
from campaign.models import Fielding
from campaign.web.edit_form import EditForm
from campaign.web.submitting import AdaptedForm, Values

_COUNTER = forms.NumberInput({"class": "short", "inputmode": "numeric"})
_STATES = {
    SectionState.PRESENT: "Still there",
    SectionState.DESTROYED: "Destroyed",
    SectionState.MISSING: "Blown off and lost",
    SectionState.KEPT: "Blown off and recovered",
}
_STATES_OF_TROOPS = {SectionState.PRESENT: "Still fighting", SectionState.DESTROYED: "Lost"}


@dataclass(frozen=True)
class SlotFields:
    slot: Slot
    component: Component
    hit: forms.BoundField | None  # None if it cannot take a new hit; `note` says why.
    note: str


@dataclass(frozen=True)
class SectionFields:
    section: Section
    state: forms.BoundField | None  # None if the section was lost before this battle.
    counters: list[forms.BoundField]
    slots: list[SlotFields]

    @property
    def has_hits(self) -> bool:
        return any(row.hit is not None and row.hit.value() for row in self.slots)


class SheetForm(forms.Form):
    """Takes any damage that `before` could suffer, and starts out showing `marked`."""

    TOO_MANY = "It started the battle with {most}, so it cannot have more now."

    def __init__(
        self, data: Any, *, before: Machine, marked: Condition, temporary: Collection[Slot] = ()
    ) -> None:
        super().__init__(data)
        self._temporary = temporary
        self.has_temporary_hits = bool(temporary)
        self._before = before
        self._unsized_bins = marked.unsized_bins
        self._attached = [section for section in before.sheet.sections if before.is_attached(section)]
        for section in self._attached:
            self._add_section(section, Machine(before.sheet, marked))

    def _add_section(self, section: Section, marked: Machine) -> None:
        before, code = self._before, section.code
        lost = marked.condition.section(code)
        self.fields[f"state-{code}"] = self._state_field(section, lost.state)
        self._add_counter(
            f"armor-{code}", "Armor", before.armor_left(section), section.armor - lost.armor_lost
        )
        self._add_counter(
            f"rear-{code}", "Rear armor", before.rear_left(section), (section.rear or 0) - lost.rear_lost
        )
        if not section.is_one_trooper:
            self._add_counter(
                f"structure-{code}",
                section.structure_name.capitalize(),
                before.structure_left(section),
                section.structure - lost.structure_lost,
            )
        for effect in before.sheet.effects_in(code):
            self._add_effect(effect, marked)
        for slot, component in self._slots_of(section):
            if not self._why_no_hit(slot, component):
                self.fields[f"hit-{slot}"] = forms.BooleanField(
                    required=False, initial=slot in marked.condition.hits
                )
            if slot == component.slot:
                self._add_counter(
                    f"shots-{slot}",
                    f"Shots of {before.sheet.distinct_name(component)}",
                    before.shots_left(component),
                    marked.shots_left(component),
                )

    def _state_field(self, section: Section, state: SectionState) -> forms.Field:
        widget: forms.Widget = forms.Select({"aria-label": f"{section.name}: is it still there?"})
        states = list((_STATES_OF_TROOPS if section.is_troops else _STATES).items())[
            : 4 if section.is_limb else 2
        ]
        if self._before.sheet.troopers and not section.is_troops:  # What every suit carries lasts as they do.
            widget, states, state = forms.HiddenInput(), states[:1], SectionState.PRESENT
        return forms.TypedChoiceField(coerce=SectionState, choices=states, initial=state, widget=widget)

    def _add_counter(self, name: str, label: str, most: int, left: int) -> None:
        if most:
            too_many = self.TOO_MANY.format(most=most)
            self.fields[name] = forms.IntegerField(
                label=label,
                min_value=0,
                max_value=most,
                initial=min(max(left, 0), most),
                widget=_COUNTER,
                error_messages={"max_value": too_many, "min_value": "Enter 0 or more."},
            )

    def _add_effect(self, effect: Effect, marked: Machine) -> None:
        name, most = f"effect-{effect.key}", self._before.points_left(effect)
        if not effect.counts_up:
            self._add_counter(name, effect.name, most, marked.points_left(effect))
        elif most:
            least = effect.shown(most)
            self.fields[name] = forms.IntegerField(
                label=effect.name,
                min_value=least,
                max_value=effect.points,
                initial=max(effect.shown(marked.points_left(effect)), least),
                widget=_COUNTER,
            )

    def _slots_of(self, section: Section) -> list[tuple[Slot, Component]]:
        """What is counted in effects is marked by those."""
        by_slot = {slot: each for slot, each in self._before.sheet.by_slot.items() if not each.effects}
        return [(slot, by_slot[slot]) for slot in sorted(by_slot) if slot.section == section.code]

    def _why_no_hit(self, slot: Slot, component: Component) -> str:
        if self._before.is_absent(component):
            return "not fitted"
        if slot in self._before.condition.hits:
            return "hit earlier"
        if slot in self._temporary:
            return "out for this game only"
        return "" if component.hittable else "cannot be hit"

    def sections(self) -> list[SectionFields]:
        return [self._fields_of(section) for section in self._before.sheet.sections]

    def _fields_of(self, section: Section) -> SectionFields:
        if section not in self._attached:
            return SectionFields(section, None, [], [])
        slots = self._slots_of(section)
        names = [f"{what}-{section.code}" for what in ("armor", "rear", "structure")]
        names += [f"effect-{effect.key}" for effect in self._before.sheet.effects_in(section.code)]
        names += [f"shots-{slot}" for slot, _ in slots]
        return SectionFields(
            section,
            self[f"state-{section.code}"],
            [self[name] for name in names if name in self.fields],
            [
                SlotFields(slot, component, None if note else self[f"hit-{slot}"], note)
                for slot, component in ([] if self._before.sheet.troopers else slots)  # Troops take no hits.
                for note in [self._why_no_hit(slot, component)]
            ],
        )

    def marked(self) -> Condition:
        """The sheet as the valid form has it. What has no field is as it was."""
        before, values = self._before, self.cleaned_data
        condition = before.condition.with_unsized_bins(self._unsized_bins)
        for section in self._attached:
            code = section.code
            condition = condition.with_section(
                code,
                SectionCondition(
                    state=values[f"state-{code}"],
                    armor_lost=section.armor - values.get(f"armor-{code}", 0),
                    rear_lost=(section.rear or 0) - values.get(f"rear-{code}", 0),
                    structure_lost=section.structure - values.get(f"structure-{code}", section.structure),
                ),
            )
        for component in before.sheet.components:
            if (left := values.get(f"shots-{component.slot}")) is not None:
                condition = condition.with_shots_fired(component.slot, component.shots - left)
        for effect in before.sheet.effects:
            if (shown := values.get(f"effect-{effect.key}")) is not None:
                condition = condition.with_effect(effect, effect.points - effect.shown(shown))
        hits = {slot for slot in before.sheet.by_slot if values.get(f"hit-{slot}")}
        return replace(condition, hits=condition.hits | hits)


class DamageForm(AdaptedForm, EditForm, SheetForm):
    def __init__(self, data: Any, *, fielding: Fielding) -> None:
        super().__init__(
            data,
            before=fielding.starting_machine,
            marked=fielding.marked_condition,
            temporary=fielding.temporary_slots,
        )
        if (pilot := fielding.unit.pilot) and not self._before.sheet.troopers:
            self.fields["wounds"] = forms.TypedChoiceField(
                label=f"New wounds to {pilot}",
                coerce=int,
                initial=fielding.pilot_wounds or 0,
                choices=[
                    (n, f"{n}: killed" if n == fielding.fatal_wounds else str(n or "None"))
                    for n in range(fielding.fatal_wounds + 1)
                ],
            )
            self.fields["ejected"] = forms.BooleanField(
                label=f"{pilot} {pilot.words.escaped}", required=False, initial=fielding.has_ejected
            )

    def arguments(self, values: Values) -> Values:
        wounds, has_ejected = values.get("wounds", 0), values.get("ejected", False)
        return {"marked": self.marked(), "pilot_wounds": wounds, "has_ejected": has_ejected}
