"""Playing from a Discord channel: buttons, slash commands, and messages that are kept up to date."""
