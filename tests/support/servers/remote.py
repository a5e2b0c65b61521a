"""Someone using a real server's pages over HTTP, as a browser without JavaScript would."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from http import HTTPStatus

import httpx

from tests.support.servers.processes import eventually


@dataclass
class Form:
    action: str
    fields: list = field(default_factory=list)
    buttons: list = field(default_factory=list)

    def __getitem__(self, name):
        return dict(self.fields)[name]


class Page(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.response, self.forms, self.links, self.assets = response, [], [], []
        self.upload_form = None
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        said = dict(attributes)
        if tag == "form":
            self.forms.append(Form(said.get("action") or str(self.response.url)))
        elif tag == "a":
            self.links.append(said["href"])
        elif tag in ("link", "script", "use"):
            self.assets.append(said.get("href") or said["src"])
        elif tag in ("input", "button") and "name" in said and "disabled" not in said:
            self._add(tag, said)

    def _add(self, tag, said):
        if tag == "button":
            self.forms[-1].buttons.append((said["name"], said.get("value", "")))
        elif said.get("type") in ("checkbox", "radio"):
            self.forms[-1].fields += [(said["name"], said.get("value", "on"))] * ("checked" in said)
        elif said.get("type") == "file":
            self.upload_form = self.forms[-1]
        else:
            self.forms[-1].fields.append((said["name"], said.get("value", "")))

    def form_with(self, name, value=None):
        """The last form with such a field, or with such a button, which is then pressed. Or None."""
        for form in reversed(self.forms):
            if (name, value) in form.buttons:
                return Form(form.action, [*form.fields, (name, value)])
            if value is None and name in dict(form.fields):
                return form
        return None


class Remote:
    def __init__(self, site, session=None, **options):
        cookies = {"sessionid": session} if session else {}
        # A connection for each request, so that they spread over the web processes.
        limits = httpx.Limits(max_keepalive_connections=0)
        options = {"verify": False} | options  # Plain HTTP has no use for certificates, which load slowly.
        self.client = httpx.Client(
            base_url=site, cookies=cookies, limits=limits, timeout=60, trust_env=False, **options
        )
        self.rides_out_outages = False

    def open(self, url):
        response = self._request("GET", url, follow_redirects=True)
        assert response.status_code == HTTPStatus.OK, response.text
        return Page(response)

    def send(self, form, files=None, **typed):
        data = {}
        for name, value in form.fields:
            data.setdefault(name, []).append(value)
        origin = {"Origin": str(self.client.base_url).rstrip("/")}
        return self._request("POST", form.action, data=data | typed, files=files, headers=origin)

    def submit(self, form, files=None, **typed):
        """Sends a form that must be acknowledged. Returns where it leads."""
        response = self.send(form, files, **typed)
        assert response.status_code == HTTPStatus.FOUND, response.text
        return response.headers["Location"]

    def _request(self, method, url, **options):
        def attempt():
            try:
                response = self.client.request(method, url, **options)
            except httpx.TransportError:
                return None
            return None if response.status_code == HTTPStatus.SERVICE_UNAVAILABLE else response

        return eventually(attempt) if self.rides_out_outages else self.client.request(method, url, **options)
