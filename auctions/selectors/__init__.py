"""Every read, in a fixed number of queries."""
