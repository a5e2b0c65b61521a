"""The guard that keeps an old page from overwriting newer work."""

import json
from collections.abc import Iterable
from functools import cached_property
from typing import Any, cast

from django import forms
from django.http import QueryDict

BASED_ON = "based_on"
OUT_OF_DATE = (
    "This was changed while your page was open, so nothing was saved. "
    "The form now shows those changes along with yours. Check it, and then save again."
)


class EditForm(forms.BaseForm):
    """For every form whose initial values are stored ones.

    `{% form_keys %}` puts those values in the page. If they have changed by the time it is sent, the form is
    refused, and comes back with the sender's own changes laid over the newer values.
    """

    def based_on(self) -> str:
        return json.dumps(self._stored, separators=(",", ":"))

    def full_clean(self) -> None:
        if self.is_bound and (overtaken := self._overtaken()):
            self._refuse(overtaken)
        else:
            super().full_clean()

    def _refuse(self, overtaken: set[str]) -> None:
        clashes = [name for name in overtaken if self._is_edited(name)]
        self.data = merged = cast(QueryDict, self.data).copy()
        for name in overtaken - {*clashes}:
            merged.setlist(name, self._stored[name])
        super().full_clean()
        self.add_error(None, OUT_OF_DATE)
        for name in clashes:
            if name in self.fields and not self[name].is_hidden:
                self.add_error(name, f"Somebody has since changed this to {self._in_words(name)}.")

    def _overtaken(self) -> set[str]:
        """The fields in which this page would undo a change that it never showed."""
        shown = self._shown
        if shown is None:
            return set()
        changed = {n for n, now in self._stored.items() if now not in (shown.get(n, []), self._sent(n))}
        return changed | {name for name in shown.keys() - self._stored.keys() if self._is_edited(name)}

    def _is_edited(self, name: str) -> bool:
        return bool(self._sent(name) != (self._shown or {}).get(name, []))

    @cached_property
    def _shown(self) -> dict[str, Any] | None:
        try:
            return dict(json.loads(self.data[BASED_ON])) if BASED_ON in self.data else None
        except (ValueError, TypeError, RecursionError):
            return {}

    @cached_property
    def _stored(self) -> dict[str, list[str]]:
        return {field.name: _as_a_browser_sends(field) for field in self}

    def _sent(self, name: str) -> list[str]:
        return _tidied(cast(QueryDict, self.data).getlist(name))

    def _in_words(self, name: str) -> str:
        labels = {str(key): str(label) for key, label in getattr(self.fields[name], "choices", ())}
        return ", ".join(f"“{labels.get(value, value)}”" for value in self._stored[name]) or "nothing"


def _as_a_browser_sends(field: forms.BoundField) -> list[str]:
    widget, value = field.field.widget, field.field.prepare_value(field.initial)
    if isinstance(widget, forms.CheckboxInput):
        return ["on"] if widget.check_test(value) else []
    drawn = widget.format_value(value)
    return _tidied(drawn if isinstance(drawn, list) else [drawn or ""])


def _tidied(values: Iterable[str]) -> list[str]:
    return sorted(value.replace("\r\n", "\n") for value in values if value)
