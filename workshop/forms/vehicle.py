"""The editor's forms for a vehicle."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms

from campaign.designs.tonnage import format_tons
from campaign.designs.vehicle import editing
from campaign.designs.vehicle.frame import VehicleFrame
from campaign.designs.vehicle.systems import STEALTH
from workshop.forms.drafts import PointsForm, SystemsPageForm
from workshop.models import Draft
from workshop.rules.vehicle.editor import VehicleEditor
from workshop.selectors.draft_parts import parts_for


class VehicleSystemsForm(SystemsPageForm):
    page = {
        "template": "workshop/editor_systems.html",
        "title": "Engine and turret",
        "intro": "Heat sinks, power amplifiers and the turret’s weight are calculated from its weapons.",
        "button": "Save",
    }

    def __init__(self, data: Any, *, draft: Draft, editor: VehicleEditor) -> None:
        super().__init__(data, draft=draft, editor=editor)
        design, at_hand = editor.design, parts_for(draft)
        speeds = {mp: _variant(editor, cruise_mp=mp) for mp in editing.speeds(design)}
        engines = {key: _variant(editor, engine=key) for key in editing.ENGINES if speeds}
        self.fields["walk"] = _menu(
            "Speed",
            {str(mp): f"Cruise {mp} ({_engine(each)})" for mp, each in speeds.items()},
            str(design.cruise_mp),
        )
        offered = {key: _engine(each) for key, each in engines.items() if at_hand.offers(each.engine.part)}
        self.fields["engine"] = _menu("Engine", offered, design.engine)
        if editing.may_change_turret(design):
            self.fields["turret"] = _menu(
                "Turret", {"one": "One", "none": "None"}, "one" if design.turrets else "none"
            )


class VehicleArmorForm(PointsForm):
    page = {
        "template": "workshop/editor_armor.html",
        "title": "Armor",
        "intro": "The limit beside each section is for the whole vehicle, and you can share it out as you "
        "like. Only a rotor has a limit of its own.",
    }

    maximise = forms.BooleanField(required=False)

    def __init__(self, data: Any, *, draft: Draft, editor: VehicleEditor) -> None:
        super().__init__(data, draft=draft, editor=editor)
        design, at_hand = editor.design, parts_for(draft)
        types = {
            key: _variant(editor, armor=key) for key in editing.BUILDABLE_ARMORS if design.armor != STEALTH
        }
        offered = {
            key: f"{each.armor.name}: {format_tons(each.armor_tons or 0)}"
            for key, each in types.items()
            if at_hand.offers(each.armor.part)
        }
        self.fields["armor"] = _menu("Type", offered, design.armor)
        for section in design.sections[1:]:
            code = section.code
            self._add_points(
                f"front-{code}", design.section_names[code], section.armor, editing.armor_limit(design, code)
            )


def _variant(editor: VehicleEditor, **changes: Any) -> VehicleFrame:
    return VehicleFrame(replace(editor.design, **changes), editor.appraisals)


def _engine(frame: VehicleFrame) -> str:
    return f"{frame.design.engine_label}, {format_tons(frame.engine.tons)}"


def _menu(label: str, options: Mapping[str, str], present: str) -> forms.ChoiceField:
    """What the design has is among them, even if the editor could not fit it."""
    return forms.ChoiceField(
        label=label,
        choices={present: "No change", **options} if present not in options else options,
        initial=present,
    )
