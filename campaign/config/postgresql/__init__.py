"""Django's PostgreSQL backend, with a pool that rides out a restart of the server."""
