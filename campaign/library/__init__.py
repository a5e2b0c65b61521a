"""Designs and their prices, and the factions with their armouries."""
