"""One call to Discord."""

from datetime import timedelta
from http import HTTPStatus
from importlib.metadata import version

import httpx
from django.utils.encoding import iri_to_uri

from campaign.notices.discord_markup import Post, Webhook
from campaign.rules.notices import FIRST_RETRY, LONGEST_PAUSE, SendResult, SendStatus
from campaign.rules.refusal import Refusal

TIMEOUT_SECONDS = 10
SUPPRESS_EMBEDS = 1 << 2


def send(address: str, post: Post, *, site: str) -> SendResult:
    try:
        webhook = Webhook.parse(address)
    except Refusal:
        return SendResult(SendStatus.GONE, "The saved address is not a Discord webhook.")
    # Without `wait`, Discord answers before it knows whether the message was kept.
    query = {"wait": "true"} | ({"thread_id": webhook.thread} if webhook.thread else {})
    message = {
        "content": post.content,
        "allowed_mentions": {"parse": [], "users": post.mentions},
        "flags": SUPPRESS_EMBEDS,
    }
    try:
        with httpx.Client(timeout=TIMEOUT_SECONDS, follow_redirects=False) as client:
            return _read(client.post(webhook.url, params=query, json=message, headers=user_agent(site)))
    except httpx.TimeoutException:
        return SendResult(SendStatus.FAILED, "Discord did not answer in time.")
    except httpx.HTTPError:
        return SendResult(SendStatus.FAILED, "Discord could not be reached.")


def user_agent(site: str) -> dict[str, str]:
    """Discord may block a caller that does not name itself in this form."""
    return {"User-Agent": f"DiscordBot ({iri_to_uri(site)}, {version('stormcrow')}) Stormcrow"}


def wait_asked_for(response: httpx.Response) -> timedelta:
    """Discord asks for one when a call has gone over a rate limit, or was the last within it."""
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        return _pause(_retry_after(response))
    is_spent = response.headers.get("X-RateLimit-Remaining") == "0"
    return _pause(response.headers.get("X-RateLimit-Reset-After", "")) if is_spent else timedelta()


def _read(response: httpx.Response) -> SendResult:
    status = response.status_code
    if response.is_success:
        return SendResult(SendStatus.SENT, wait=wait_asked_for(response))
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return SendResult(SendStatus.TOO_FAST, "Discord asked us to slow down.", wait_asked_for(response))
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.UNAUTHORIZED):
        return SendResult(SendStatus.GONE, "The webhook no longer exists in Discord.")
    if status == HTTPStatus.BAD_REQUEST:
        problem = "Discord refused a message, which was dropped. A forum channel’s webhook needs a thread."
        return SendResult(SendStatus.REFUSED, problem)
    return SendResult(SendStatus.FAILED, f"Discord answered with status {status}.")


def _retry_after(response: httpx.Response) -> str:
    try:
        return str(response.json()["retry_after"])
    except (ValueError, KeyError, TypeError):  # The proxy in front of Discord sends only the header.
        return str(response.headers.get("Retry-After", ""))


def _pause(seconds: str) -> timedelta:
    try:
        return min(timedelta(seconds=float(seconds)), LONGEST_PAUSE)
    except (ValueError, OverflowError):
        return FIRST_RETRY
