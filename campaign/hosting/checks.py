"""Whether the server is in order, and how to put right what is not."""

import shutil
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from urllib.parse import urlsplit

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db import connection
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host
from django.template.defaultfilters import filesizeformat
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince

from campaign.config.address import LOOPBACK_NAMES
from campaign.core import disk
from campaign.discord import set_up
from campaign.discord.selectors import has_application
from campaign.hosting import daily_backups
from campaign.notices.services import mail
from campaign.rules.words import counted
from campaign.web import proxies

LOW_DISK_BYTES = 500 * 1024 * 1024
LATE_BACKUP = daily_backups.INTERVAL + timedelta(hours=1)


class ServerState(StrEnum):
    IN_ORDER = "OK"
    NOT_SET_UP = "Not set up"
    UNCHECKED = "Check this"
    BROKEN = "Needs fixing"

    @property
    def tone(self) -> str:
        return {self.IN_ORDER: "good", self.UNCHECKED: "warn", self.BROKEN: "bad"}.get(self, "")


@dataclass(frozen=True)
class ServerFinding:
    state: ServerState
    found: str
    advice: str = ""
    example: str = ""


def everything(request: HttpRequest) -> dict[str, ServerFinding]:
    return {
        "Address": address(request),
        "Mail": mail_server(),
        "Discord": discord_bot() if has_application() else discord_sign_in(),
        "Disk": disk_space(),
        "Backups": backups(),
    }


def address(request: HttpRequest) -> ServerFinding:
    """The server never calls its own address. The owner's visit shows whether that works."""
    url = settings.SITE_URL
    site = urlsplit(url)
    name, _ = split_domain_port(site.netloc)
    if not url or name in LOOPBACK_NAMES:
        return _no_address(request)
    if not validate_host(name, settings.ALLOWED_HOSTS):
        return ServerFinding(
            ServerState.BROKEN,
            f"The site’s address is {url}, but STORMCROW_ALLOWED_HOSTS does not allow that name.",
            f"Remove that setting, or add {name} to it.",
        )
    if site.scheme != "https":
        return ServerFinding(
            ServerState.UNCHECKED,
            f"The site’s address is {url}, which sends passwords unencrypted.",
            "That is fine on your home network. For the internet, use a tunnel or proxy that gives you an "
            "address that starts with https://, and make that the site’s address.",
        )
    if not settings.USES_HTTPS:
        return ServerFinding(
            ServerState.BROKEN,
            f"The site’s address is {url}, but STORMCROW_HTTPS is false, so people can sign in without "
            "encryption.",
            "Remove that setting.",
        )
    return _visit_to_public_site(request, name)


def _no_address(request: HttpRequest) -> ServerFinding:
    is_private = settings.IS_FOR_THIS_MACHINE_ONLY and proxies.looks_local(request)
    home_network = (
        "For phones on your own network, start Stormcrow with --host 0.0.0.0. " if is_private else ""
    )
    return ServerFinding(
        ServerState.NOT_SET_UP,
        "Only this computer can open the site." if is_private else "The site’s address is not set.",
        f"{home_network}To let players in over the internet, run a tunnel such as Tailscale Funnel or "
        "Cloudflare Tunnel. Then put the address that it gives you in STORMCROW_SITE_URL, or add it like "
        "this to the command that starts Stormcrow.",
        "--site-url https://stormcrow.example.org",
    )


def _visit_to_public_site(request: HttpRequest, name: str) -> ServerFinding:
    url = settings.SITE_URL
    if not request.is_secure() or split_domain_port(request.get_host())[0] != name:
        return ServerFinding(
            ServerState.UNCHECKED,
            f"The site’s address is {url}, but you opened this page at a different address.",
            "Open this page at the address below. If it does not load, start your tunnel or proxy. If you "
            "are already there, have the proxy pass on the Host header.",
            url + reverse("server"),
        )
    has_visitors_address = "HTTP_X_FORWARDED_FOR" in request.META
    if not has_visitors_address and not proxies.is_from_the_internet(request):
        return ServerFinding(
            ServerState.BROKEN,
            "Your proxy does not say who is visiting, so one person’s wrong passwords can lock out everyone.",
            "Have the proxy add each visitor’s address to the X-Forwarded-For header.",
        )
    return ServerFinding(ServerState.IN_ORDER, f"You reached this page at {url}, over HTTPS.")


def mail_server() -> ServerFinding:
    example = "STORMCROW_EMAIL_URL=smtp+tls://user:password@smtp.example.org:587"
    if not settings.SENDS_MAIL:
        return ServerFinding(
            ServerState.NOT_SET_UP,
            "The site cannot send email. You can play without it, but nobody can reset their own password.",
            "To send mail, set the site’s address and add your mail provider’s SMTP details like this.",
            example,
        )
    if "smtp" not in settings.EMAIL_BACKEND:
        return ServerFinding(
            ServerState.UNCHECKED,
            "No mail server is set, so email is not delivered.",
            "Give your mail provider’s SMTP details like this.",
            example,
        )
    if problem := mail.check_server().problem:
        return ServerFinding(
            ServerState.BROKEN,
            problem,
            "Compare the user, password, host and port with your mail provider’s. Write any @ in the user "
            "or password as %40.",
            example,
        )
    return ServerFinding(
        ServerState.IN_ORDER,
        f"The mail server at {settings.EMAIL_HOST} answers. Mail is sent from {settings.DEFAULT_FROM_EMAIL}.",
    )


def discord_bot() -> ServerFinding:
    for step in set_up.site_steps():
        if not step.is_done:
            return ServerFinding(
                ServerState.BROKEN, f"This check fails: {step.title}.", step.fix, step.to_copy
            )
    return ServerFinding(
        ServerState.IN_ORDER, "Discord accepts the bot, and sends its commands to this site."
    )


def discord_sign_in() -> ServerFinding:
    redirect = (settings.SITE_URL or "https://stormcrow.example.org") + reverse("discord_callback")
    if not (provider := settings.SOCIALACCOUNT_PROVIDERS.get("discord")):
        return ServerFinding(
            ServerState.NOT_SET_UP,
            "Players sign in with a password. Signing in with Discord, and its bot, are optional.",
            "To offer signing in, make an application in Discord’s Developer Portal. From its OAuth2 page, "
            "copy the client ID to STORMCROW_DISCORD_CLIENT_ID and the secret to STORMCROW_DISCORD_SECRET. "
            "On the same page, add this redirect, starting with your site’s address.",
            redirect,
        )
    if not provider["APP"]["client_id"].isdecimal():
        return ServerFinding(
            ServerState.BROKEN,
            "STORMCROW_DISCORD_CLIENT_ID should be a long number, and it is not.",
            "Copy the client ID again from the application’s OAuth2 page in Discord’s Developer Portal.",
        )
    if not SocialAccount.objects.filter(provider="discord").exists():
        return ServerFinding(
            ServerState.UNCHECKED,
            "Signing in with Discord is offered, but nobody has used it yet.",
            "Press Connect Discord on Your account to try it. If Discord refuses, add this redirect on the "
            "application’s OAuth2 page, starting with your site’s address.",
            redirect,
        )
    return ServerFinding(
        ServerState.IN_ORDER,
        "Signing in with Discord is offered, and has been used.",
        "If the site’s address changes, change the redirect on the application’s OAuth2 page too.",
    )


def disk_space() -> ServerFinding:
    free = shutil.disk_usage(settings.DATA_DIR).free
    found = f"The data is kept in {settings.DATA_DIR}, where {filesizeformat(free)} is free."
    if connection.vendor != "sqlite":
        found += " PostgreSQL’s own disk is not checked."
    if free >= LOW_DISK_BYTES:
        return ServerFinding(ServerState.IN_ORDER, found)
    return ServerFinding(
        ServerState.UNCHECKED if disk.has_room() else ServerState.BROKEN,
        found,
        "Nothing can be saved on a full disk. Delete files that you do not need, such as old backups in "
        f"{daily_backups.folder()}.",
    )


def backups() -> ServerFinding:
    if connection.vendor != "sqlite":
        return ServerFinding(ServerState.UNCHECKED, "The data is in PostgreSQL.", daily_backups.ON_POSTGRESQL)
    if not daily_backups.are_made():
        return ServerFinding(
            ServerState.NOT_SET_UP,
            "Daily backups are switched off.",
            "To switch them on, remove the setting STORMCROW_BACKUPS_KEPT.",
        )
    now, folder = timezone.now(), daily_backups.folder()
    fix = (
        f"One should be made within a minute. If it is not, make sure that {folder} can be written to and "
        "that its disk has room, then start Stormcrow again. The window that it runs in says what went wrong."
    )
    if not (newest := daily_backups.newest(now)):
        return ServerFinding(ServerState.UNCHECKED, "There is no daily backup yet.", fix)
    is_new = now - newest.made_at < timedelta(minutes=1)
    age = "less than a minute" if is_new else timesince(newest.made_at, now, depth=1)
    found = f"The last daily backup was made {age} ago."
    if now - newest.made_at > LATE_BACKUP:
        return ServerFinding(ServerState.BROKEN, found, fix)
    return ServerFinding(
        ServerState.IN_ORDER,
        f"{found} Stormcrow keeps {counted(settings.BACKUPS_KEPT, 'backup')} in {folder}.",
        "Copy one to another disk now and then, in case this one fails.",
    )
