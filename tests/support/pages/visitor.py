"""Someone using the pages without a browser."""

import html
import re
import secrets

from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags


def words(response):
    """What a page says, as one line of text. The initials in an army's emblem are only a picture."""
    said = re.sub(r'(?s)<(svg|g) class="emblem.*?</\1>', "", response.text)
    return " ".join(html.unescape(strip_tags(said.replace("<", " <"))).split())


def hidden_value(response, name):
    found = re.search(rf'name="{name}" value="([^"]*)"', response.text)
    return html.unescape(found[1]) if found else None


class Visitor:
    def __init__(self, user, campaign_id=None, **request):
        self.campaign_id = campaign_id
        self.client = Client(**request)
        if user:
            self.client.force_login(user)

    @classmethod
    def at_the_machine(cls):
        """Only such a stranger can make a new server's first account."""
        return cls(None, HTTP_HOST="127.0.0.1")

    def url(self, route, *ids):
        """A route's name with rows or ids, or an address as it is."""
        if route.startswith("/"):
            return route
        return reverse(route, args=[self.campaign_id, *(getattr(row, "pk", row) for row in ids)])

    def get(self, route, *ids, **query):
        return self.client.get(self.url(route, *ids), query, follow=True)

    def read(self, route, *ids, **query):
        response = self.get(route, *ids, **query)
        assert response.status_code == 200
        return words(response)

    def post(self, route, *ids, **fields):
        """Send a form, with a new one-time key unless `form_key` is given."""
        fields = {name: getattr(value, "pk", value) for name, value in fields.items()}
        return self.client.post(
            self.url(route, *ids), {"form_key": secrets.token_hex(8)} | fields, follow=True
        )

    def send(self, form, **changes):
        """Send a form that a page showed, with these fields changed. None unticks a box."""
        fields = {name: getattr(value, "pk", value) for name, value in (form.fields | changes).items()}
        sent = {name: value for name, value in fields.items() if value is not None}
        return self.client.post(form.url, sent, follow=True)

    def agree(self, form, **changes):
        """Send it, and again with the quote that comes back if the one on the page was for something else."""
        answer = self.send(form, **changes)
        agreed = not answer.redirect_chain and hidden_value(answer, "agreed")
        return self.send(form, **changes | {"agreed": agreed}) if agreed else answer

    def confirm(self, route, *ids, **fields):
        """See the quote for a form, then agree to it."""
        agreed = hidden_value(self.post(route, *ids, **fields), "agreed") or ""
        return self.post(route, *ids, **fields, agreed=agreed, commit="")
