"""Armouries, and arming the units that come from the Fixers."""
