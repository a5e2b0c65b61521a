"""The game, as functions over frozen values. Time and dice come in as arguments."""
