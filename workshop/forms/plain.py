"""The editor's forms for a plain design."""

from typing import Any

from workshop.forms.drafts import PointsForm
from workshop.models import Draft
from workshop.rules.plain.editor import PlainEditor


class PlainArmorForm(PointsForm):
    page = {
        "template": "workshop/editor_armor.html",
        "title": "Armor",
        "intro": "Move points from one section to another. The total must stay the same.",
    }

    def __init__(self, data: Any, *, draft: Draft, editor: PlainEditor) -> None:
        super().__init__(data, draft=draft, editor=editor)
        total = sum(section.armor for section in editor.design.sections)
        for section in editor.design.sections:
            self._add_points(f"front-{section.code}", section.name, section.armor, total)
