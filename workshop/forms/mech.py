"""The editor's forms for a 'Mech."""

from typing import Any

from django import forms

from campaign.designs.mech import editing
from campaign.designs.mech.anatomy import TONNAGES, armor_limit, section_name
from campaign.designs.mech.design import MechDesign
from campaign.designs.mech.editing import System
from campaign.designs.mech.editing.frame import MOST_HEAT_SINKS
from campaign.designs.menus import MenuOption
from campaign.rules.inputs import NAME_LENGTH
from campaign.rules.words import counted, tonnage
from campaign.web.submitting import AdaptedForm, Values
from workshop.forms.drafts import PointsForm, SystemsPageForm
from workshop.models import Draft
from workshop.rules.mech.editor import MechEditor
from workshop.selectors.draft_parts import PartsForDraft, parts_for


class BlankChassisForm(AdaptedForm, forms.Form):
    chassis = forms.CharField(label="Name", max_length=NAME_LENGTH)
    tons = forms.TypedChoiceField(coerce=int, choices=[(tons, f"{tons} t") for tons in TONNAGES], initial=50)
    quad = forms.BooleanField(label="Four legs", required=False)
    omni = forms.BooleanField(label="OmniMech", required=False)
    clan = forms.BooleanField(label="Clan technology", required=False)

    def __init__(self, data: Any, *, clan_goods: bool) -> None:
        super().__init__(data)
        if not clan_goods:
            del self.fields["clan"]

    def clean_chassis(self) -> str:
        name: str = self.cleaned_data["chassis"]
        if not name.isprintable():
            raise forms.ValidationError("Use only letters, digits, spaces and punctuation in a name.")
        return name

    def arguments(self, values: Values) -> Values:
        return {"source": editing.blank_chassis(**values)}


class SystemsForm(SystemsPageForm):
    page = {
        "template": "workshop/editor_systems.html",
        "title": "Engine and systems",
        "intro": "Their critical slots are placed automatically.",
        "button": "Save",
    }

    def __init__(self, data: Any, *, draft: Draft, editor: MechEditor) -> None:
        super().__init__(data, draft=draft, editor=editor)
        mech, at_hand = editor.design, parts_for(draft)
        self.why_types_are_fixed = editing.why_types_are_fixed(mech)
        self.fields["walk"] = _menu("Speed", editing.walk_choices(mech), str(mech.walk_mp))
        for system in System:
            if system is not System.ARMOR and not self.why_types_are_fixed:
                self.fields[system] = _menu(
                    system.label, _types(mech, system, at_hand), getattr(mech, system)
                )
        self.fields["sinks"] = forms.IntegerField(
            label="Total heat sinks", min_value=0, initial=mech.heat_sinks
        )

    def clean_sinks(self) -> int:
        """Any number that is too many gets the rules' own answer, which says how many fit."""
        return int(min(self.cleaned_data["sinks"], MOST_HEAT_SINKS + 1))


class ArmorForm(PointsForm):
    page = {
        "template": "workshop/editor_armor.html",
        "title": "Armor",
        "intro": "A torso’s limit covers its front and rear armor together.",
    }

    maximise = forms.BooleanField(required=False)

    def __init__(self, data: Any, *, draft: Draft, editor: MechEditor) -> None:
        super().__init__(data, draft=draft, editor=editor)
        mech = editor.design
        self.fields["armor"] = _menu("Type", _types(mech, System.ARMOR, parts_for(draft)), mech.armor)
        self.fields["armor"].help_text = editing.why_types_are_fixed(mech) or ""
        for section in mech.sections:
            name = section_name(section.code, quad=mech.is_quad)
            limit = armor_limit(section.code, mech.tons, quad=mech.is_quad)
            self._add_points(f"front-{section.code}", name, section.armor, limit)
            if section.rear_armor is not None:
                self._add_points(f"rear-{section.code}", f"{name}, rear", section.rear_armor, limit)


def _types(mech: MechDesign, system: System, at_hand: PartsForDraft) -> list[MenuOption]:
    present, choices = getattr(mech, system), editing.system_choices(mech, system)
    return [choice for choice in choices if choice.key == present or at_hand.offers(choice.part)]


def _menu(label: str, choices: list[MenuOption], present: str) -> forms.ChoiceField:
    options = {c.key: f"{c.label}: {tonnage(c.tons)}, {counted(c.slots, 'slot')}" for c in choices}
    options.setdefault(present, "No change")  # A type that the editor cannot fit, but the design already has.
    return forms.ChoiceField(label=label, choices=options, initial=present)
