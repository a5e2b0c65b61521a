"""Damage, result files and salvage."""
