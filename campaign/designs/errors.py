class UnreadableFile(ValueError):
    """An upload we cannot use. The message names the cause, in words for a player."""


class EditRefused(ValueError):
    """An edit that cannot be made. The message is for a player, and says what would be allowed."""
