"""Forms check the shape of what was typed. The rules are checked by the services."""
