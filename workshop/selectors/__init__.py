"""Every read the workshop makes, in a fixed number of queries."""
