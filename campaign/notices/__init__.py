"""Telling people by Discord and by mail."""
