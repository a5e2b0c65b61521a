"""Showing a browser the pages that a test client was given, so that a POST's answer is inspected too."""

from django.conf import settings

from tests.support.pages.forms import forms_on
from tests.support.pages.inspection import faults_of
from tests.support.pages.visitor import hidden_value
from tests.support.transactions import undone

TEMPLATES = settings.ASSETS_DIR / "templates"
HOST = "127.0.0.1"
LIVE_PREVIEW = "[hx-trigger^=input]"
# Changes the first field that a live preview follows, and waits for the new preview.
_CHANGE_A_FIELD = """preview => new Promise((done, fail) => {
    const field = [...preview.closest("form").elements].find(each =>
        each.matches("input, select") && each.checkVisibility() && !each.disabled);
    if (!field) return done();
    document.addEventListener("htmx:afterSettle", () => done(), {once: true});
    setTimeout(() => fail(new Error(`The preview at ${location} did not change.`)), 15000);
    if (field.options) field.selectedIndex = field.options.length - 1;
    else if (field.matches("[type=checkbox], [type=radio]")) field.checked = true;
    else field.value = "1";
    for (const each of [field, document.getElementById("basket")]) {
        each?.dispatchEvent(new Event("input", {bubbles: true}));
    }
})"""


def templates_with(*texts):
    return {
        path.relative_to(TEMPLATES).as_posix()
        for path in TEMPLATES.rglob("*.html")
        if any(text in path.read_text() for text in texts)
    }


def pages_and_previews():
    previews = {path.relative_to(TEMPLATES).as_posix() for path in TEMPLATES.rglob("*preview*.html")}
    return previews | templates_with("{% extends", "<html")


def is_page(response):
    return "html" in response.get("Content-Type", "") and bool(response.templates)


class Tour:
    """Inspects a page only if it has something new: a route, a template, or a template's first refusal."""

    def __init__(self, page):
        self.page, self.faults, self._cookies = page, [], {}
        self.routes, self.templates = set(), set()
        self._refused, self._previewed, self._sent = set(), set(), set()

    def visit(self, *responses):
        """Each page, its live preview, and the answers to its forms."""
        for response in responses:
            if response.status_code == 200 and is_page(response):
                self._try_live_preview(response, is_open=self.show(response))
                for form in forms_on(response):
                    self._send(response.client, form)

    def show(self, response, *, even_if_seen=False):
        """Says whether the page was new, and so is now open."""
        if not is_page(response):
            return False
        names = [template.name for template in response.templates]
        match = response.wsgi_request.resolver_match
        routes = {match.view_name} if match else set()
        refused = {names[0]} if 'role="alert"' in response.text else set()
        is_seen = routes <= self.routes and {*names} <= self.templates and refused <= self._refused
        if is_seen and not even_if_seen:
            return False
        self.routes |= routes
        self.templates |= {*names}
        self._refused |= refused
        self._become(response.client)
        self._serve(response.wsgi_request.get_full_path(), response.text, dict(response.headers))
        self.faults += faults_of(self.page)
        return True

    def show_html(self, name, html):
        self.templates.add(name)
        self._serve(f"/{name}", html, {"Content-Type": "text/html; charset=utf-8"})
        self.faults += faults_of(self.page)

    def _become(self, client):
        """The page goes on to ask the server for more, so the browser must be the client's user."""
        names = (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)
        cookies = {name: client.cookies[name].value for name in names if name in client.cookies}
        if cookies != self._cookies:
            self._cookies = cookies
            self.page.goto("about:blank")
            self.page.context.clear_cookies()
            for name, value in cookies.items():
                self.page.context.add_cookies([{"name": name, "value": value, "domain": HOST, "path": "/"}])

    def _serve(self, address, html, headers):
        """Always as a success, because a browser notes any other status in its console."""
        self.page.route(
            lambda url: url.endswith(address),
            lambda route: route.fulfill(body=html, headers=headers),
            times=1,
        )
        self.page.goto(address)

    def _try_live_preview(self, response, *, is_open):
        name = response.templates[0].name
        if is_open and name not in self._previewed and self.page.locator(LIVE_PREVIEW).count():
            self._previewed.add(name)
            self.page.locator(LIVE_PREVIEW).first.evaluate(_CHANGE_A_FIELD)
            self.faults += faults_of(self.page)

    def _send(self, client, form):
        """As it was shown, filled in, and empty. A quote is agreed to. Nothing that this does is kept."""
        if form.route in self._sent or not form.url.startswith("/c/"):
            return
        self._sent.add(form.route)
        for fields in (form.fields, form.filled, {"commit": ""}):
            with undone():
                answers = [client.post(form.url, fields, follow=True)]
                if is_page(answers[0]) and (agreed := hidden_value(answers[0], "agreed")):
                    answers.append(client.post(form.url, fields | {"agreed": agreed}, follow=True))
            for answer in answers:
                self.show(answer)
