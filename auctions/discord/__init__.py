"""An auction in a Discord channel: its message, and what its buttons do."""
