"""Every write. A service takes the `Act` of an open write boundary as its first argument."""
