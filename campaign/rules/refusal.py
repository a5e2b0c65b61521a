class Refusal(Exception):
    """The rules do not allow this. The message is for the player, and says what would be allowed."""
