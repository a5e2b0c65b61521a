"""Telling Discord which slash commands there are."""

from campaign.discord import client, linking, registry
from campaign.discord.client import DiscordAnswer
from campaign.discord.messages import Json

SLASH_COMMAND = 1
# Discord's numbers for an application that is added to a server, and for a command that is typed in one.
ADDED_TO_A_SERVER = TYPED_IN_A_SERVER = 0


def descriptions() -> dict[str, str]:
    """By the command's name."""
    added = {command.name: command.description for command in registry.slash_commands}
    return {linking.COMMAND_NAME: linking.COMMAND_DESCRIPTION} | added


def register() -> DiscordAnswer:
    where = {"integration_types": [ADDED_TO_A_SERVER], "contexts": [TYPED_IN_A_SERVER]}
    return client.replace_commands(
        [
            {"type": SLASH_COMMAND, "name": name, "description": description, **where}
            for name, description in descriptions().items()
        ]
    )


def are_current(registered: list[Json]) -> bool:
    return descriptions().items() <= {each["name"]: each["description"] for each in registered}.items()
