"""The `stormcrow` command. Whatever it does not know goes on to Django's management commands."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from pkgutil import resolve_name

from campaign.config import data_folder
from campaign.config.operating import commands


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv) or ["--help"]
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.config.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A design's name may not fit the console's encoding.
    parser, own_commands = _parser()
    if arguments[0] not in (*own_commands, "-h", "--help"):
        return commands.manage(arguments, own_commands=own_commands)
    options = vars(parser.parse_args(arguments))
    if folder := options.pop("data_dir", None):
        os.environ[data_folder.VARIABLE] = str(folder)
    return int(options.pop("run")(**options))


def _parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(
        prog="stormcrow", epilog="Any other command goes on to Django; `stormcrow help` lists those."
    )
    subparsers = parser.add_subparsers(required=True, title="commands")

    serve = subparsers.add_parser("serve", help="migrate, then serve the app with its scheduler")
    serve.add_argument("--host", default="127.0.0.1")
    serve.add_argument("--port", type=_number(0, 65535), default=8000)
    serve.add_argument("--workers", type=_number(1, 64), default=1, help="how many web processes")
    serve.add_argument("--site-url", metavar="URL", help="the public address, as in STORMCROW_SITE_URL")
    serve.add_argument("--no-browser", dest="opens_browser", action="store_false", help="open no browser")
    serve.set_defaults(run=_later("serving:serve"))

    inspect = subparsers.add_parser("inspect", help="say what MTF, BLK, zip and MUL files hold")
    inspect.add_argument("files", nargs="+", type=Path, metavar="FILE")
    inspect.add_argument(
        "--designs", type=Path, metavar="PATH", help="a folder or zip in which to find a MUL's designs"
    )
    inspect.set_defaults(run=commands.inspect)

    quote = subparsers.add_parser("quote", help="class and price a refit at Outreach, with empty stores")
    quote.add_argument("old", type=Path, metavar="OLD")
    quote.add_argument("new", type=Path, metavar="NEW")
    quote.set_defaults(run=commands.quote)

    replay = subparsers.add_parser("replay", help="play an auction transcript through the rules")
    replay.add_argument("file", type=Path, metavar="FILE.json")
    replay.set_defaults(run=commands.replay)

    audit = subparsers.add_parser("audit", help="check treasuries against ledgers, and rolls against seeds")
    audit.set_defaults(run=commands.audit)

    backup = subparsers.add_parser("backup", help="copy everything into one file, even while serving")
    backup.add_argument("file", type=Path, metavar="FILE", help="- for standard output")
    backup.add_argument("--replace", action="store_true", help="write over FILE if it exists")
    backup.set_defaults(run=_later("backups:backup"))

    restore = subparsers.add_parser("restore", help="put a backup in place of the database")
    restore.add_argument("file", type=Path, metavar="FILE", help="- for standard input")
    restore.add_argument("--replace", action="store_true", help="set aside a database that is in use")
    restore.set_defaults(run=_later("backups:restore"))

    password = subparsers.add_parser("changepassword", help="set a forgotten password")
    password.add_argument("name", metavar="NAME")
    password.set_defaults(run=_later("accounts:change_password"))

    reset = subparsers.add_parser("resetlink", help="print a one-time link for choosing a new password")
    reset.add_argument("name", metavar="NAME")
    reset.set_defaults(run=_later("accounts:print_reset_link"))

    owner = subparsers.add_parser("setowner", help="choose the account that may see the server page")
    owner.add_argument("name", metavar="NAME")
    owner.set_defaults(run=_later("accounts:set_owner"))

    discord = subparsers.add_parser("registerdiscord", help="register the slash commands with Discord")
    discord.set_defaults(run=_later("discord:register_commands"))

    for command in (serve, audit, backup, restore, password, reset, owner, discord):
        command.add_argument("--data-dir", type=Path, help=f"default: {data_folder.location()}")
    for command in (inspect, quote, replay):
        command.add_argument(
            "--json", dest="as_json", action="store_true", help="print one JSON object a line"
        )
    return parser, list(subparsers.choices)


def _later(name: str) -> Callable[..., int]:
    """A command whose module imports Django, which those that only read a file should not wait for."""
    return lambda **options: resolve_name(f"campaign.config.operating.{name}")(**options)


def _number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"must be a number from {least} to {most}")
        return int(text)

    return parse
