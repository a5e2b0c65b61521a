"""Buying, selling, trades and contracts."""
