"""The JSON API: what every route shares, the routes of the campaign itself, and tokens."""
