"""MekHQ's campaign save, a `.cpnx` file."""
