"""`make bench`, or `make bench ARGS="pages bids"` for some. It reads /proc, so it needs Linux."""
