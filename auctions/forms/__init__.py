"""What the auctions' pages ask."""
