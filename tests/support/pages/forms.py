"""The forms on a page: as a browser would send them, or filled in with whatever the page offers."""

from collections import defaultdict
from dataclasses import dataclass, field
from html.parser import HTMLParser

from django.urls import resolve


@dataclass
class ShownForm:
    url: str
    controls: list = field(default_factory=list)  # Each one's attributes, and a select's `options`.

    @property
    def route(self):
        return resolve(self.url.partition("?")[0]).view_name

    @property
    def fields(self):
        """Untouched, and sent with its first button."""
        sent = defaultdict(list, commit=[""])
        for control in self.controls:
            name, kind, value = control["name"], control["type"], control.get("value") or ""
            if kind == "select":
                chosen = [each for each in control["options"] if "selected" in each] or control["options"]
                sent[name] = [each.get("value", "") for each in chosen[:1]]
            elif kind in ("checkbox", "radio"):
                sent[name] += [value or "on"] if "checked" in control and "disabled" not in control else []
            elif kind not in ("submit", "file"):
                sent[name] = [value]
        return {name: values for name, values in sent.items() if values}

    @property
    def filled(self):
        """Every box ticked, the last option chosen and 1 in each blank."""
        sent = defaultdict(list, commit=[""])
        for control in self.controls:
            name, kind, value = control["name"], control["type"], control.get("value") or ""
            if kind == "select":
                sent[name] = [each.get("value", "") for each in control["options"][-1:]]
            elif kind == "checkbox":
                sent[name].append(value or "on")
            elif kind == "submit":
                sent.setdefault(name, [value])
            elif kind != "file":
                sent[name] = [value or ("1" if "required" in control or kind == "number" else "")]
        return dict(sent)


class _FormReader(HTMLParser):
    def __init__(self, url):
        super().__init__()
        self.url, self.forms, self.form, self.textarea = url, [], None, None

    def handle_starttag(self, tag, attributes):
        said = dict(attributes)
        if tag == "form" and said.get("method") == "post":
            self.form = ShownForm((said.get("action") or "").partition("#")[0] or self.url)
            self.forms.append(self.form)
        elif self.form and tag == "option":
            self.form.controls[-1]["options"].append(said)
        elif self.form and said.get("name", "unconfirmed") != "unconfirmed":
            kind = {"select": "select", "button": "submit"}.get(tag) or said.get("type", "text")
            self.form.controls.append(said | {"type": kind, "options": []})
            self.textarea = self.form.controls[-1] if tag == "textarea" else None

    def handle_data(self, data):
        if self.textarea:
            self.textarea["value"] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        self.textarea = None
        if tag == "form":
            self.form = None


def forms_on(response):
    reader = _FormReader(response.wsgi_request.get_full_path())
    reader.feed(response.text)
    return reader.forms


def form_on(response, route):
    return next(form for form in forms_on(response) if form.route == route)


def filled_forms(response):
    """Pairs of an address and its fields."""
    return [(form.url, form.filled) for form in forms_on(response)]
