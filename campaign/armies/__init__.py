"""Armies with their units, pilots and stores, and the sites that they travel between."""
