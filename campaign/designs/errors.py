class UnreadableFile(ValueError):
    """An upload we cannot use. The message names the cause, in words for a player."""
