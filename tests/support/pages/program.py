"""A program that uses the API with somebody's token."""

import json
import secrets

from django.test import Client

from campaign.api.services import make_token

ROOT = "/api/v1"


def token_for(game, user, *, is_read_only=False):
    return game.by(user, make_token, name="For a test", is_read_only=is_read_only)


def error_of(response):
    """Its status and code, once it is seen to have the shape that every error has."""
    assert response["Content-Type"] == "application/json"
    error = response.json()
    assert list(error) == ["code", "message", "field", "warnings"]
    assert error["message"]
    return response.status_code, error["code"]


class Program:
    def __init__(self, token):
        self.token = token
        self.client = Client(
            headers={"Authorization": f"Bearer {token}"} if token else {}, enforce_csrf_checks=True
        )

    @classmethod
    def of(cls, game, user, **options):
        return cls(token_for(game, user, **options))

    def get(self, path, **query):
        return self.client.get(ROOT + path, query)

    def read(self, path, **query):
        response = self.get(path, **query)
        assert response.status_code == 200, response.text
        return response.json()

    def send(self, path, body, *, key=None, method="POST"):
        """With a new idempotency key unless one is given. Text is sent as it is."""
        content = body if isinstance(body, str) else json.dumps(body)
        return self.client.generic(method, ROOT + path, content, "application/json", headers=_keyed(key))

    def upload(self, path, *files, key=None):
        return self.client.post(ROOT + path, {"files": files}, headers=_keyed(key))


def _keyed(key):
    return {"Idempotency-Key": secrets.token_hex(8) if key is None else key}
