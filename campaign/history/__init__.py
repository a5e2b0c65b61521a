"""The log, the dice, digests and charts."""
