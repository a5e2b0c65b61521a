"""Linking a channel, answering what is pressed in it, and keeping its messages up to date."""
