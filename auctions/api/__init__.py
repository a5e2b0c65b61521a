"""The auctions' routes of the JSON API."""
