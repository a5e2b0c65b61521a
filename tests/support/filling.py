"""Filling in every form on a page, with whatever the page itself offers."""

from collections import defaultdict
from html.parser import HTMLParser


class _Filler(HTMLParser):
    def __init__(self, url):
        super().__init__()
        self.url, self.forms, self.form, self.choosing = url, [], None, None

    def handle_starttag(self, tag, attributes):
        said = dict(attributes)
        name, value, kind = said.get("name"), said.get("value") or "", said.get("type", "text")
        if tag == "form" and said.get("method") == "post":
            self.form = defaultdict(list, commit=[""])
            self.forms.append((said.get("action") or self.url, self.form))
        elif self.form is None or name == "unconfirmed":
            return
        elif tag == "select":
            self.choosing = name
        elif tag == "option":
            self.form[self.choosing] = [value]
        elif name and kind == "checkbox":
            self.form[name].append(value or "on")
        elif name and tag == "button":
            self.form.setdefault(name, [value])
        elif name and kind != "file":
            self.form[name] = [value or ("1" if "required" in said or kind == "number" else "")]

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None


def filled_forms(response):
    """Pairs of an address and its fields: every box ticked, the last option chosen and 1 in each blank."""
    filler = _Filler(response.wsgi_request.path)
    filler.feed(response.text)
    return [(url.partition("#")[0], dict(fields)) for url, fields in filler.forms]
