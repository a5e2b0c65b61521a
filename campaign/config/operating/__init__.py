"""What the `stormcrow` command does for whoever runs the server."""
