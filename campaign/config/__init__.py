"""Wiring only: settings, routes, the servers and the `stormcrow` command."""
