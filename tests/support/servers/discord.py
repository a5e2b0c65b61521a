"""A stand-in for Discord on loopback, and the scheduler's part in sending to it."""

import json
import threading
from collections import deque
from contextlib import contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest import mock

import httpx

from campaign.notices.services import outlets
from campaign.rules.notices import NoticeKind

TOKEN = "a-made_up-token-" + "x" * 52
WEBHOOK = f"https://discord.com/api/webhooks/123456789012345678/{TOKEN}"
CALLED = f"discord.com/api/v10/webhooks/123456789012345678/{TOKEN}"
EVERY_KIND = [kind.value for kind in NoticeKind if kind is not NoticeKind.TEST]


def connect(game, kinds=EVERY_KIND, address=WEBHOOK):
    game.by_gm(outlets.set_webhook, address=address, kinds=kinds, origin="https://gm.example")


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        discord = self.server
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        discord.calls.append(f"{self.headers['Host']}{self.path}")
        discord.user_agent = self.headers["User-Agent"]
        status, body, headers = discord.answers.popleft() if discord.answers else (200, {"id": "1"}, {})
        if len(message["content"]) > 2000:
            status = 400
        if status == 200:
            discord.messages.append(message)
        discord.meanwhile()
        if status is None:
            return
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def log_message(self, *args):
        pass


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.calls, self.messages, self.answers = [], [], deque()
        self.meanwhile = lambda: None

    def will_answer(self, status, body="", headers=None, *, times=1):
        """With no status, it hangs up."""
        self.answers.extend([(status, body, headers or {})] * times)

    @property
    def said(self):
        return [message["content"].replace("\N{ZERO WIDTH SPACE}", "") for message in self.messages]


class _ToLoopback(httpx.HTTPTransport):
    """Whatever the address, the request goes to the stand-in and nowhere else."""

    def __init__(self, port):
        super().__init__(verify=False)  # It speaks no TLS, and loading certificates is slow.
        self.port = port

    def handle_request(self, request):
        url = request.url.copy_with(scheme="http", host="127.0.0.1", port=self.port)
        copy = httpx.Request(
            request.method, url, headers=request.headers, stream=request.stream, extensions=request.extensions
        )
        return super().handle_request(copy)


@contextmanager
def standing_in(kind=StandIn):
    with kind() as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        client = partial(httpx.Client, transport=_ToLoopback(server.server_port))
        try:
            with mock.patch.object(httpx, "Client", client):
                yield server
        finally:
            server.shutdown()
            thread.join()
