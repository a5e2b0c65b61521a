"""The workshop's forms."""
