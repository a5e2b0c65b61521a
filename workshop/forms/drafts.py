"""Where a draft starts from, and the editor's forms."""

from typing import Any, ClassVar, get_args

from django import forms

from campaign.designs.design_files import format_for
from campaign.designs.errors import UnreadableFile
from campaign.designs.file_text import MAX_DESIGN_BYTES
from campaign.designs.unit_kind import Blueprint
from campaign.rules.inputs import NAME_LENGTH
from campaign.web.edit_form import EditForm
from campaign.web.submitting import AdaptedForm, Values
from workshop.models import Draft
from workshop.rules.editors import Editor
from workshop.services.editing import ItemAction


class DesignFileForm(AdaptedForm, forms.Form):
    mtf = forms.FileField(
        label="An MTF or BLK file",
        help_text="From MegaMekLab or Solaris Skunk Werks, up to 2 MB.",
        allow_empty_file=True,
    )

    def clean_mtf(self) -> Blueprint:
        upload = self.cleaned_data["mtf"]
        try:
            return format_for(upload.name).read(upload.read(MAX_DESIGN_BYTES + 1))
        except UnreadableFile as problem:
            raise forms.ValidationError(str(problem)) from problem

    def arguments(self, values: Values) -> Values:
        return {"source": values["mtf"]}


class RevisionField(forms.IntegerField):
    def bound_data(self, data: Any, initial: Any) -> Any:
        """A page that was refused as stale comes back ready to be sent again."""
        return initial


class DraftForm(EditForm, forms.Form):
    """Every edit names the revision that it was made on, since even a lone button depends on that."""

    revision = RevisionField(widget=forms.HiddenInput)

    def __init__(self, data: Any, *, draft: Draft) -> None:
        super().__init__(data, initial={"revision": draft.revision})


class ItemForm(DraftForm):
    """Filled in by whichever button was pressed. The editor checks the values."""

    part = forms.CharField(required=False)
    place = forms.CharField(required=False)
    action = forms.TypedChoiceField(
        required=False, empty_value="remove", choices=[(name, name) for name in get_args(ItemAction)]
    )


class ChangedUnitForm(DraftForm):
    construction = forms.CharField()


class PageForm(DraftForm):
    """A whole page of the editor. Each kind of unit names its own, in `WorkshopKind.forms`."""

    page: ClassVar[dict[str, str]]  # Its title, and whatever else `form_page` is to be told.

    def __init__(self, data: Any, *, draft: Draft, editor: Editor) -> None:
        super().__init__(data, draft=draft)


class NameForm(PageForm):
    page = {"title": "Name the design", "button": "Save"}

    name = forms.CharField(max_length=NAME_LENGTH)

    def __init__(self, data: Any, *, draft: Draft, editor: Editor) -> None:
        super().__init__(data, draft=draft, editor=editor)
        self.initial["name"] = editor.design.model


class ChassisNameForm(NameForm):
    chassis = forms.CharField(max_length=NAME_LENGTH)
    name = forms.CharField(label="Model", max_length=NAME_LENGTH, required=False)
    field_order = ["revision", "chassis", "name"]

    def __init__(self, data: Any, *, draft: Draft, editor: Editor) -> None:
        super().__init__(data, draft=draft, editor=editor)
        self.initial["chassis"] = editor.design.name.removesuffix(editor.design.model).rstrip()
        if draft.unit:
            del self.fields["chassis"]


class SystemsPageForm(AdaptedForm, PageForm):
    """Only what was changed is sent on. Each field but the speed and the heat sinks names a type."""

    def arguments(self, values: Values) -> Values:
        changed = {name: values[name] for name in self.changed_data if name != "revision"}
        figures = {name: changed.pop(name) for name in ("walk", "sinks") if name in changed}
        return {"revision": values["revision"], "types": changed, **figures}


class PointsForm(AdaptedForm, PageForm):
    def _add_points(self, name: str, label: str, points: int, limit: int) -> None:
        widget = forms.NumberInput({"class": "short", "inputmode": "numeric"})
        self.fields[name] = forms.IntegerField(
            label=label, initial=points, min_value=0, max_value=limit, widget=widget
        )

    def counters(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(("front-", "rear-"))]

    def arguments(self, values: Values) -> Values:
        points: dict[str, dict[str, int]] = {"front": {}, "rear": {}}
        for field in self.counters():
            side, _, code = field.name.partition("-")
            points[side][code] = values[field.name]
        return {name: values[name] for name in ("revision", "armor", "maximise") if name in values} | points
