"""The workshop's rules, as functions over frozen values."""
