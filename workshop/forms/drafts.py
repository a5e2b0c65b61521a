"""Where a draft starts from, and the editor's forms."""

from typing import Any

from django import forms

from campaign.designs.errors import UnreadableFile
from campaign.designs.mech import editing
from campaign.designs.mech.anatomy import TONNAGES, armor_limit, section_name
from campaign.designs.mech.design import MechDesign
from campaign.designs.mech.editing import MenuOption, System
from campaign.designs.mech.mtf import MAX_MTF_BYTES, read_mtf
from campaign.designs.plain.design import PlainDesign
from campaign.models.base import NAME_LENGTH
from campaign.rules.words import counted, tonnage
from campaign.web.edit_form import EditForm
from workshop.models import Draft


class MtfForm(forms.Form):
    mtf = forms.FileField(
        label="An MTF file",
        help_text="From MegaMekLab or Solaris Skunk Werks, up to 2 MB.",
        allow_empty_file=True,
    )

    def clean_mtf(self) -> MechDesign:
        try:
            return read_mtf(self.cleaned_data["mtf"].read(MAX_MTF_BYTES + 1))
        except UnreadableFile as problem:
            raise forms.ValidationError(str(problem)) from problem


class BlankChassisForm(forms.Form):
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


class RevisionField(forms.IntegerField):
    def bound_data(self, data: Any, initial: Any) -> Any:
        """A page that was refused as stale comes back ready to be sent again."""
        return initial


class DraftForm(EditForm, forms.Form):
    """Every edit names the revision that it was made on, since even a lone button depends on that."""

    revision = RevisionField(widget=forms.HiddenInput)

    def __init__(self, data: Any, *, draft: Draft) -> None:
        super().__init__(data, initial={"revision": draft.revision})


class EquipmentForm(DraftForm):
    """Filled in by whichever button was pressed. The editor checks the values."""

    part = forms.CharField(required=False)
    place = forms.CharField(required=False)
    action = forms.ChoiceField(
        required=False, choices=[(name, name) for name in ("remove", "turn", "pod", "fixed")]
    )


class ChangedUnitForm(DraftForm):
    construction = forms.CharField()


class NameForm(DraftForm):
    chassis = forms.CharField(max_length=NAME_LENGTH)
    name = forms.CharField(max_length=NAME_LENGTH)

    def __init__(self, data: Any, *, draft: Draft) -> None:
        super().__init__(data, draft=draft)
        blueprint = draft.blueprint
        if isinstance(blueprint, MechDesign):
            self.initial.update(chassis=blueprint.full_chassis, name=blueprint.model)
            self.fields["name"].label, self.fields["name"].required = "Model", False
        else:
            self.initial["name"] = blueprint.name
        if draft.unit or not draft.is_mech:
            del self.fields["chassis"]


class SystemsForm(DraftForm):
    def __init__(self, data: Any, *, draft: Draft, mech: MechDesign) -> None:
        super().__init__(data, draft=draft)
        self._add_menu("walk", "Speed", editing.walk_choices(mech), str(mech.walk_mp))
        for system in System:
            if system is not System.ARMOR:
                self._add_menu(
                    system, system.label, editing.system_choices(mech, system), getattr(mech, system)
                )
        self.fields["sinks"] = forms.IntegerField(
            label="Heat sinks in all", min_value=0, initial=mech.heat_sinks
        )

    def _add_menu(self, name: str, label: str, choices: list[MenuOption], present: str) -> None:
        self.fields[name] = _menu(label, choices, present)

    def applied_to(self, mech: MechDesign) -> MechDesign:
        """Only what was changed, since one change can move another: a new engine brings free heat sinks."""
        for name in self.changed_data:
            value = self.cleaned_data[name]
            if name == "walk":
                mech = editing.set_walk(mech, int(value))
            elif name == "sinks":
                mech = editing.set_heat_sinks(mech, value)
            elif name != "revision":
                mech = editing.set_system(mech, System(name), value)
        return mech


class PointsForm(DraftForm):
    def _add_points(self, name: str, label: str, points: int, limit: int) -> None:
        widget = forms.NumberInput({"class": "short", "inputmode": "numeric"})
        self.fields[name] = forms.IntegerField(
            label=label, initial=points, min_value=0, max_value=limit, widget=widget
        )

    def counters(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(("front-", "rear-"))]


class PlainArmorForm(PointsForm):
    def __init__(self, data: Any, *, draft: Draft, plain: PlainDesign) -> None:
        super().__init__(data, draft=draft)
        total = sum(section.armor for section in plain.sections)
        for section in plain.sections:
            self._add_points(f"front-{section.code}", section.name, section.armor, total)

    def points(self) -> dict[str, int]:
        return {field.name.removeprefix("front-"): self.cleaned_data[field.name] for field in self.counters()}


class ArmorForm(PointsForm):
    maximise = forms.BooleanField(required=False)

    def __init__(self, data: Any, *, draft: Draft, mech: MechDesign) -> None:
        super().__init__(data, draft=draft)
        self.fields["armor"] = _menu("Type", editing.system_choices(mech, System.ARMOR), mech.armor)
        for section in mech.sections:
            name = section_name(section.code, quad=mech.is_quad)
            limit = armor_limit(section.code, mech.tons, quad=mech.is_quad)
            self._add_points(f"front-{section.code}", name, section.armor, limit)
            if section.rear_armor is not None:
                self._add_points(f"rear-{section.code}", f"{name}, rear", section.rear_armor, limit)

    def applied_to(self, mech: MechDesign) -> MechDesign:
        values = self.cleaned_data
        mech = editing.set_system(mech, System.ARMOR, values["armor"])
        for code in [section.code for section in mech.sections]:
            mech = editing.set_armor(mech, code, values[f"front-{code}"], values.get(f"rear-{code}", 0))
        return mech


def _menu(label: str, choices: list[MenuOption], present: str) -> forms.ChoiceField:
    options = {c.key: f"{c.label}: {tonnage(c.tons)}, {counted(c.slots, 'slot')}" for c in choices}
    options.setdefault(present, "As it is")  # A type that the editor cannot fit, but the design already has.
    return forms.ChoiceField(label=label, choices=options, initial=present)
