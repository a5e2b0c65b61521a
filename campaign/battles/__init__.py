"""Battles, from picking units to reports, result files and salvage."""
