"""The workshop's routes of the JSON API."""
