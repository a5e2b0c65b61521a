"""Every write. Each service takes the `Act` of the write boundary first."""
